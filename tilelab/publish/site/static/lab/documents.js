// The site saves every open document as the lab extension saves a lesson.

import { enableAutosave, synchronizeDocument } from "../extensions/tilelab/saving.js";

function listContexts(app) {
  const contexts = Array.from(app.shell.widgets("main"), (widget) => widget.context);
  return [...new Set(contexts.filter(Boolean))];
}

export async function synchronizeDocuments(app) {
  await Promise.all(listContexts(app).map((context) => synchronizeDocument(app, context)));
}

export function saveAllDocuments(app) {
  async function watchDocument(context) {
    await context.ready;
    enableAutosave(app, context);
  }
  const watchDocuments = () => listContexts(app).forEach(watchDocument);
  watchDocuments();
  app.shell.currentChanged.connect(watchDocuments);
}
