import assert from "node:assert/strict";
import { test } from "node:test";
import { computeScale, getKeyName, getLetter, isReservedKey } from "../../tilelab/hosts/input.js";

test("a scale is a whole number of device pixels, unless that wastes over a quarter", () => {
  globalThis.devicePixelRatio = 1;
  assert.equal(computeScale(3, 10), 3);
  assert.equal(computeScale(3, 2.5), 2);
  assert.equal(computeScale(3, 1.5), 1.5);
  globalThis.devicePixelRatio = 1.25;
  assert.equal(computeScale(3, 10) * 1.25, 4);
});

test("a key has the name of its position, and the letter of its layout", () => {
  const azertyZ = { code: "KeyW", keyCode: 90 };
  assert.deepEqual([getKeyName(azertyZ), getLetter(azertyZ)], ["w", "z"]);
  const numpad1 = { code: "Numpad1", keyCode: 97 }; // 97 is also the code of "a"
  assert.deepEqual([getKeyName(numpad1), getLetter(numpad1)], ["numpad1", ""]);
});

test("the notebook keeps Tab, Shift+Enter and chords, but not undo", () => {
  assert.ok(isReservedKey({ code: "Tab" }));
  assert.ok(isReservedKey({ code: "Enter", shiftKey: true }));
  assert.ok(isReservedKey({ code: "KeyS", keyCode: 83, ctrlKey: true }));
  assert.ok(!isReservedKey({ code: "KeyZ", keyCode: 90, metaKey: true }));
  assert.ok(!isReservedKey({ code: "KeyD", keyCode: 68 }));
});
