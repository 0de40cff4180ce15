// Each open notebook has a Python of its own, and the link to the next lesson opens another tab.
// Without a limit, a learner who never closes one would run out of memory.

import { hasRunningCell, synchronizeDocument } from "../extensions/tilelab/saving.js";
import { showNotice } from "./messages.js";

const MAX_OPEN_NOTEBOOKS = 4;

/** Save and close the least recently used notebooks above the limit, unless shown or running. */
export function limitOpenNotebooks(app) {
  const activationTimes = new WeakMap();
  const getActivationTime = (panel) => activationTimes.get(panel) ?? performance.now(); // just opened
  const canClose = (panel) =>
    !panel.isDisposed && !panel.isVisible && !hasRunningCell(panel.context);
  let hasShownNotice = false;

  async function closeNotebook(panel) {
    await synchronizeDocument(app, panel.context);
    if (!canClose(panel) || panel.context.model.dirty) return;
    if (!hasShownNotice) {
      showNotice(
        `To save memory, ${MAX_OPEN_NOTEBOOKS} notebooks stay open at a time. ` +
          `${panel.title.label} was saved and closed. It is in the file browser on the left.`,
      );
    }
    hasShownNotice = true;
    panel.close();
  }

  function handleCurrentChanged() {
    if (app.shell.currentWidget) activationTimes.set(app.shell.currentWidget, performance.now());
    const panels = [...app.shell.widgets("main")].filter((widget) => widget.context?.model.cells);
    const excessCount = Math.max(panels.length - MAX_OPEN_NOTEBOOKS, 0);
    const candidates = panels
      .filter(canClose)
      .sort((a, b) => getActivationTime(a) - getActivationTime(b));
    for (const panel of candidates.slice(0, excessCount)) closeNotebook(panel).catch(console.warn);
  }
  handleCurrentChanged();
  app.shell.currentChanged.connect(handleCurrentChanged);
}
