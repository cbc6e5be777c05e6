// Runs in Chromium: Godot 4, with a few calls for run.mjs.
import { preloadGodot } from "@ringozz/godot/boot";

await preloadGodot();
await import("@ringozz/godot");
const { getGodot, stageFile } = await import("@ringozz/godot/runtime");
const { Engine } = await import("@ringozz/godot/Engine");
const { GDScript } = await import("@ringozz/godot/GDScript");
let carrier;

window.godot = {
  stage(files) {
    for (const [path, text] of Object.entries(files)) {
      carrier?.call("remove", `/${path}`);
      stageFile(`/${path}`, new TextEncoder().encode(text));
    }
  },
  start(source) {
    const script = new GDScript();
    script.sourceCode = source;
    script.reload();
    carrier = script._new();
    carrier.call("start", Engine.getMainLoop());
  },
  frame(heard, isOpen) {
    carrier.call("give", heard, isOpen);
    getGodot().iteration();
    return carrier.call("take");
  },
};
