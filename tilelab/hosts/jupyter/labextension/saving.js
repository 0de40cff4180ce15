// Progress, backups, lesson 25 and exports read notebooks from their files, and JupyterLab's own
// autosave runs only every two minutes. So a learner's copy of a lesson is saved sooner, and an
// export is sent the unsaved code of any other notebook, which is not saved.

const SAVE_DELAY_MS = 1000; // after the last change
const METADATA_KEY = "tilelabUnsavedNotebooks"; // read by unsaved_notebooks.py

function listNotebookContexts(app) {
  const contexts = Array.from(app.shell.widgets("main"), (widget) => widget.context);
  return [...new Set(contexts.filter((context) => context?.model.cells))];
}

/** Return a string that changes when a cell is edited or run. Opening changes only metadata. */
function serializeWork({ model }) {
  const describeCell = (cell) => [cell.sharedModel.getSource(), cell.executionCount];
  return JSON.stringify(Array.from(model.cells, describeCell));
}

export function hasRunningCell({ model }) {
  return Array.from(model.cells ?? []).some((cell) => cell.executionState === "running");
}

/**
 * Make a document's saves and its disposal wait for the save in progress. JupyterLab would answer
 * Ctrl+S with a false "File Changed" dialog, and closing with a "File Save Error" dialog.
 */
export function serializeSaves(context) {
  if (Object.hasOwn(context, "save")) return;
  const save = context.save.bind(context);
  const dispose = context.dispose.bind(context);
  let queue = Promise.resolve();
  const saveIfOpen = () => (context.isDisposed ? undefined : save());
  context.save = () => (queue = queue.then(saveIfOpen, saveIfOpen));
  context.dispose = () => void (queue = queue.then(dispose, dispose));
}

/** Save, unless the file has changed or is gone. JupyterLab's own save then asks what to do. */
async function saveWithoutConflict(app, context) {
  const file = await app.serviceManager.contents.get(context.path, { content: false, hash: true });
  const { hash, last_modified: lastModified } = context.contentsModel;
  const isUnchanged = hash ? file.hash === hash : file.last_modified === lastModified;
  if (isUnchanged && context.model.dirty) await context.save();
}

/** Save a copy of a lesson shortly after each change, and at once when the learner leaves it. */
function enableAutosave(app, context) {
  const initialWork = serializeWork(context);
  let hasChanged = false;
  let timer = null;
  function saveNow() {
    clearTimeout(timer);
    if (context.isDisposed || !context.model.dirty || !context.canSave) return;
    if (!app.commands.isToggled("docmanager:toggle-autosave")) return;
    hasChanged ||= serializeWork(context) !== initialWork;
    // Run All clears the checks' verdicts, and a running cell may be rewriting this file.
    if (hasRunningCell(context)) scheduleSave();
    else if (hasChanged) saveWithoutConflict(app, context).catch(console.warn);
  }
  function scheduleSave() {
    clearTimeout(timer);
    timer = setTimeout(saveNow, SAVE_DELAY_MS);
  }
  serializeSaves(context);
  context.model.contentChanged.connect(scheduleSave);
  app.shell.currentChanged.connect(saveNow);
  window.addEventListener("blur", saveNow);
  context.disposed.connect(() => {
    app.shell.currentChanged.disconnect(saveNow);
    window.removeEventListener("blur", saveNow);
  });
}

function listCodeCells({ model }) {
  return Array.from(model.cells)
    .filter((cell) => cell.type === "code")
    .map((cell) => ({
      cell_type: "code",
      source: cell.sharedModel.getSource(),
      metadata: { tags: cell.getMetadata("tags") ?? [] },
    }));
}

/** Return the unsaved notebooks that the notebook of `context` may export. */
function listUnsavedNotebooks(app, context) {
  if (!listCodeCells(context).some((cell) => cell.source.includes("export_game"))) return [];
  return listNotebookContexts(app)
    .filter((other) => other.isReady && other.model.dirty)
    .map((other) => ({ path: other.localPath, hash: other.contentsModel.hash, cells: listCodeCells(other) }));
}

function attachUnsavedNotebooks(app, context) {
  function patchKernel() {
    const kernel = context.sessionContext.session?.kernel;
    if (!kernel || Object.hasOwn(kernel, "requestExecute")) return;
    const requestExecute = kernel.requestExecute.bind(kernel);
    kernel.requestExecute = (content, disposeOnDone, metadata) => {
      const notebooks = listUnsavedNotebooks(app, context);
      if (notebooks.length > 0) metadata = { ...metadata, [METADATA_KEY]: notebooks };
      return requestExecute(content, disposeOnDone, metadata);
    };
  }
  patchKernel();
  context.sessionContext.kernelChanged.connect(patchKernel);
}

function activate(app) {
  const watchedContexts = new WeakSet();
  async function watchContext(context) {
    if (watchedContexts.has(context)) return;
    watchedContexts.add(context);
    await context.ready;
    attachUnsavedNotebooks(app, context);
    // Only copies have this stamp. The worked edition in a clone and other notebooks do not.
    if (context.model.getMetadata("tilelab")) enableAutosave(app, context);
  }
  const watchContexts = () => listNotebookContexts(app).forEach(watchContext);
  app.shell.currentChanged.connect(watchContexts);
  app.restored.then(watchContexts);
}

export const savingPlugin = { id: "tilelab:saving", autoStart: true, activate };
