// All use of the browser-side internals of ipycanvas, anywidget and ipywidgets.
// pyproject.toml caps those libraries at the minor versions that this file is tested with.

const RESYNC_DELAY_MS = 300;

export const createRandomId = () => Math.random().toString(36).slice(2);

// Return another widget's model, given an anywidget's model.
export const getWidgetModel = (model, id) => model.widget_manager.get_model(id);

// Send a custom message, and call `onProcessed` when the kernel has handled it.
export function sendMessage(model, content, onProcessed) {
  const status = (message) => message.content.execution_state === "idle" && onProcessed();
  model.send(content, { iopub: { status } });
}

export function releasePixels() {
  this.width = this.height = 1;
}

// JupyterLab keeps closed widgets in memory, so shrink a closed canvas to one pixel.
export function releasePixelsOnClose(canvasModel) {
  canvasModel.off("comm:close", releasePixels);
  canvasModel.on("comm:close", releasePixels, canvasModel.canvas);
}

// Monitor ipycanvas's command queue, once per page: one failed command would block it for good.
// Each of the returned object's `views` has requestResync() and handleFrameDrawn().
export function monitorCommandQueue(canvasModel) {
  const manager = canvasModel.get("_canvas_manager");
  if (manager.tilelabPage) return manager.tilelabPage;
  const page = { id: createRandomId(), views: new Set(), receivedSerial: 0, drawnSerial: 0 };
  manager.tilelabPage = page;
  let timer = null;
  const requestResync = () => {
    if (timer !== null) return;
    timer = setTimeout(() => {
      timer = null;
      [...page.views][0]?.requestResync();
    }, RESYNC_DELAY_MS);
  };
  manager.currentProcessing = manager.currentProcessing.catch(requestResync);
  manager.on("msg:custom", ({ serial }) => {
    if (page.receivedSerial && serial !== page.receivedSerial + 1) requestResync();
    page.receivedSerial = serial;
    manager.currentProcessing = manager.currentProcessing.catch(requestResync).then(() => {
      page.drawnSerial = serial;
      for (const view of page.views) view.handleFrameDrawn();
    });
  });
  manager.widget_manager.kernel?.connectionStatusChanged.connect((_, status) => {
    if (status === "connected") requestResync();
  });
  return page;
}
