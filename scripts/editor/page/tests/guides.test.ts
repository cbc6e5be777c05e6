// Where dragged and new boxes come to rest, which needs no browser.
import assert from "node:assert/strict";
import { test } from "node:test";
import { freePlace, snap } from "../src/machine/guides";

const box = (x: number, y: number, width = 100, height = 40) => ({ x, y, width, height });

void test("a dragged box lines up with one that is near, and else with the grid", () => {
  const others = [box(3, 203, 60), box(400, 0)];
  assert.deepEqual(snap(box(-14, 97), others, 6), { corner: { x: -17, y: 100 }, guides: [[{ x: 33, y: 100 }, { x: 33, y: 243 }]] });
  assert.deepEqual(snap(box(196, 97), others, 6), { corner: { x: 200, y: 100 }, guides: [] });
});

void test("a new box goes to the nearest place that is free", () => {
  assert.deepEqual(freePlace(box(0, 0), [box(200, 0)], 20), box(0, 0));
  assert.deepEqual(freePlace(box(0, 0), [box(0, 0), box(0, 60)], 20), box(0, -60));
  assert.deepEqual(freePlace(box(0, 0), [box(0, 0)], 20, { x: 0, y: 1 }), box(120, 0));
});
