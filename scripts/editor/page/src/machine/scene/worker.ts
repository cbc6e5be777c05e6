// The worker that builds scenes, so that the page never waits for one.
import { build } from "./build";
import type { Cells } from "./grid";
import { ruler, type Families } from "./text";
import type { Measure, Order } from "./types";

const arrangements = new Map<string, Cells>();
let measure: Measure | undefined;

addEventListener("message", ({ data: { order, families }, ports: [reply] }: MessageEvent<{ order: Order; families: Families }>) => {
  try {
    reply.postMessage({ scene: build(order, (measure ??= ruler(families)), arrangements) });
  } catch (error) {
    reply.postMessage({ error });
  }
});
