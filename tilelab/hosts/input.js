// Input for one screen, in both browser hosts: keys, the pointer, the touch pad and the focus.
// It draws nothing. The events that it sends are those of runtime/events.py.

const ARROW_KEYS = { left: [-1, 0], right: [1, 0], up: [0, -1], down: [0, 1] };
// In the order of the pad's 3 × 3 grid.
const PAD_SYMBOLS = {
  "up-left": "↖",
  up: "↑",
  "up-right": "↗",
  left: "←",
  action: "●",
  right: "→",
  "down-left": "↙",
  down: "↓",
  "down-right": "↘",
};
const KEYBOARD_HELP = {
  picture: "",
  pointer: " Arrow keys move the pointer, Space clicks, Escape leaves.",
  game: " Enter plays. Use the keyboard. Escape leaves.",
};
// An integer scale keeps all pixels one size, but is not worth wasting more of the width than this.
const MIN_FILL_RATIO = 0.75;

const clamp = (value, maximum) => Math.max(0, Math.min(value, maximum));

export function createElement(parent, tag, name) {
  const element = parent.appendChild(document.createElement(tag));
  element.className = `tilelab-${name}`;
  return element;
}

// Return the CSS pixels for each screen pixel: `zoom`, or `maxScale` at most.
export function computeScale(zoom, maxScale) {
  const requested = Math.max(1, Math.round(zoom * devicePixelRatio));
  const available = maxScale * devicePixelRatio;
  if (requested <= available) return requested / devicePixelRatio;
  const integerScale = Math.floor(available);
  const isLargeEnough = integerScale >= MIN_FILL_RATIO * available;
  return (isLargeEnough ? integerScale : available) / devicePixelRatio;
}

// The key's position, named as on a US keyboard.
export const getKeyName = (event) => event.code.replace(/^(Key|Arrow|Digit)/, "").toLowerCase();

// The letter on the key, or "". Browsers give keyCode a Latin letter in every keyboard layout.
export function getLetter({ keyCode }) {
  const character = String.fromCharCode(keyCode);
  return /[A-Z]/.test(character) ? character.toLowerCase() : "";
}

export const isCommandChord = (event) => (event.ctrlKey || event.metaKey) && !event.altKey;

// The notebook would undo a cell operation, so a screen takes these whether it uses them or not.
const isUndoChord = (event) => isCommandChord(event) && ["z", "y"].includes(getLetter(event));

// Keys that the browser or the notebook keeps while a screen has the focus.
export function isReservedKey(event) {
  const key = getKeyName(event);
  if (isUndoChord(event)) return false;
  if (event.ctrlKey || event.metaKey || event.altKey) return true;
  return /^(tab|f\d+)$/.test(key) || (event.shiftKey && key.endsWith("enter"));
}

function reportPointer(host, overlay) {
  let isPressed = false;
  const createEvent = (action, event) => {
    const rect = overlay.getBoundingClientRect();
    const [width, height] = host.getSettings().size;
    const x = Math.floor(((event.clientX - rect.left) * width) / rect.width);
    const y = Math.floor(((event.clientY - rect.top) * height) / rect.height);
    return { type: "pointer", action, x, y };
  };
  const listen = (type, listener, options) => {
    const filter = (event) => host.getSettings().mode !== "picture" && listener(event);
    overlay.addEventListener(type, filter, options);
  };
  const release = (event) => {
    if (!isPressed || !event.isPrimary) return;
    isPressed = false;
    host.send(createEvent("release", event));
  };
  overlay.addEventListener("pointerdown", (event) => {
    const isInGame = host.getFocusScope().querySelector('[data-mode="game"]') !== null;
    if (event.button === 0 && isInGame) host.send({ type: "focus", action: "activate" });
  });
  overlay.addEventListener("tilelab-activate", () =>
    host.send({ type: "focus", action: "activate" }),
  );
  listen("pointerdown", (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    isPressed = true;
    overlay.setPointerCapture(event.pointerId);
    overlay.focus({ preventScroll: true });
    overlay.classList.remove("tilelab-by-keyboard");
    host.send(createEvent("click", event));
  });
  listen("pointermove", (event) => {
    if (event.isPrimary) host.sendSoon(createEvent(isPressed ? "drag" : "hover", event));
  });
  listen("pointerup", release);
  listen("pointercancel", release);
  listen("pointerleave", () => host.sendSoon({ type: "leave" }));
  // JupyterLab would move the focus to the cell, and the keys with it.
  listen("mousedown", (event) => event.button === 0 && event.stopPropagation());
  const scroll = (event) => {
    const { scrolls, zoom } = host.getSettings();
    if (!scrolls || document.activeElement !== overlay || event.ctrlKey) return;
    event.preventDefault();
    const dx = Math.round(event.deltaX / zoom);
    const dy = Math.round(event.deltaY / zoom);
    host.sendSoon({ type: "scroll", dx, dy });
  };
  listen("wheel", scroll, { passive: false });
}

// Without a mouse, arrow keys move the pointer (by one pixel with Shift) and Space presses it.
function createKeyboardPointer(host, overlay) {
  const cursor = createElement(overlay, "div", "cursor");
  let point = null;
  let isPressed = false;
  const setPressed = (isDown) => {
    if (isDown === isPressed) return;
    isPressed = isDown;
    host.send({ type: "pointer", action: isDown ? "click" : "release", ...point });
  };
  const move = ([dx, dy], step) => {
    const { size, scrolls } = host.getSettings();
    const x = point.x + dx * step;
    const y = point.y + dy * step;
    point = { x: clamp(x, size[0] - 1), y: clamp(y, size[1] - 1) };
    if (scrolls && (x !== point.x || y !== point.y)) {
      host.sendSoon({ type: "scroll", dx: x - point.x, dy: y - point.y });
    }
    host.sendSoon({ type: "pointer", action: isPressed ? "drag" : "hover", ...point });
  };
  overlay.addEventListener("blur", () => setPressed(false));
  return (key, isDown, isPrecise) => {
    const {
      size,
      cursor: [x, y, step],
    } = host.getSettings();
    point ??= { x, y };
    if (key in ARROW_KEYS && isDown) move(ARROW_KEYS[key], isPrecise ? 1 : step);
    else if (key === "space" || key === "enter") setPressed(isDown);
    else return;
    overlay.classList.add("tilelab-by-keyboard");
    cursor.style.left = `${((point.x + 0.5) * 100) / size[0]}%`;
    cursor.style.top = `${((point.y + 0.5) * 100) / size[1]}%`;
  };
}

// Returns setKey(key, isDown), which the touch pad calls too.
function reportKeys(host, overlay) {
  const heldKeys = new Set();
  const updateKeyboardPointer = createKeyboardPointer(host, overlay);
  const setKey = (key, isDown) => {
    if (heldKeys.has(key) === isDown) return;
    if (isDown) heldKeys.add(key);
    else heldKeys.delete(key);
    host.send({ type: "key", key, is_down: isDown });
  };
  const releaseAllKeys = () => {
    for (const key of [...heldKeys]) setKey(key, false);
  };
  const startGame = (action) => {
    const { mode, playing } = host.getSettings();
    if (mode === "game" && !playing) host.send({ type: "focus", action });
  };
  const handleKey = (event) => {
    if (event.target !== overlay) return;
    const { mode, shortcuts } = host.getSettings();
    const key = getKeyName(event);
    const isDown = event.type === "keydown";
    const letter = getLetter(event);
    if (key.startsWith("meta")) releaseAllKeys(); // macOS reports no releases while it is held
    if (key === "tab" && !isDown) startGame("enter");
    if (isDown && shortcuts && letter && !event.altKey) {
      const modifiers = { has_control: isCommandChord(event), has_shift: event.shiftKey };
      host.send({ type: "shortcut", letter, ...modifiers });
    }
    if (isDown && isReservedKey(event)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (isDown && key === "escape") {
      overlay.blur();
      host.leave?.();
    } else if (!isDown || !isUndoChord(event)) {
      if (isDown && !event.repeat) startGame(key === "enter" ? "activate" : "enter");
      if (mode === "pointer") updateKeyboardPointer(key, isDown, event.shiftKey);
      setKey(key, isDown);
    }
  };
  // On the window and in the capture phase, which is before JupyterLab's listeners.
  const options = { capture: true, signal: host.signal };
  window.addEventListener("keydown", handleKey, options);
  window.addEventListener("keyup", handleKey, options);
  overlay.addEventListener("blur", releaseAllKeys);
  host.signal?.addEventListener("abort", releaseAllKeys);
  return setKey;
}

// A game stops when the focus leaves it and its controls.
function reportFocusExit(host) {
  const handleFocusOut = ({ target, relatedTarget }) => {
    const scope = host.getFocusScope();
    const hasLeft = scope.contains(target) && !scope.contains(relatedTarget);
    if (hasLeft && host.getSettings().mode === "game") host.send({ type: "focus", action: "exit" });
  };
  document.addEventListener("focusout", handleFocusOut, { capture: true, signal: host.signal });
}

// Returns a function that builds the pad's buttons for a map from directions to keys.
function createTouchPad(host, overlay, setKey) {
  const pad = createElement(host.element, "div", "pad");
  const keysByPointer = new Map();
  const setPointerKey = (pointerId, key) => {
    const previousKey = keysByPointer.get(pointerId);
    keysByPointer.set(pointerId, key);
    if (previousKey && ![...keysByPointer.values()].includes(previousKey))
      setKey(previousKey, false);
    if (key) setKey(key, true);
  };
  // A touch stays captured by the first button, so look up the button that is under it now.
  const trackPointer = ({ pointerId, clientX, clientY }) => {
    const element = /** @type {HTMLElement} */ (document.elementFromPoint(clientX, clientY));
    setPointerKey(pointerId, pad.contains(element) ? element.dataset.key : undefined);
  };
  const releasePointer = ({ pointerId }) => {
    setPointerKey(pointerId, undefined);
    keysByPointer.delete(pointerId);
  };
  pad.onpointerdown = (event) => {
    event.preventDefault();
    pad.setPointerCapture(event.pointerId);
    overlay.focus({ preventScroll: true });
    host.send({ type: "focus", action: "activate" });
    trackPointer(event);
  };
  pad.onpointermove = (event) => keysByPointer.has(event.pointerId) && trackPointer(event);
  pad.onpointerup = pad.onpointercancel = releasePointer;
  pad.oncontextmenu = (event) => event.preventDefault();
  let builtFrom = "";
  return (keysByDirection) => {
    if (builtFrom === JSON.stringify(keysByDirection)) return;
    builtFrom = JSON.stringify(keysByDirection);
    pad.replaceChildren();
    for (const [index, [direction, symbol]] of Object.entries(PAD_SYMBOLS).entries()) {
      if (!keysByDirection[direction]) continue;
      const button = createElement(pad, "button", "pad-key");
      Object.assign(button, { textContent: symbol, ariaLabel: direction, tabIndex: -1 });
      button.dataset.key = keysByDirection[direction];
      button.style.gridArea = `${Math.floor(index / 3) + 1} / ${(index % 3) + 1}`;
    }
  };
}

// Add a caption, an overlay for the canvas and a touch pad to `host.element`. `host` has:
//   getSettings()    size, zoom, label, and the fields of InputSettings in runtime/screen.py
//   getFocusScope()  the element that contains the screen and its controls
//   send(event)      delivers an event now; sendSoon(event) may wait for the next frame
//   leave()          optional: moves the focus after Escape
//   signal           optional: an AbortSignal that removes the listeners
// Call the returned `update` after the settings change.
export function attachInput(host) {
  host.element.classList.add("tilelab-input");
  const caption = createElement(host.element, "div", "caption");
  const overlay = createElement(host.element, "div", "overlay");
  const prompt = createElement(overlay, "span", "prompt");
  reportPointer(host, overlay);
  reportFocusExit(host);
  const buildPad = createTouchPad(host, overlay, reportKeys(host, overlay));
  const update = () => {
    const { size, label, mode, playing, shortcuts, pad } = host.getSettings();
    const description = label || `Picture, ${size[0]} by ${size[1]}`;
    caption.textContent = label;
    prompt.textContent = playing ? "Click to use the keys" : "▶ Click to play";
    Object.assign(overlay.dataset, { mode, playing, shortcuts });
    overlay.role = mode === "picture" ? "img" : "application";
    overlay.ariaLabel = `${description}.${KEYBOARD_HELP[mode]}`;
    if (mode !== "picture") overlay.tabIndex = 0;
    buildPad(pad);
  };
  update();
  return { overlay, update };
}
