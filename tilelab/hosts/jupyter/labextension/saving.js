// Progress, backups and lesson 25 read notebooks from their files, and JupyterLab's own autosave
// runs only every two minutes. So a document is synchronized with its file a second after a change:
// it is saved, or reloaded if only the file has changed. If both have, JupyterLab asks which to keep.

const SAVE_DELAY_MS = 1000;

// For each document context: its text when it was last loaded or saved, and its queue of tasks.
const states = new WeakMap();

/** Return what the learner typed. Outputs and metadata change without any edit. */
function getEditedText({ model }) {
  if (!model.cells) return model.toString();
  return JSON.stringify(Array.from(model.cells, (cell) => cell.sharedModel.getSource()));
}

export function hasRunningCell({ model }) {
  return Array.from(model.cells ?? []).some((cell) => cell.executionState === "running");
}

/**
 * Make a document's saves and its disposal wait for the save in progress. JupyterLab would answer
 * Ctrl+S with a false "File Changed" dialog, and closing with a "File Save Error" dialog.
 */
function serializeSaves(context, state) {
  const save = context.save.bind(context);
  const dispose = context.dispose.bind(context);
  let queue = Promise.resolve();
  async function saveIfOpen() {
    if (context.isDisposed) return;
    const text = getEditedText(context);
    await save();
    state.savedText = text;
  }
  context.save = () => {
    queue = queue.then(saveIfOpen, saveIfOpen);
    return queue;
  };
  context.dispose = () => {
    queue = queue.then(dispose, dispose);
  };
}

/** Return true if the file is not the one that `context` last loaded or saved. */
async function hasFileChanged(app, context) {
  const options = { content: false, hash: true };
  const file = await app.serviceManager.contents.get(context.path, options).catch(() => null);
  if (!file || context.isDisposed) return false;
  const { hash, last_modified: lastModified } = context.contentsModel;
  return hash && file.hash ? file.hash !== hash : file.last_modified !== lastModified;
}

async function synchronizeNow(app, context, state) {
  if (context.isDisposed) return;
  const isOutdated = await hasFileChanged(app, context);
  if (context.isDisposed) return;
  const hasEdits = context.model.dirty && getEditedText(context) !== state.savedText;
  if (isOutdated && !hasEdits) {
    await context.revert();
    state.savedText = getEditedText(context);
  } else if (context.model.dirty && context.canSave && !context.model.readOnly) {
    await context.save();
  }
}

/** Synchronize after the earlier tasks: overlapping saves would report a false conflict. */
export function synchronizeDocument(app, context) {
  const state = states.get(context);
  if (!state) return undefined;
  const runTask = () => synchronizeNow(app, context, state);
  state.queue = state.queue.then(runTask, runTask);
  return state.queue;
}

/** Synchronize a document shortly after each change, and when the learner leaves it or returns. */
export function enableAutosave(app, context) {
  if (states.has(context)) return;
  const state = { savedText: getEditedText(context), queue: Promise.resolve() };
  states.set(context, state);
  serializeSaves(context, state);
  let timer = null;
  function synchronize() {
    clearTimeout(timer);
    timer = null;
    if (context.isDisposed || !app.commands.isToggled("docmanager:toggle-autosave")) return;
    // A running check has no verdict yet, and a running cell may be rewriting this file.
    const isEdited = getEditedText(context) !== state.savedText;
    if (hasRunningCell(context) && !isEdited) scheduleSynchronization();
    else synchronizeDocument(app, context).catch(console.warn); // JupyterLab has shown a dialog
  }
  function scheduleSynchronization() {
    timer ??= setTimeout(synchronize, SAVE_DELAY_MS);
  }
  scheduleSynchronization();
  const lifetime = new AbortController();
  context.model.contentChanged.connect(scheduleSynchronization);
  app.shell.currentChanged.connect(synchronize);
  for (const type of ["focus", "blur", "visibilitychange"]) {
    window.addEventListener(type, synchronize, { signal: lifetime.signal });
  }
  context.disposed.connect(() => {
    app.shell.currentChanged.disconnect(synchronize);
    lifetime.abort();
  });
}
