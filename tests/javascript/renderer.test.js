import assert from "node:assert/strict";
import { test } from "node:test";
import { CanvasRenderer } from "../../tilelab/hosts/web/renderer.js";

test("a fill takes its colour from a signed 32-bit operand", () => {
  const fills = [];
  const context = { fillRect: (...rect) => fills.push([context.fillStyle, ...rect]) };
  const renderer = new CanvasRenderer({ commandLength: 8, opcodes: { select: 7, fill: 9 } });
  renderer.addCanvas(-1, { getContext: () => context });
  const commands = [
    [7, -1, 0, 0, 0, 0, 0, 0],
    [9, 0xff000080, 1, 2, 0, 0, 3, 4],
    [9, 0x000001ff, 5, 6, 0, 0, 7, 8],
  ];
  renderer.execute(new Int32Array(commands.flat()), new Uint8Array());
  assert.deepEqual(fills, [
    ["#ff000080", 1, 2, 3, 4],
    ["#000001ff", 5, 6, 7, 8],
  ]);
});
