// Usage: npm test [-- NAME...]. Runs tests/NAME.test.ts, or all of them, against $BOCETO_BUILD or "build".
// They are bundled into one program, so that Playwright and the browser start once.
import { build } from "esbuild";
import { readdirSync } from "node:fs";
import process from "node:process";

const all = readdirSync("tests").flatMap((file) => file.match(/^.*(?=\.test\.ts$)/) ?? []);
const names = process.argv.length > 2 ? process.argv.slice(2) : all;
const outfile = "node_modules/.tests/tests.mjs";

await build({
  stdin: { contents: names.map((name) => `import "./${name}.test.ts";`).join(""), resolveDir: "tests" },
  outfile,
  bundle: true,
  packages: "external",
  platform: "node",
  format: "esm",
  sourcemap: "inline",
});
await import(`../${outfile}`);
