// When a notebook outlives its kernel, ipywidgets shows "model not found" in place of each widget.
// For tilelab's widgets, this shows the picture that the notebook stored, and says what to do.

const ADVICE = "This is a stored picture. To use it, choose Run → Run All Cells.";

const getText = (output) => String(output.data["text/plain"] ?? "");
const isScreen = (output) => /^\w+ \d+×\d+ #/.test(getText(output));
const isButtonRow = (output) => getText(output).startsWith("Run this cell to show");

/** Return true for an output that reacts only while the kernel that made it is running. */
export const isInteractive = (output) => isScreen(output) || isButtonRow(output);

function findOutputModel(tracker, element) {
  const panel = tracker.find(({ node }) => node.contains(element));
  for (const { outputArea } of panel?.content.widgets ?? []) {
    const index = outputArea?.widgets.findIndex((output) => output.node.contains(element));
    if (index >= 0) return outputArea.model.get(index);
  }
  return undefined;
}

function showStoredPicture(element, { data, metadata }) {
  const advice = Object.assign(document.createElement("p"), { textContent: ADVICE });
  const image = new Image();
  image.src = `data:image/png;base64,${data["image/png"]}`;
  image.alt = metadata["image/png"]?.alt ?? "";
  const container = Object.assign(document.createElement("div"), { className: "tilelab-stored" });
  container.append(advice, image);
  element.replaceChildren(container);
}

export function showStoredPictures(tracker) {
  document.addEventListener("animationstart", (event) => {
    const target = /** @type {HTMLElement} */ (event.target);
    if (event.animationName !== "tilelab-missing-model" || target.childElementCount > 0) return;
    const output = findOutputModel(tracker, target);
    if (!output) return;
    if (isScreen(output) && output.data["image/png"]) showStoredPicture(target, output);
    else if (isButtonRow(output)) target.textContent = getText(output);
  });
}
