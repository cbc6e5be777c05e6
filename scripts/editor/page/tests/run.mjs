// Usage: npm test [-- NAME...]. Runs tests/NAME.test.ts, or all of them, against $BOCETO_BUILD or "build".
// They are bundled into one program, so that Playwright and the browser start once.
// With --on-demand, on-demand.ts takes the place of node:test.
import { build } from "esbuild";
import { readdirSync, rmSync } from "node:fs";
import process from "node:process";
import { parseArgs } from "node:util";

const { values, positionals } = parseArgs({ options: { "on-demand": { type: "boolean" } }, allowPositionals: true });
const all = readdirSync("tests").flatMap((file) => file.match(/^.*(?=\.test\.ts$)/) ?? []);
const imports = (positionals.length > 0 ? positionals : all).map((name) => `import "./${name}.test.ts";`).join("");
const onDemand = values["on-demand"];
const outfile = `node_modules/.tests/${process.pid}.mjs`;

await build({
  stdin: { contents: imports + (onDemand ? `export { serve } from "node:test";` : ""), resolveDir: "tests" },
  alias: onDemand ? { "node:test": "./tests/on-demand.ts" } : {},
  outfile,
  bundle: true,
  packages: "external",
  platform: "node",
  format: "esm",
  sourcemap: "inline",
});
const { serve } = await import(`../${outfile}`).finally(() => rmSync(outfile));
await serve?.();
