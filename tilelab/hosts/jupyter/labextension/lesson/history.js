// What a notebook's kernel has run. A server's kernel outlives the page, so this outlives a reload.

import { watchKernels } from "../requests.js";

const RESET_STATUSES = ["restarting", "autorestarting", "dead"];

export class RunHistory {
  #sessionContext;
  #handleChange;
  #runs = new Map(); // cell id: { source, succeeded }
  // A restart keeps a kernel's id, but the new process puts a new session id in its messages.
  #processId = null;

  /** `handleChange()` is called when the kernel is identified or replaced. */
  constructor(sessionContext, handleChange) {
    this.#sessionContext = sessionContext;
    this.#handleChange = handleChange;
    sessionContext.kernelChanged.connect(() => this.#clear());
    watchKernels(sessionContext, (kernel) => {
      kernel.anyMessage.connect((_, { msg: { header } }) => {
        if (header.msg_type === "kernel_info_reply") this.#load(header.session);
      });
      kernel.statusChanged.connect((_, status) => {
        if (!RESET_STATUSES.includes(status)) return;
        sessionStorage.removeItem(this.#storageKey); // JupyterLite keeps the session id too
        this.#clear();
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
    const stored = { processId: this.#processId, runs: [...this.#runs] };
    sessionStorage.setItem(this.#storageKey, JSON.stringify(stored));
  }

  get #storageKey() {
    return `tilelab-runs:${this.#sessionContext.path}`;
  }

  #clear() {
    this.#processId = null;
    this.#runs = new Map();
    this.#handleChange();
  }

  #load(processId) {
    if (processId === this.#processId) return;
    if (this.#processId !== null) this.#clear(); // another tab has restarted the kernel
    this.#processId = processId;
    const stored = JSON.parse(sessionStorage.getItem(this.#storageKey));
    if (stored?.processId === processId) this.#runs = new Map([...stored.runs, ...this.#runs]);
    this.#handleChange();
  }
}
