// The page of an exported game.

import { attachInput, computeScale, createElement } from "../input.js";
import { decodeArchive, loadRuntime } from "./loader.js";
import { CanvasRenderer } from "./renderer.js";
import { persistDirectory } from "./storage.js";

const PAGE_MARGIN = 8; // CSS pixels around and between the screens
const MAX_SCALE = 64;
// The share of the loading bar that each stage has filled when it ends.
const [DOWNLOAD_PROGRESS, PYTHON_PROGRESS] = [0.6, 0.85];

const getElement = (id) => document.getElementById(id);

// Create the element of a control. `setValue` reports a change; `update` shows Python's state.
function createControl(parent, { kind, options }, setValue) {
  if (kind === "Button") {
    const button = createElement(parent, "button", "button");
    button.onclick = () => setValue(null);
    return ({ label }) => (button.textContent = label);
  }
  const labelElement = createElement(parent, "label", "label");
  const text = createElement(labelElement, "span", "text");
  const input = createElement(labelElement, kind === "Choice" ? "select" : "input", "control");
  if (kind === "Choice") input.append(...options.map((option) => new Option(option)));
  else input.type = kind === "Slider" ? "range" : "checkbox";
  const property = { Choice: "selectedIndex", Slider: "valueAsNumber", Checkbox: "checked" }[kind];
  input.oninput = () => setValue(input[property]);
  return ({ label, min, max, step, value }) => {
    text.textContent = kind === "Slider" ? `${label} ${value}` : label;
    if (kind === "Slider") Object.assign(input, { min, max, step });
    input[property] = value;
  };
}

class GamePage {
  renderer = new CanvasRenderer(JSON.parse(getElement("archive").dataset.commandFormat));
  state = null; // as host.py last described it
  screens = [];
  controlUpdaters = [];
  messages = [];
  runFrame = null;
  isFrameRequested = false;

  // Python calls this at most once a frame. `stateJson` is empty if only pixels have changed.
  present(commands, pixels, stateJson) {
    if (stateJson) this.setState(JSON.parse(stateJson));
    this.renderer.execute(new Int32Array(commands.toJs().buffer), pixels.toJs());
  }

  download(gif) {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([gif.toJs()], { type: "image/gif" }));
    link.download = `${document.title}.gif`;
    link.click();
  }

  showError(message) {
    getElement("loading").hidden = true;
    this.showNote(message, "error");
  }

  showNote(text, status) {
    Object.assign(getElement("note"), { textContent: text, className: status });
  }

  setState(state) {
    const isFirst = this.state === null;
    this.state = state;
    if (isFirst) this.createElements();
    for (const screen of this.screens) screen.update();
    for (const [index, update] of this.controlUpdaters.entries()) update(state.controls[index]);
    this.showNote(state.note, state.status);
    if (isFirst) this.start();
  }

  createElements() {
    this.screens = this.state.screens.map((_, index) => this.createScreen(index));
    this.controlUpdaters = this.state.controls.map((control, index) =>
      createControl(getElement("controls"), control, (value) =>
        this.send({ control: index, value }),
      ),
    );
    const fullScreenButton = getElement("full-screen");
    fullScreenButton.hidden = !document.fullscreenEnabled;
    fullScreenButton.onclick = () => {
      if (document.fullscreenElement) document.exitFullscreen();
      else document.documentElement.requestFullscreen();
    };
    // A control that was used with the pointer hands the keys back to the game.
    const toolbar = getElement("toolbar");
    toolbar.addEventListener("click", ({ detail, target }) => {
      if (detail > 0 && !(target instanceof Element && target.closest("select"))) this.focusGame();
    });
    toolbar.addEventListener("change", ({ target }) => {
      if (target instanceof Element && target.matches("select:hover")) this.focusGame();
    });
  }

  createScreen(index) {
    const element = createElement(getElement("screens"), "div", "screen");
    const canvas = element.appendChild(document.createElement("canvas"));
    [canvas.width, canvas.height] = this.state.screens[index].size;
    this.renderer.addCanvas(-1 - index, canvas);
    const send = (event) => {
      const last = this.messages.at(-1);
      if (last?.screen === index) last.events.push(event);
      else this.send({ screen: index, events: [event] });
    };
    const input = attachInput({
      element: element.appendChild(document.createElement("div")),
      getSettings: () => this.state.screens[index],
      getFocusScope: () => getElement("game"),
      send,
      sendSoon: send,
    });
    // Keys always go to the first screen, whichever was clicked.
    if (index > 0) input.overlay.addEventListener("focus", () => this.focusGame());
    return { element, ...input };
  }

  start() {
    getElement("loading").hidden = true;
    getElement("stage").hidden = getElement("toolbar").hidden = false;
    this.fitScreens();
    new ResizeObserver(() => this.fitScreens()).observe(getElement("stage"));
    if (window === window.top) this.focusGame();
    performance.mark("first-frame");
  }

  focusGame() {
    this.screens[0].overlay.focus({ preventScroll: true });
  }

  // The screens fill the stage side by side, in the proportions of their zooms.
  fitScreens() {
    const { clientWidth, clientHeight } = getElement("stage");
    const { screens } = this.state;
    const totalWidth = screens.reduce((sum, { size, zoom }) => sum + size[0] * zoom, 0);
    const maxHeight = Math.max(...screens.map(({ size, zoom }) => size[1] * zoom));
    const fit = Math.min(
      (clientWidth - PAGE_MARGIN * (screens.length - 1)) / totalWidth,
      clientHeight / maxHeight,
    );
    screens.forEach(({ size, zoom }, index) => {
      const scale = computeScale(MAX_SCALE, fit * zoom);
      const { style } = this.screens[index].element;
      style.setProperty("--tilelab-width", `${size[0] * scale}px`);
      style.setProperty("--tilelab-height", `${size[1] * scale}px`);
    });
  }

  send(message) {
    this.messages.push(message);
    this.requestFrame();
  }

  // A game at rest requests no frames, and the browser gives none to a hidden tab.
  requestFrame() {
    if (this.isFrameRequested) return;
    this.isFrameRequested = true;
    requestAnimationFrame((timestamp) => {
      this.isFrameRequested = false;
      const messages = this.messages.splice(0);
      try {
        this.runFrame(timestamp / 1000, messages.length ? JSON.stringify(messages) : "");
      } catch (error) {
        this.showError(error.message);
        return;
      }
      if (this.state.screens[0].playing) this.requestFrame();
    });
  }
}

async function loadGame(page) {
  const { pyodideUrl, packageNames, manifestPath, gameDirectory } = getElement("archive").dataset;
  const showProgress = (value, text) => {
    getElement("progress").setAttribute("value", value);
    getElement("progress-text").textContent = text;
  };
  const [pyodide, archive] = await Promise.all([
    loadRuntime(pyodideUrl, packageNames.split(" "), (fraction) => {
      const text = fraction < 1 ? "Downloading Python…" : "Starting Python…";
      showProgress(fraction * DOWNLOAD_PROGRESS, text);
    }),
    decodeArchive(getElement("archive").textContent),
  ]);
  showProgress(PYTHON_PROGRESS, "Starting the game…");
  await new Promise((resolve) => setTimeout(resolve)); // lets the browser show that
  pyodide.unpackArchive(archive, "zip", { extractDir: "/" });
  persistDirectory(pyodide.FS, gameDirectory, getElement("storage"));
  pyodide.runPython("import sys; sys.path.insert(0, '/engine')");
  const { start_game: startGame } = pyodide.pyimport("tilelab.hosts.web.host");
  const host = startGame(page, manifestPath);
  page.runFrame = host?.run_frame.copy();
  if (page.state?.screens[0].playing) page.requestFrame();
  window.tilelab = { pyodide, page, host }; // for the browser's console
}

const page = new GamePage();
loadGame(page).catch((error) => page.showError(error.message));
