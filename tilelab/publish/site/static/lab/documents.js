// Saving the open documents, and reloading those that another tab or Python has changed.

import { hasRunningCell, serializeSaves } from "../extensions/tilelab/saving.js";

const AUTOSAVE_DELAY_MS = 1000;

// For each document context: its text when it was last loaded or saved, and its queue of tasks.
const states = new WeakMap();

/** Return what the learner typed. Outputs and metadata change without any edit. */
function getEditedText({ model }) {
  if (!model.cells) return model.toString();
  return JSON.stringify(Array.from(model.cells, (cell) => cell.sharedModel.getSource()));
}

function listContexts(app) {
  return [...new Set(Array.from(app.shell.widgets("main"), (widget) => widget.context))];
}

/**
 * Reload a document whose file has changed, or else save it. If it has edits and its file has
 * changed too, JupyterLab asks which to keep.
 */
async function synchronizeNow(app, context, state) {
  if (context.isDisposed) return;
  const text = getEditedText(context);
  const file = await app.serviceManager.contents.get(context.path, { content: false }).catch(() => null);
  if (context.isDisposed) return;
  const hasFileChanged = file && file.last_modified !== context.contentsModel.last_modified;
  const hasEdits = context.model.dirty && getEditedText(context) !== state.savedText;
  if (hasFileChanged && !hasEdits) {
    await context.revert();
    state.savedText = getEditedText(context);
  } else if (context.model.dirty && !context.model.readOnly) {
    await context.save();
    state.savedText = text;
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

export async function synchronizeDocuments(app) {
  await Promise.all(listContexts(app).map((context) => synchronizeDocument(app, context)));
}

/** Synchronize each document shortly after it changes, and all when the tab gains or loses focus. */
export function enableAutosave(app) {
  async function watchDocument(context) {
    await context.ready;
    if (states.has(context)) return;
    states.set(context, { savedText: getEditedText(context), queue: Promise.resolve() });
    serializeSaves(context);
    let timer = null;
    function scheduleSave() {
      timer ??= setTimeout(handleTimer, AUTOSAVE_DELAY_MS);
    }
    function handleTimer() {
      timer = null;
      if (context.isDisposed) return;
      // Run All clears the checks' verdicts, which a later cell may read from the file.
      const isEdited = getEditedText(context) !== states.get(context).savedText;
      if (hasRunningCell(context) && !isEdited) scheduleSave();
      else synchronizeDocument(app, context).catch(console.warn); // JupyterLab has shown a dialog
    }
    context.model.contentChanged.connect(scheduleSave);
    scheduleSave();
  }
  const watchDocuments = () => listContexts(app).filter(Boolean).forEach(watchDocument);
  watchDocuments();
  app.shell.currentChanged.connect(watchDocuments);
  for (const type of ["focus", "blur", "visibilitychange"]) {
    window.addEventListener(type, () => synchronizeDocuments(app).catch(console.warn));
  }
}
