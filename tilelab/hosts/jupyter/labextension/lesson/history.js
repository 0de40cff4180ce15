// What a notebook's kernel has run. A server's kernel outlives the page, so this outlives a reload.

import { watchKernels } from "../requests.js";

const RESET_STATUSES = ["restarting", "autorestarting", "dead"];

export class RunHistory {
  #runs = new Map(); // cell id: { source, succeeded }
  #storageKey = null;

  /** `handleReset()` is called when the kernel is replaced. */
  constructor(sessionContext, handleReset) {
    const load = (storageKey) => {
      if (storageKey === this.#storageKey) return;
      const earlierRuns = this.#storageKey === null ? this.#runs : [];
      this.#storageKey = storageKey;
      this.#runs = new Map([
        ...JSON.parse(sessionStorage.getItem(storageKey) ?? "[]"),
        ...earlierRuns,
      ]);
      handleReset();
    };
    const clear = () => {
      this.#storageKey = null;
      this.#runs = new Map();
      handleReset();
    };
    sessionContext.kernelChanged.connect(clear);
    watchKernels(sessionContext, (kernel) => {
      kernel.anyMessage.connect((_, { msg: { header } }) => {
        // A restart keeps the kernel's id, but its messages have a new session id.
        if (header.msg_type === "kernel_info_reply") load(`tilelab-runs:${header.session}`);
      });
      kernel.statusChanged.connect((_, status) => {
        if (!RESET_STATUSES.includes(status)) return;
        sessionStorage.removeItem(this.#storageKey); // JupyterLite keeps the session id too
        clear();
      });
    });
  }

  get(cell) {
    return this.#runs.get(cell.model.id);
  }

  /** Record a cell's last run. Without `run`, the cell counts as not run. */
  set(cell, run) {
    if (run) this.#runs.set(cell.model.id, run);
    else this.#runs.delete(cell.model.id);
    if (this.#storageKey) sessionStorage.setItem(this.#storageKey, JSON.stringify([...this.#runs]));
  }
}
