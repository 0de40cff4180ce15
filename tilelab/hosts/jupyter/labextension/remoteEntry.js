// A JupyterLab extension, written by hand so that it needs no build step.
// It is not in a directory named static, whose files browsers are told to cache for a year.
// In a narrow window it closes the file browser, which would leave no room for a game.
// When a notebook outlives its kernel, ipywidgets shows "model not found" in place of each widget.
// For tilelab's widgets, this shows the picture that the notebook stored, and says what to do.
(() => {
  const ADVICE = "This is a stored picture. To use it, choose Run → Run All Cells.";
  // ipywidgets gives the output itself this class only if its model is missing. The animations
  // do nothing but report an element, which costs less than observing the whole page.
  const STYLE = `
    @keyframes tilelab-missing-model { from { opacity: 0 } }
    .jp-OutputArea-output.jupyter-widgets { animation: tilelab-missing-model 1ms }
    @keyframes tilelab-screen-shown { from { opacity: 0 } }
    .tilelab-screen { animation: tilelab-screen-shown 1ms }
    .tilelab-stored img { max-width: 100%; opacity: 0.8; image-rendering: pixelated }
    .tilelab-stored p {
      margin: 0 0 4px; padding: 4px 10px; background: #8882;
      border-left: 4px solid var(--jp-info-color1);
    }`;

  function findOutputModel(app, element) {
    for (const panel of app.shell.widgets("main")) {
      for (const { outputArea } of panel.content?.widgets ?? []) {
        const index = outputArea?.widgets.findIndex((output) => output.node.contains(element));
        if (index >= 0) return outputArea.model.get(index);
      }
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

  function collapseSidebarInNarrowWindow(app) {
    const narrowWindow = matchMedia("(max-width: 800px)");
    const collapse = () => narrowWindow.matches && app.shell.collapseLeft?.();
    narrowWindow.addEventListener("change", collapse);
    app.shell.currentChanged?.connect(collapse);
    // Opening a notebook by its address shows the file browser after that.
    const handleAnimation = ({ animationName }) => {
      if (animationName !== "tilelab-screen-shown") return;
      document.removeEventListener("animationstart", handleAnimation);
      collapse();
    };
    document.addEventListener("animationstart", handleAnimation);
  }

  function activate(app) {
    collapseSidebarInNarrowWindow(app);
    document.head.appendChild(document.createElement("style")).textContent = STYLE;
    document.addEventListener("animationstart", ({ animationName, target }) => {
      if (animationName !== "tilelab-missing-model" || target.childElementCount > 0) return;
      const output = findOutputModel(app, target);
      const text = String(output?.data["text/plain"] ?? "");
      const hasDigest = /^\w+ \d+×\d+ #/.test(text);
      if (hasDigest && output.data["image/png"]) showStoredPicture(target, output);
      else if (text.startsWith("Run this cell to show")) target.textContent = text;
    });
  }

  // The interface of a webpack module federation container, which JupyterLab expects.
  const plugin = { id: "tilelab:plugin", autoStart: true, activate };
  const savingUrl = new URL("saving.js", document.currentScript.src).href;
  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB.tilelab = {
    init: () => {},
    get: async () => {
      const { savingPlugin } = await import(savingUrl);
      return () => ({ __esModule: true, default: [plugin, savingPlugin] });
    },
  };
})();
