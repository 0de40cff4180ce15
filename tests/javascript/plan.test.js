import assert from "node:assert/strict";
import { test } from "node:test";
import { listDependents, planRun } from "../../tilelab/hosts/jupyter/labextension/lesson/plan.js";

const [SETUP, OWN, ANSWER, CHECK, PICTURE, PREDICTED, LATER] = [0, 1, 3, 4, 5, 7, 9];

function createLesson({ hasRun }) {
  const createCode = (role) => {
    const lastRun = hasRun ? { source: "code", succeeded: true } : undefined;
    return { type: "code", source: "code", role, hasRun, lastRun };
  };
  const createText = (source) => ({ type: "markdown", source, role: "lesson" });
  return [
    createCode("lesson"),
    createCode("own"),
    createText("### Exercise 1"),
    createCode("answer"),
    createCode("check"),
    createCode("lesson"),
    createText("**Predict:** what happens?"),
    createCode("lesson"),
    createText("Some text.\n\n## The next section"),
    createCode("lesson"),
  ];
}

test("a new kernel runs every code cell above, and none below", () => {
  const cells = createLesson({ hasRun: false });
  assert.deepEqual(planRun(cells, [CHECK]), [SETUP, OWN, ANSWER, CHECK]);
});

test("a cell that has run is not run again", () => {
  assert.deepEqual(planRun(createLesson({ hasRun: true }), [LATER]), [LATER]);
});

test("an answer runs the cells up to the next heading", () => {
  const cells = createLesson({ hasRun: true });
  assert.deepEqual(planRun(cells, [ANSWER]), [ANSWER, CHECK, PICTURE, PREDICTED]);
});

test("a cell below a prediction waits for its first run", () => {
  assert.deepEqual(listDependents(createLesson({ hasRun: false }), ANSWER), [CHECK, PICTURE]);
});

test("the learner's own heading does not end an exercise", () => {
  const cells = createLesson({ hasRun: true });
  cells[PICTURE + 1] = { type: "markdown", source: "# My notes", role: "own" };
  assert.deepEqual(listDependents(cells, ANSWER), [CHECK, PICTURE, PREDICTED]);
});

test("an edited answer runs, with its results, before any cell below it", () => {
  const cells = createLesson({ hasRun: true });
  cells[ANSWER].source = "edited";
  assert.deepEqual(planRun(cells, [LATER]), [ANSWER, CHECK, PICTURE, PREDICTED, LATER]);
  assert.deepEqual(planRun(cells, [OWN]), [OWN]);
});

test("of the cells that failed, only the lesson's first is tried again", () => {
  const cells = createLesson({ hasRun: true });
  for (const index of [SETUP, OWN, ANSWER, PICTURE]) cells[index].lastRun.succeeded = false;
  assert.deepEqual(planRun(cells, [LATER]), [SETUP, LATER]);
});

test("a check tries its failed answer again", () => {
  const cells = createLesson({ hasRun: true });
  cells[ANSWER].lastRun.succeeded = false;
  assert.deepEqual(planRun(cells, [CHECK]), [ANSWER, CHECK, PICTURE, PREDICTED]);
});
