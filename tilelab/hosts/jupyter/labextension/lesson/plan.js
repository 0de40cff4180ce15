// Decides which cells run when a learner runs some. It is Run All Above, with no dependency analysis.
//
// A cell here is a plain object:
//   type      "code", "markdown" or "raw"
//   source    its text
//   role      "answer", "check", "lesson" (any other cell of the lesson) or "own" (the learner's)
//   hasRun    whether it has an execution count, from any kernel
//   lastRun   { source, succeeded } of its last run in this kernel, or undefined

const HEADING_PATTERN = /^#+ /m;
const PREDICTION_MARK = "**Predict";

export const isEdited = (cell) => cell.lastRun !== undefined && cell.lastRun.source !== cell.source;

const isCurrent = (cell) => cell.lastRun?.source === cell.source;

/**
 * Return the indexes of the code cells that show an answer's result: those up to the next heading.
 * A cell below a prediction is left out until it has run once, as it would give the result away.
 */
export function listDependents(cells, answerIndex) {
  const indexes = [];
  let isBelowPrediction = false;
  for (let index = answerIndex + 1; index < cells.length; index++) {
    const { type, source, role, hasRun } = cells[index];
    const isLessonText = type === "markdown" && role === "lesson";
    if (role === "answer" || (isLessonText && HEADING_PATTERN.test(source))) break;
    if (isLessonText && source.includes(PREDICTION_MARK)) isBelowPrediction = true;
    if (type === "code" && (hasRun || !isBelowPrediction)) indexes.push(index);
  }
  return indexes;
}

/** Return the indexes of the cells to run, in order, for a request to run `requestedIndexes`. */
export function planRun(cells, requestedIndexes) {
  const planned = new Set(requestedIndexes);
  const isRequestedCheck = (index) => cells[index].role === "check" && planned.has(index);
  const lastRequestedIndex = Math.max(...requestedIndexes);
  cells.slice(0, lastRequestedIndex + 1).forEach((cell, index) => {
    if (cell.type !== "code" || cell.role !== "answer") return;
    const dependents = listDependents(cells, index);
    const needsRetry = cell.lastRun?.succeeded === false && dependents.some(isRequestedCheck);
    if (planned.has(index) || isEdited(cell) || needsRetry) {
      for (const plannedIndex of [index, ...dependents]) planned.add(plannedIndex);
    }
  });
  // The learner may move on after an error, except in the cell with the imports, which all need.
  const importCell = cells.find((cell) => cell.type === "code" && cell.role !== "own");
  cells.slice(0, Math.max(...planned)).forEach((cell, index) => {
    const needsRun = !isCurrent(cell) || (cell === importCell && !cell.lastRun.succeeded);
    if (cell.type === "code" && needsRun) planned.add(index);
  });
  return [...planned].sort((a, b) => a - b);
}
