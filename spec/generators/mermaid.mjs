// Usage: node mermaid.mjs TOOLS FILE...
// Prints, as JSON, the labels and the number of arrows that Mermaid's parser finds in each file.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";

const [tools, ...files] = process.argv.slice(2);
const { JSDOM } = createRequire(`${tools}/jsdom/`)("jsdom");
globalThis.window = new JSDOM("").window;
globalThis.document = window.document;
const entry = pathToFileURL(`${tools}/mermaid/node_modules/mermaid/dist/mermaid.esm.min.mjs`);
const mermaid = (await import(entry)).default;

// What a reader sees. The parser keeps entities in a spelling of its own until it draws.
function shown(label) {
  const box = document.createElement("div");
  box.innerHTML = label.replaceAll("ﬂ°°", "&#").replaceAll("¶ß", ";").replace(/<br ?\/?>/g, " ");
  return box.textContent;
}

const found = [];
for (const file of files) {
  const text = readFileSync(file, "utf8");
  await mermaid.parse(text);
  const { nodes, edges } = (await mermaid.mermaidAPI.getDiagramFromText(text)).db.getData();
  found.push({ labels: [...nodes, ...edges].map((part) => shown(part.label ?? "")), arrows: edges.length });
}
console.log(JSON.stringify(found));
