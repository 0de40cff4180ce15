// What JupyterLab and tilelab's scripts put on the window.
interface Window {
  _JUPYTERLAB: Record<string, object>;
  jupyterapp: { restored: Promise<void> };
  tilelab: object;
  tilelabFocusRouting: boolean;
}
