import assert from "node:assert/strict";
import { test } from "node:test";
import { computeScrollDistance } from "../../tilelab/hosts/jupyter/labextension/lesson/reveal.js";

const VIEW = { top: 100, bottom: 700 };

test("an output that is in view stays where it is", () => {
  assert.equal(computeScrollDistance({ top: 200, bottom: 600 }, VIEW), 0);
});

test("an output above or below the view scrolls in, with a margin", () => {
  assert.equal(computeScrollDistance({ top: 0, bottom: 300 }, VIEW), -112);
  assert.equal(computeScrollDistance({ top: 600, bottom: 900 }, VIEW), 212);
});

test("an output that is taller than the view shows its top", () => {
  assert.equal(computeScrollDistance({ top: 600, bottom: 2000 }, VIEW), 488);
});
