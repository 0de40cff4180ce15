// A JupyterLab extension, written by hand so that it needs no build step. This file has the
// interface of a webpack module federation container, which JupyterLab expects.
// It is not in a directory named static, whose files browsers are told to cache for a year.
(() => {
  const script = /** @type {HTMLScriptElement} */ (document.currentScript);
  const pluginsUrl = new URL("plugins.js", script.src).href;
  let sharedScope = null; // JupyterLab's own packages, by name and then by version

  async function importShared(name) {
    const [provider] = Object.values(sharedScope[name]);
    const createModule = await provider.get();
    return createModule();
  }

  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB.tilelab = {
    init(scope) {
      sharedScope = scope;
    },
    async get() {
      const [{ createPlugins }, ...packages] = await Promise.all([
        import(pluginsUrl),
        importShared("@jupyterlab/apputils"),
        importShared("@jupyterlab/notebook"),
        importShared("@jupyterlab/settingregistry"),
      ]);
      const plugins = createPlugins(Object.assign({}, ...packages));
      return () => ({ __esModule: true, default: plugins });
    },
  };
})();
