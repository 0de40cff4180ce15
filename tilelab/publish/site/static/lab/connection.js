// The differences between JupyterLite's kernels and a server's that break widgets or the stop button.

import { watchKernels } from "../extensions/tilelab/requests.js";

const patchedObjects = new WeakSet();

/** Patch the kernel connections of each open notebook, and of each that opens later. */
export function patchConnections(app) {
  function watchSessions() {
    for (const { sessionContext } of app.shell.widgets("main")) {
      if (!sessionContext || patchedObjects.has(sessionContext)) continue;
      patchedObjects.add(sessionContext);
      watchKernels(sessionContext, patchConnection);
    }
  }
  watchSessions();
  app.shell.currentChanged.connect(watchSessions);
  app.shell.layoutModified.connect(watchSessions);
}

function patchConnection(kernel) {
  if (patchedObjects.has(kernel)) return;
  patchedObjects.add(kernel);
  // JupyterLite never answers comm_info_request. ipywidgets sends one if a new kernel takes over
  // 4 s to start, and then shows "Loading widget..." forever. A new kernel has no comms.
  kernel.requestCommInfo = async () => ({ content: { status: "ok", comms: {} } });
  enableInterrupts(kernel);
  resendDroppedCommMessages(kernel);
}

/** JupyterLite only cancels the queued cells. hosts/jupyter/lite_interrupt.js is the kernel's half. */
function enableInterrupts(kernel) {
  const requestExecute = kernel.requestExecute.bind(kernel);
  const interrupt = kernel.interrupt.bind(kernel);
  let stopUrl = URL.createObjectURL(new Blob());
  kernel.requestExecute = (content, disposeOnDone, metadata) =>
    requestExecute(content, disposeOnDone, { ...metadata, tilelabStopUrl: stopUrl });
  kernel.interrupt = () => {
    URL.revokeObjectURL(stopUrl);
    stopUrl = URL.createObjectURL(new Blob());
    return interrupt();
  };
}

/**
 * On an error or an interrupt, JupyterLite drops every queued message, not only the queued cells.
 * A canvas whose "ready" message is among them stays blank, and a dropped key-up leaves a key held.
 */
function resendDroppedCommMessages(kernel) {
  const queued = new Map(); // by message id, until the kernel reports that it is busy with one
  function resend() {
    // Not sendShellMessage, which would replace the future that the sender is waiting on.
    for (const message of queued.values()) kernel._sendMessage(message);
  }
  const interrupt = kernel.interrupt.bind(kernel);
  kernel.interrupt = () => interrupt().then(resend);
  kernel.anyMessage.connect((_, { msg: message, direction }) => {
    const { msg_id: id, msg_type: type } = message.header;
    if (direction === "send") {
      if (type.startsWith("comm_")) queued.set(id, message);
    } else if (type === "status") {
      queued.delete(message.parent_header.msg_id);
    } else if (type === "execute_reply" && message.content.status === "error") {
      if (message.metadata.cause !== "interrupt") resend();
    }
  });
  kernel.statusChanged.connect((_, status) => status === "restarting" && queued.clear());
}
