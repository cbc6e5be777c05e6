// Usage: node run.mjs TOOLS FOLDER [REPOSITORY]
// Plays FOLDER/main.gd as a node, in the WebAssembly build of Godot 4 that is installed in TOOLS. That build runs only in
// Chromium, which gets its page from a server of this script's. The game ends when it prints "done", at an error in a script, or after ten minutes.
// With a repository it also ends with its input, and its link is carried to the port of that repository's listener.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { connect } from "node:net";
import { basename, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

const [tools, folder, repository] = process.argv.slice(2);
const here = fileURLToPath(new URL(".", import.meta.url));
const require = createRequire(join(here, "../../../scripts/editor/page/"));

// The package imports its binary and its worklets as files, in Bun's way.
const asFiles = {
  name: "files",
  setup(build) {
    build.onLoad({ filter: /\.wasm$|worklet\.js$/ }, ({ path }) => ({ contents: readFileSync(path), loader: "file" }));
  },
};
const { outputFiles } = await require("esbuild").build({
  entryPoints: [join(here, "page.js")],
  nodePaths: [join(tools, "node_modules")],
  bundle: true,
  format: "esm",
  external: ["node:*", "bun", "bun:*"],
  outdir: "/",
  write: false,
  logLevel: "error",
  plugins: [asFiles],
});

const PAGE = '<canvas id="canvas"></canvas><script type="module" src="page.js"></script>';
const server = createServer(({ url }, response) => {
  const file = outputFiles.find(({ path }) => basename(path) === basename(url));
  response.setHeader("Content-Type", !file ? "text/html" : url.endsWith(".wasm") ? "application/wasm" : "text/javascript");
  response.end(file?.contents ?? PAGE);
});
await once(server.listen(0, "127.0.0.1"), "listening");
const origin = `http://127.0.0.1:${server.address().port}`;

const browser = await require("playwright-core").chromium.launch({
  executablePath: execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
  args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
});
const page = await browser.newPage({ viewport: { width: 32, height: 32 } });
let isDone = false;
let hasFailed = false;
// Lines come with each frame, since a message for each is slow.
await page.addInitScript(() => {
  window.printed = [];
  console.log = console.warn = console.error = (...words) => window.printed.push(words.join(" "));
});
function show(text) {
  if (text) console.log(text);
  hasFailed ||= /^SCRIPT ERROR/m.test(text);
  isDone ||= /^done$/m.test(text);
}
page.on("pageerror", (error) => console.error(error));
await page.route((url) => url.origin !== origin, (route) => route.abort());
await page.goto(origin);
await page.waitForFunction(() => window.godot, null, { timeout: 120_000, polling: 50 });

const staged = new Map();
let address = "";
async function stage() {
  const files = {};
  for (const path of readdirSync(folder, { recursive: true }).filter((name) => /\.(gd|txt)$/.test(name))) {
    const time = statSync(join(folder, path)).mtimeMs;
    if (staged.get(path) !== time) files[path] = readFileSync(join(folder, path), "utf8");
    staged.set(path, time);
  }
  const link = join(repository ?? folder, ".boceto/link");
  if (existsSync(link)) files[".boceto/link"] = address = readFileSync(link, "utf8");
  await page.evaluate((given) => window.godot.stage(given), files);
}

await stage();
await page.evaluate((source) => window.godot.start(source), readFileSync(join(here, "carrier.gd"), "utf8"));
if (repository) process.stdin.on("end", () => (isDone = true)).resume();
let socket;
let heard = "";
for (const deadline = Date.now() + 600_000; !isDone && !hasFailed && Date.now() < deadline; await sleep(8)) {
  const given = [heard, socket?.destroyed === false];
  heard = "";
  if (repository && (given[0] || !given[1])) await stage(); // a reload comes after its files
  const [news, text] = await page.evaluate((both) => [window.godot.frame(...both), window.printed.splice(0).join("\n")], given);
  const [port, said] = news.split(" ");
  show(text);
  if (port === address.split(" ")[0]) {
    socket?.destroy();
    socket = connect({ port: Number(port), host: "127.0.0.1", noDelay: true });
    socket.on("data", (bytes) => (heard += bytes.toString("hex"))).on("error", () => {});
  }
  if (said && socket?.writable) socket.write(Buffer.from(said, "hex"));
}
socket?.destroy();
await browser.close();
server.close();
process.exitCode = isDone ? 0 : 1;
process.stdin.destroy();
