// Keeps the keys of a Live, a Game or an Editor away from the notebook, whose shortcuts would
// delete cells. A control keeps the keys that operate it, and the others go to the screen.

import { getKeyName, getLetter, isCommandChord, isReservedKey } from "../input.js";

const ACTIVATION_KEY = /^(space|enter|numpadenter)$/;
const NAVIGATION_KEY = /^(left|right|up|down|home|end|pageup|pagedown)$/;

const findContainer = (event) => event.target.closest?.(".tilelab-live");

// The screen that takes a container's keys: a game's first, or an editor's map.
function findKeyTarget(container) {
  const withShortcuts = [...container.querySelectorAll('[data-shortcuts="true"]')];
  return container.querySelector('[data-mode="game"]') ?? withShortcuts.at(-1);
}

function isOperatedBy(control, key) {
  if (control.isContentEditable) return true; // a slider's number
  if (control.matches("select")) return ACTIVATION_KEY.test(key) || NAVIGATION_KEY.test(key);
  if (control.matches('[role="slider"]')) return NAVIGATION_KEY.test(key);
  return control.matches("button, input") && ACTIVATION_KEY.test(key);
}

const stopPropagation = (event) => event.stopPropagation();

function routeKey(event) {
  const container = findContainer(event);
  if (!container || event.target.matches(".tilelab-overlay")) return;
  const key = getKeyName(event);
  if (key === "escape" || key.startsWith("shift")) return;
  const isSave = isCommandChord(event) && !event.shiftKey && getLetter(event) === "s";
  if (isReservedKey(event) && !isSave) return;
  if (!isSave && isOperatedBy(event.target, key)) {
    container.addEventListener("keydown", stopPropagation, { once: true });
    setTimeout(() => container.removeEventListener("keydown", stopPropagation));
    return;
  }
  if (!isSave) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }
  const keyTarget = findKeyTarget(container);
  keyTarget?.focus({ preventScroll: true });
  const { code, keyCode, ctrlKey, metaKey, shiftKey } = event;
  const copy = new KeyboardEvent("keydown", {
    key: event.key,
    code,
    keyCode,
    ctrlKey,
    metaKey,
    shiftKey,
  });
  keyTarget?.dispatchEvent(copy);
}

function returnFocusAfterPointer(event) {
  const container = findContainer(event);
  const keyTarget = container && findKeyTarget(container);
  if (!keyTarget || event.button !== 0 || keyTarget.contains(event.target)) return;
  const { target } = event;
  const returnFocus = () => keyTarget.focus({ preventScroll: true });
  // With these two, a click between the controls does not give the focus to the cell.
  container.tabIndex = -1;
  container.addEventListener("mousedown", stopPropagation);
  if (target.matches("select")) {
    const listening = new AbortController();
    target.addEventListener("change", returnFocus, { signal: listening.signal });
    target.addEventListener("blur", () => listening.abort(), { once: true });
  } else if (target.closest("button, label")) {
    // The screen never loses the focus, so that a key stays held while Step is clicked.
    target.addEventListener("mousedown", (down) => down.preventDefault(), { once: true });
    target.addEventListener("click", () => setTimeout(returnFocus), { once: true });
    returnFocus();
  } else if (!target.isContentEditable) {
    const returnUnlessSelecting = () => getSelection().isCollapsed && returnFocus();
    const handleRelease = () =>
      setTimeout(target.closest("pre") ? returnUnlessSelecting : returnFocus);
    window.addEventListener("pointerup", handleRelease, { capture: true, once: true });
  }
}

// Each screen loads its own copy of this file, and the first one installs the listeners.
export function installFocusRouting() {
  if (window.tilelabFocusRouting) return;
  window.tilelabFocusRouting = true;
  window.addEventListener("keydown", routeKey, { capture: true });
  window.addEventListener("pointerdown", returnFocusAfterPointer, { capture: true });
}
