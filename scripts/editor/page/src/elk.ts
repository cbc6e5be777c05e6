// Automatic layout. ELK runs in workers, so that the page never waits for it.
import Elk, { type ElkNode } from "elkjs/lib/elk-api";

const start = () => new Elk({ workerUrl: "elk-worker.js" });

// Started at once, since editing goes on when the server that has its script is stopped.
const main = start();
let spare: typeof main | undefined;

export const layOut = (graph: ElkNode): Promise<ElkNode> => main.layout(graph);

/** For slow layouts that the canvas should not queue behind. */
export const layOutAside = (graph: ElkNode): Promise<ElkNode> => (spare ??= start()).layout(graph);
