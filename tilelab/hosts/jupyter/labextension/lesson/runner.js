// Runs a lesson's cells one at a time. Jupyter would clear the outputs of all that are queued, so an
// error in one would erase the saved verdicts below it.

import { listDependents, planRun } from "./plan.js";
import { isStrayKey } from "./protection.js";
import { abortOnInput, focusGame, revealOutput, watchLayout } from "./reveal.js";

const BLOCKED_NOTICE = "The cells above yours run first, and this one stopped with an error.";
const NOTICE_MS = 8000;

export class CellRunner {
  #lab;
  #lesson;
  #openRequest = null; // JupyterLab asks for each cell of one command separately, in one task
  #queue = Promise.resolve();
  #waitingCells = new Set();
  #cancelCount = 0;

  constructor(lab, lesson) {
    this.#lab = lab;
    this.#lesson = lesson;
    // JupyterLab would scroll to the next cell, past where the output will be.
    const { notebook } = lesson;
    const scrollToItem = notebook.scrollToItem.bind(notebook);
    notebook.scrollToItem = async (...options) => {
      if (!this.#openRequest) await scrollToItem(...options);
    };
  }

  /** Take JupyterLab's options for running one cell. Resolves to whether all succeeded. */
  requestRun(options) {
    this.#openRequest ??= this.#enqueueRequest(options);
    this.#openRequest.cells.push(options.cell);
    this.#markWaiting(options.cell);
    return this.#openRequest.result;
  }

  /** Drop the cells that are waiting, as Jupyter does after an error or an interrupt. */
  cancel() {
    this.#cancelCount += 1;
    for (const cell of this.#waitingCells) {
      if (!cell.isDisposed) cell.model.executionState = "idle";
    }
    this.#waitingCells.clear();
  }

  #markWaiting(cell) {
    this.#waitingCells.add(cell);
    cell.model.executionState = "running";
  }

  #enqueueRequest(options) {
    const cancelCount = this.#cancelCount;
    // A learner who starts a game does not wait for it before they press its keys.
    const isEarlyKey = (event) =>
      request.isInPlace && event.key?.startsWith("Arrow") && event.target.matches(".jp-Cell");
    const request = {
      options,
      cells: [],
      isInPlace: false, // Ctrl+Enter or a click, and not Shift+Enter, which moves on
      inputSignal: abortOnInput((event) => isStrayKey(event) || isEarlyKey(event)),
      isCancelled: () => cancelCount !== this.#cancelCount,
    };
    queueMicrotask(() => {
      this.#openRequest = null;
      request.isInPlace = this.#lesson.notebook.activeCell === options.cell;
    });
    request.result = this.#queue.then(() => this.#runRequest(request));
    this.#queue = request.result.catch(() => this.cancel());
    return request;
  }

  async #runRequest(request) {
    if (request.isCancelled()) return false;
    const { notebook } = this.#lesson;
    const requestedCells = request.cells.filter((cell) => !cell.isDisposed);
    const indexes = requestedCells.map((cell) => notebook.widgets.indexOf(cell));
    if (indexes.length === 0) return false;
    const plan = planRun(this.#lesson.describeCells(), indexes);
    const plannedCells = plan.map((index) => notebook.widgets[index]);
    for (const cell of plannedCells) this.#markWaiting(cell);
    for (const cell of plannedCells) {
      if (request.isCancelled()) return false;
      if (cell.isDisposed || (await this.#runCell(cell, request.options))) continue;
      this.#handleFailure(cell, request);
      return false;
    }
    if (requestedCells.length === 1) this.#presentResult(requestedCells[0], request);
    else if (!request.inputSignal.aborted) revealOutput(notebook, requestedCells.at(-1));
    return true;
  }

  /** Return whether the cell succeeded. */
  async #runCell(cell, options) {
    this.#waitingCells.delete(cell);
    const source = cell.model.sharedModel.getSource();
    const { history } = this.#lesson;
    history.set(cell, undefined);
    try {
      // False if a restart has cancelled it.
      const hasRun = await this.#lab.runCell({ ...options, cell });
      if (hasRun) history.set(cell, { source, succeeded: true });
      return hasRun;
    } catch (error) {
      if (!(error instanceof this.#lab.KernelError)) throw error;
      history.set(cell, { source, succeeded: false });
      return cell.model.getMetadata("tags")?.includes("raises-exception") ?? false;
    } finally {
      if (!cell.isDisposed) cell.model.executionState = "idle";
      this.#lesson.update();
    }
  }

  #handleFailure(cell, request) {
    this.cancel();
    if (cell.isDisposed || !this.#lesson.history.get(cell)) return;
    const { notebook } = this.#lesson;
    if (this.#lesson.getRole(cell) === "answer") this.#clearResults(cell);
    const index = notebook.widgets.indexOf(cell);
    const isAboveRequest = index < notebook.widgets.indexOf(request.cells[0]);
    if (isAboveRequest) this.#lab.Notification.warning(BLOCKED_NOTICE, { autoClose: NOTICE_MS });
    notebook.activeCellIndex = index;
    watchLayout(notebook, abortOnInput(), () => revealOutput(notebook, cell));
  }

  #listDependents(answer) {
    const { widgets } = this.#lesson.notebook;
    const indexes = listDependents(this.#lesson.describeCells(), widgets.indexOf(answer));
    return indexes.map((index) => widgets[index]);
  }

  /** The verdict and the pictures of an answer that has failed are those of an earlier answer. */
  #clearResults(answer) {
    for (const cell of this.#listDependents(answer)) {
      const isCheck = this.#lesson.getRole(cell) === "check";
      const source = cell.model.sharedModel.getSource();
      cell.model.clearExecution();
      // Its check would fail too, and keep the learner from skipping the exercise.
      this.#lesson.history.set(cell, isCheck ? { source, succeeded: false } : undefined);
    }
  }

  #presentResult(cell, { inputSignal, isInPlace }) {
    if (cell.isDisposed) return;
    const { notebook } = this.#lesson;
    const dependents = this.#lesson.getRole(cell) === "answer" ? this.#listDependents(cell) : [];
    const resultCell = dependents.find((other) => this.#lesson.getRole(other) === "check") ?? cell;
    const presentOutput = () => {
      revealOutput(notebook, resultCell);
      if (isInPlace) focusGame(cell);
    };
    watchLayout(notebook, inputSignal, presentOutput);
  }
}
