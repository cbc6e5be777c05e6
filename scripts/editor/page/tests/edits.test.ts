// The canvases' changes to a draft, which need no browser.
import assert from "node:assert/strict";
import { test } from "node:test";
import { blank, newNode, sideFor, Tree } from "../src/tree/edits";
import { title } from "../src/tree/words";
import type { Node } from "../src/types";

const leaf = (action: string, fields?: Partial<Node>) => newNode("action", { action, ...fields });
const over = (kind: Node["kind"], ...children: Node[]) => newNode(kind, { children });
const guard = (when: string) => newNode("condition", { when });

function shape(node: Node): string {
  const head = (node.guard ? `[${title(node.guard)}] ` : "") + title(node);
  return node.children?.length ? `${head}(${node.children.map(shape).join(", ")})` : head;
}

function edited(root: Node, change: (tree: Tree) => void): string {
  const tree = new Tree(root, []);
  change(tree);
  return shape(tree.root);
}

void test("a loop's two children change places, and neither takes the other's by its leaving", () => {
  const [a, b, c] = [leaf("A"), leaf("B"), leaf("C")];
  assert.equal(edited(over("loop", a, b), (tree) => tree.move([b], "before", a)), "Loop(B, A)");
  assert.equal(edited(over("loop", a, b), (tree) => tree.shift([a], 1)), "Loop(B, A)");
  assert.equal(edited(over("loop", a, b), (tree) => tree.remove(a)), "Loop(Anything, B)");
  assert.equal(edited(over("loop", a, b), (tree) => tree.remove(b)), "Loop(A)");
  assert.equal(edited(over("selector", over("loop", a, b), c), (tree) => tree.move([a, b], "after", c)), "Selector(Loop, C, A, B)");
});

void test("nodes that move together stay among their own siblings", () => {
  const [a, b, c, d] = ["A", "B", "C", "D"].map((name) => leaf(name));
  const two = () => over("selector", over("sequence", a, b), over("parallel", c, d));
  assert.equal(edited(two(), (tree) => tree.shift([b, d], -1)), "Selector(Sequence(B, A), Parallel(D, C))");
  assert.equal(edited(over("sequence", a, b, c, d), (tree) => tree.shift([a, b, d], -1)), "Sequence(A, B, D, C)");
});

void test("a node that fills a blank keeps what was said of it", () => {
  const place = () => Object.assign(blank(), { guard: guard("p"), weight: 3, on_halt: [leaf("Stop")] });
  const [first, second, plain] = [place(), place(), leaf("A")];
  assert.equal(edited(first, (tree) => tree.put([plain], "instead", first)), "[p] A");
  assert.deepEqual([plain.weight, plain.on_halt.map(title)], [3, ["Stop"]]);
  assert.equal(edited(second, (tree) => tree.put([leaf("B", { guard: guard("q") })], "instead", second)), "[p] Sequence([q] B)");
});

void test("what is pasted wraps a node only if that loses none of it", () => {
  assert.equal(sideFor(leaf("A"), [over("timeout")]), "around");
  assert.equal(sideFor(leaf("A"), [over("timeout"), leaf("B")]), "after");
  assert.equal(sideFor(leaf("A"), [newNode("timeout", { guard: guard("p") })]), "after");
});
