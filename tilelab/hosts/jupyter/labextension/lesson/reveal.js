// Brings a new output into view. Widgets appear and grow for a while after their cell has finished.

const MARGIN_PIXELS = 12;
const INPUT_EVENTS = ["keydown", "pointerdown", "wheel"];

/** Return a signal that aborts at the learner's next input, after which the page is theirs. */
export function abortOnInput(isIgnored = (_event) => false) {
  const controller = new AbortController();
  const { signal } = controller;
  // A key's command may run before the key has reached all listeners.
  const startTime = performance.now();
  const handleInput = (event) => {
    if (event.timeStamp > startTime && !isIgnored(event)) controller.abort();
  };
  for (const type of INPUT_EVENTS) {
    window.addEventListener(type, handleInput, { capture: true, passive: true, signal });
  }
  return signal;
}

/** Return the least scroll that shows all of `target`, or its top if it is too tall for `view`. */
export function computeScrollDistance(target, view) {
  const spaceAbove = target.top - view.top - MARGIN_PIXELS;
  const overflowBelow = target.bottom - view.bottom + MARGIN_PIXELS;
  return Math.min(spaceAbove, Math.max(overflowBelow, 0));
}

/** Call `handleResize` now, and whenever the notebook's cells change size until `signal` aborts. */
export function watchLayout(notebook, signal, handleResize) {
  if (signal.aborted) return;
  const observer = new ResizeObserver(handleResize);
  observer.observe(notebook.viewportNode);
  signal.addEventListener("abort", () => observer.disconnect());
}

/** Scroll to the output of `cell`, or to the active cell if there is no output. */
export function revealOutput(notebook, cell) {
  if (cell.isDisposed) return;
  const node = cell.model.outputs.length > 0 ? cell.outputArea.node : notebook.activeCell.node;
  const target = node.getBoundingClientRect();
  const view = notebook.outerNode.getBoundingClientRect();
  notebook.outerNode.scrollTop += computeScrollDistance(target, view);
}

/** Give the keys to the game in the output of `cell`, and start it. */
export function focusGame(cell) {
  const overlay = cell.node.querySelector('.tilelab-overlay[data-mode="game"]');
  if (!overlay || overlay === document.activeElement) return;
  overlay.focus({ preventScroll: true });
  overlay.dispatchEvent(new Event("tilelab-activate")); // see hosts/input.js
}
