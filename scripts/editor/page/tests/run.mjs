// Usage: npm test [-- NAME...]. Runs tests/NAME.test.ts, or all of them, against $BOCETO_BUILD or "build".
import { build } from "esbuild";
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import process from "node:process";

const all = readdirSync("tests").flatMap((file) => file.match(/^.*(?=\.test\.ts$)/) ?? []);
const names = process.argv.length > 2 ? process.argv.slice(2) : all;
const outdir = "node_modules/.tests";

await build({
  entryPoints: names.map((name) => `tests/${name}.test.ts`),
  outdir,
  outExtension: { ".js": ".mjs" },
  bundle: true,
  packages: "external",
  platform: "node",
  format: "esm",
  sourcemap: "inline",
});
for (const name of names) {
  const argv = ["--enable-source-maps", "--test-reporter=spec", `${outdir}/${name}.test.mjs`];
  if (spawnSync(process.execPath, argv, { stdio: "inherit" }).status !== 0) process.exitCode = 1;
}
