// Lesson mode for one open notebook: its cells cannot be lost, and its outputs are true of its code.

import { isInteractive } from "../stored_pictures.js";
import { RunHistory } from "./history.js";
import { isEdited, listDependents } from "./plan.js";
import { protectCells } from "./protection.js";
import { CellRunner } from "./runner.js";

const enabledLessons = new Set();

/**
 * Return the Lesson that has a cell widget, or undefined outside lesson mode. `cell.parent` would
 * not do: JupyterLab attaches the cells that are out of view only seconds after a notebook opens.
 */
export function findLesson(cell) {
  return [...enabledLessons].find(({ notebook }) => notebook.widgets.includes(cell));
}

/** The stamp lists "id:hash" for each cell that the lesson came with. See workspace/baseline.py. */
function readLessonCellIds(model) {
  const entries = String(model.getMetadata("tilelab")?.cells ?? "").split(" ");
  return new Set(entries.map((entry) => entry.slice(0, entry.lastIndexOf(":"))));
}

function hasInteractiveOutput({ model: { outputs } }) {
  return Array.from({ length: outputs.length }, (_, index) => outputs.get(index)).some(
    isInteractive,
  );
}

export class Lesson {
  #app;
  #cellIds = new Set();
  #applyProtection = null;

  constructor(lab, app, panel) {
    this.#app = app;
    this.notebook = panel.content;
    this.history = new RunHistory(panel.sessionContext, () => this.update());
    this.runner = new CellRunner(lab, this);
    const handleCommand = (_, { id }) => {
      if (id.includes("interrupt") && app.shell.currentWidget === panel) this.runner.cancel();
    };
    app.commands.commandExecuted.connect(handleCommand, panel);
    panel.disposed.connect(() => enabledLessons.delete(this));
  }

  setEnabled(isEnabled) {
    const { notebook } = this;
    if (isEnabled) enabledLessons.add(this);
    else enabledLessons.delete(this);
    notebook.toggleClass("tilelab-lesson", isEnabled);
    this.#cellIds = isEnabled ? readLessonCellIds(notebook.model) : new Set();
    if (isEnabled && !this.#applyProtection) this.#attach();
    this.#applyProtection?.();
    this.update();
  }

  getRole({ model }) {
    if (!this.#cellIds.has(model.id)) return "own";
    const grading = model.getMetadata("nbgrader");
    if (grading?.solution) return "answer";
    return grading?.grade ? "check" : "lesson";
  }

  /** Return the cells as plan.js takes them. */
  describeCells() {
    return this.notebook.widgets.map((cell) => ({
      type: cell.model.type,
      source: cell.model.sharedModel.getSource(),
      role: this.getRole(cell),
      hasRun: Boolean(cell.model.executionCount),
      lastRun: this.history.get(cell),
    }));
  }

  /** Mark the outputs that an earlier kernel made, and those whose code has been edited. */
  update() {
    if (this.notebook.isDisposed || !this.#applyProtection) return;
    const isEnabled = enabledLessons.has(this);
    const cells = this.describeCells();
    const outdatedIndexes = cells.flatMap((cell, index) => {
      if (!isEdited(cell)) return [];
      return cell.role === "answer" ? [index, ...listDependents(cells, index)] : [index];
    });
    this.notebook.widgets.forEach((cell, index) => {
      if (cell.model.type !== "code") return;
      const isInactive = !cells[index].lastRun && hasInteractiveOutput(cell);
      const isRunning = cell.model.executionState === "running";
      cell.toggleClass("tilelab-inactive", isEnabled && isInactive && !isRunning);
      cell.toggleClass("tilelab-outdated", isEnabled && outdatedIndexes.includes(index));
    });
  }

  #attach() {
    const { notebook } = this;
    this.#applyProtection = protectCells(notebook, (model) => this.#cellIds.has(model.id));
    notebook.model.cells.changed.connect(this.#applyProtection, notebook);
    notebook.modelContentChanged.connect(() => this.update());
    notebook.node.addEventListener("click", (event) => this.#handleClick(event));
  }

  #handleClick({ target }) {
    if (!target.closest(".tilelab-inactive .jp-OutputArea-output")) return;
    this.notebook.activeCellIndex = this.notebook.widgets.findIndex(({ node }) =>
      node.contains(target),
    );
    this.notebook.deselectAll();
    this.#app.commands.execute("notebook:run-cell");
    this.update();
  }
}
