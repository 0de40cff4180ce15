// Starts JupyterLite with the site's packages, and reports progress until Python is ready.

import { patchConnections } from "./connection.js";
import { saveAllDocuments } from "./documents.js";
import { limitOpenNotebooks } from "./memory.js";
import { hideProgress, showNotice, showProgress } from "./messages.js";
import { fetchChecked, prefetchFiles, resolveRuntime } from "./runtime.js";
import { readSetting, writeSetting } from "./storage.js";
import { enableToolbar, offerUpdate } from "./toolbar.js";

const KERNEL_PLUGIN_ID = "@jupyterlite/pyodide-kernel-extension:kernel";
const POLL_INTERVAL_MS = 100;
const SLOW_STARTUP_MS = 120_000;

function getCurrentKernel(app) {
  return app.shell.currentWidget?.sessionContext?.session?.kernel;
}

async function waitUntil(predicate) {
  while (!predicate()) await new Promise((resolve) => setTimeout(resolve, POLL_INTERVAL_MS));
}

/**
 * Python reaches the learner's files through JupyterLite's service worker. A kernel that starts
 * before it is active writes to memory instead, and those files are lost. So it is started first.
 */
async function startServiceWorker() {
  if (!navigator.serviceWorker) {
    throw new Error(
      "This browser cannot save your work here. Open the site through https:// or on localhost, " +
        "and not in a private window.",
    );
  }
  const scriptUrl = new URL("../service-worker.js?enableCache=false", location.href).href;
  const config = await (await fetchChecked("../jupyter-lite.json")).json();
  // Without this key, JupyterLite unregisters every service worker of the host, under other tabs too.
  localStorage.setItem(`${scriptUrl}-version`, config["jupyter-config-data"].appVersion);
  const registration = await navigator.serviceWorker.register(scriptUrl);
  const isControlled = () => navigator.serviceWorker.controller?.scriptURL === scriptUrl;
  const isBypassed = registration.active?.state === "activated" && !isControlled();
  if (isBypassed) location.reload(); // a forced reload bypasses it, and a normal one does not
  await waitUntil(isControlled);
}

async function startApplication(kernelSettings) {
  // This module fills in the page's configuration, and appends the script that will read it.
  // @ts-expect-error: the build adds this file of JupyterLite's
  await import("../config-utils.js");
  const configElement = document.getElementById("jupyter-config-data");
  const config = JSON.parse(configElement.textContent);
  Object.assign(config.litePluginSettings[KERNEL_PLUGIN_ID], kernelSettings);
  configElement.textContent = JSON.stringify(config);
  await waitUntil(() => window.jupyterapp);
  await window.jupyterapp.restored;
  return window.jupyterapp;
}

/** Show progress whenever the current notebook's kernel starts, which takes several seconds. */
function trackKernelStartup(app, handleReady) {
  let startTime = performance.now(); // null while no kernel is starting
  setInterval(() => {
    const kernel = getCurrentKernel(app);
    const isRunning = ["idle", "busy"].includes(kernel?.status);
    const hasNoSession = app.shell.currentWidget?.sessionContext?.isReady === false;
    if (kernel ? !isRunning && kernel.status !== "dead" : hasNoSession) {
      startTime ??= performance.now();
      const isSlow = performance.now() - startTime > SLOW_STARTUP_MS;
      const advice = isSlow
        ? "This is taking too long: reload the page."
        : "You can read on meanwhile.";
      showProgress(`Starting Python… ${advice}`);
    } else if (startTime !== null) {
      startTime = null;
      hideProgress();
    }
    if (isRunning) handleReady();
  }, POLL_INTERVAL_MS);
}

/** Keep the address on the current document, for a reload and for the front page's button. */
function trackCurrentPath(app) {
  function recordPath() {
    const path = app.shell.currentWidget?.context?.path;
    if (!path) return;
    history.replaceState(history.state, "", `?${new URLSearchParams({ path })}`);
    if (path.endsWith(".ipynb")) writeSetting("lastPath", path);
  }
  recordPath();
  app.shell.currentPathChanged.connect(recordPath);
}

async function main() {
  const site = await (await fetchChecked("site.json", { cache: "no-cache" })).json();
  if (readSetting("checkedDigest") === null) writeSetting("checkedDigest", site.courseDigest);
  const [runtime] = await Promise.all([resolveRuntime(site), startServiceWorker()]);
  const fileCount = runtime.fileUrls.length;
  const downloaded = prefetchFiles(runtime.fileUrls, (finishedFileCount, byteCount) => {
    const megabytes = (byteCount / 1e6).toFixed(1);
    const text = `Loading Python: ${finishedFileCount} of ${fileCount} files, ${megabytes} MB`;
    showProgress(text, finishedFileCount / fileCount);
  });
  const started = startApplication(runtime.kernelSettings).then((app) => {
    saveAllDocuments(app);
    limitOpenNotebooks(app);
    trackCurrentPath(app);
    patchConnections(app);
    return app;
  });
  const [app] = await Promise.all([started, downloaded]);
  enableToolbar(app, site);
  navigator.storage?.persist(); // asks the browser not to evict the files when its disk fills
  let updateCheck = null;
  trackKernelStartup(app, () => (updateCheck ??= offerUpdate(app, site).catch(console.warn)));
}

main().catch((error) => {
  hideProgress();
  showNotice(
    `Python could not start. ${error.message}\nCheck the connection, and reload the page.`,
  );
});
