// Keeps a lesson's cells from being lost. Nothing is written to the file, so other editors, nbval
// and nbgrader see a plain notebook, and switching lesson mode off leaves no trace.

const COMMAND_MODE_SELECTOR = ".tilelab-lesson.jp-mod-commandMode:not(.jp-mod-readWrite)";
const FOLDING_KEYS = ["ArrowLeft", "ArrowRight"];

/** Return true for a key that a player presses after missing a game, which JupyterLab must not see. */
export function isStrayKey(event) {
  const { type, target, key, ctrlKey, metaKey, altKey } = event;
  if (type !== "keydown" || ctrlKey || metaKey || altKey) return false;
  if (!target.closest?.(COMMAND_MODE_SELECTOR)) return false;
  const isCharacter = key.length === 1 && key !== " ";
  return isCharacter || (FOLDING_KEYS.includes(key) && target.matches(".jp-Cell"));
}

function stopCommandKey(event) {
  if (isStrayKey(event)) event.stopPropagation();
}

const protectedModels = new WeakSet();

/**
 * JupyterLab's commands ask a cell's model before they delete, cut, merge, split or convert it. Its
 * editor asks the shared model whether it is editable, so the code stays so.
 */
function protectModel(model, isProtected) {
  if (protectedModels.has(model)) return;
  protectedModels.add(model);
  function overrideMetadata(owner, protectedKey) {
    const getMetadata = owner.getMetadata.bind(owner);
    owner.getMetadata = (key) =>
      key === protectedKey && isProtected(model) ? false : getMetadata(key);
  }
  overrideMetadata(model.sharedModel, "deletable");
  overrideMetadata(model, "editable");
}

/** A paste after a cut keeps the cell's id, although the lesson's cell was not removed. */
function keepIdsUnique(sharedModel) {
  const insertCells = sharedModel.insertCells.bind(sharedModel);
  sharedModel.insertCells = (index, cells) => {
    const usedIds = new Set(sharedModel.cells.map((cell) => cell.id));
    const renewId = (cell) => (usedIds.has(cell.id) ? { ...cell, id: undefined } : cell);
    return insertCells(index, cells.map(renewId));
  };
}

/** `isProtected(cellModel)` says whether a cell is the lesson's. Returns a function that applies changes. */
export function protectCells(notebook, isProtected) {
  window.addEventListener("keydown", stopCommandKey, { capture: true });
  keepIdsUnique(notebook.model.sharedModel);
  const moveCell = notebook.moveCell.bind(notebook);
  notebook.moveCell = (from, to, count = 1) => {
    const movedCells = notebook.widgets.slice(from, from + count);
    if (!movedCells.some((cell) => isProtected(cell.model))) moveCell(from, to, count);
  };
  return () => {
    for (const cell of notebook.widgets) {
      protectModel(cell.model, isProtected);
      if (cell.model.type !== "markdown") continue;
      const isEssayAnswer = cell.model.getMetadata("nbgrader")?.solution;
      if (isProtected(cell.model) && !isEssayAnswer) cell.readOnly = true;
      else cell.loadEditableState();
    }
  };
}
