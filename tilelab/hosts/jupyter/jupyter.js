// The browser's half of a ScreenView. It connects ../input.js to the kernel, and reports whether
// the screen is visible and which frame it has drawn.

import { attachInput, computeScale, createElement } from "../input.js";
import { installFocusRouting } from "./focus.js";
import {
  createRandomId,
  getWidgetModel,
  monitorCommandQueue,
  releasePixels,
  releasePixelsOnClose,
  sendMessage,
} from "./private_api.js";

// input_widget.py replaces this by the text of ../style.css.
const STYLE = "$style";

// Each report costs the kernel and the server several messages, so frames are acknowledged together.
const FRAMES_PER_ACK = 4;
const HEARTBEAT_MS = 750; // the kernel stops a game's loop when the heartbeat stops
const MAX_UNPROCESSED_MESSAGES = 3; // pointer moves wait while the kernel has this many to read
const REPLY_TIMEOUT_MS = 2000;
const OUTPUT_PADDING_PIXELS = 8;

// Events are sent in order. Those that can wait go once a frame, as fast as the kernel reads them.
function createEventQueue(inputModel) {
  let queue = [];
  let unprocessedCount = 0;
  let lastSendTime = 0;
  let isScheduled = false;
  const flush = () => {
    unprocessedCount += 1;
    lastSendTime = performance.now();
    try {
      sendMessage(inputModel, queue, () => (unprocessedCount = Math.max(0, unprocessedCount - 1)));
    } catch {
      // The kernel has restarted, so the events have no receiver.
    }
    queue = [];
  };
  const flushWhenReady = () => {
    if (performance.now() - lastSendTime > REPLY_TIMEOUT_MS) unprocessedCount = 0;
    isScheduled = queue.length > 0 && unprocessedCount >= MAX_UNPROCESSED_MESSAGES;
    if (isScheduled) requestAnimationFrame(flushWhenReady);
    else if (queue.length > 0) flush();
  };
  return {
    send(event) {
      queue.push(event);
      flush();
    },
    sendSoon(event) {
      // Every point of a drag matters, but only the last of a hover.
      if (event.action === "hover" && queue.at(-1)?.action === "hover") queue.pop();
      queue.push(event);
      if (!isScheduled) requestAnimationFrame(flushWhenReady);
      isScheduled = true;
    },
  };
}

// Size the canvas to its zoom, or to the output's width if that is less. Returns the resize function.
function fitToOutput(host, overlay) {
  let canvas = null;
  const resize = () => {
    const screen = host.element.parentElement;
    const output = host.element.closest(".jp-OutputArea-output") ?? document.body;
    if (!screen || !output.clientWidth) return;
    observer.observe(output);
    const {
      size: [width, height],
      zoom,
    } = host.getSettings();
    const scale = computeScale(zoom, (output.clientWidth - OUTPUT_PADDING_PIXELS) / width);
    screen.style.setProperty("--tilelab-width", `${width * scale}px`);
    screen.style.setProperty("--tilelab-height", `${height * scale}px`);
    screen.classList.toggle("tilelab-reduced", scale * devicePixelRatio < 1);
    canvas ??= screen.querySelector("canvas");
    canvas?.setAttribute("tabindex", "-1");
  };
  const observer = new ResizeObserver(() => requestAnimationFrame(resize));
  observer.observe(overlay);
  window.addEventListener("resize", resize, { signal: host.signal });
  host.signal.addEventListener("abort", () => {
    observer.disconnect();
    if (canvas) releasePixels.call(canvas);
  });
  return resize;
}

// While a game plays, report whether this view is visible and which frame the page has drawn.
function reportVisibility(host, overlay, page) {
  const viewId = createRandomId();
  let isInViewport = false;
  let wasVisible = false;
  let reportedSerial = 0;
  const report = () => {
    reportedSerial = page.drawnSerial;
    const isOpen = !document.hidden && !host.signal.aborted;
    const visible = host.getSettings().playing && isInViewport && isOpen;
    if (visible || wasVisible) {
      host.send({ type: "visibility", view: viewId, visible, drawn: page.drawnSerial });
    }
    wasVisible = visible;
  };
  const observer = new IntersectionObserver((entries) => {
    isInViewport = entries.at(-1).isIntersecting;
    report();
  });
  observer.observe(overlay);
  const heartbeat = setInterval(report, HEARTBEAT_MS);
  document.addEventListener("visibilitychange", report, { signal: host.signal });
  host.signal.addEventListener("abort", () => {
    clearInterval(heartbeat);
    observer.disconnect();
    report();
  });
  const handleFrameDrawn = () => {
    if (wasVisible && page.drawnSerial - reportedSerial >= FRAMES_PER_ACK) report();
  };
  return { report, handleFrameDrawn };
}

async function render({ model, el }) {
  const lifetime = new AbortController();
  const inputModel = await getWidgetModel(model, model.get("input_model"));
  const canvasModel = await getWidgetModel(model, inputModel.get("canvas"));
  if (!document.querySelector(".tilelab-style")) {
    createElement(document.head, "style", "style").textContent = STYLE;
  }
  installFocusRouting();
  releasePixelsOnClose(canvasModel);
  const host = {
    element: el,
    signal: lifetime.signal,
    getSettings: () => inputModel.get("settings"),
    getFocusScope: () => el.closest(".tilelab-live") ?? el,
    leave: () => el.closest(".jp-Cell")?.focus({ preventScroll: true }),
    ...createEventQueue(inputModel),
  };
  const input = attachInput(host);
  const resize = fitToOutput(host, input.overlay);
  const page = monitorCommandQueue(canvasModel);
  const { report, handleFrameDrawn } = reportVisibility(host, input.overlay, page);
  const view = { handleFrameDrawn, requestResync: () => host.send({ type: "resync" }) };
  const applySettings = () => {
    input.update();
    resize();
    report();
  };
  inputModel.on("change:settings", applySettings);
  page.views.add(view);
  host.send({ type: "ready", page: page.id });
  return () => {
    page.views.delete(view);
    inputModel.off("change:settings", applySettings);
    lifetime.abort();
  };
}

export default { render };
