// Runs game.js under jsdom. Jest gives a test jsdom's own realm, and Vitest lays jsdom's globals over those of Node.
import { readFileSync } from "node:fs";
import { SourceTextModule } from "node:vm";
import { JSDOM } from "jsdom";

const dom = new JSDOM("<canvas></canvas>", { runScripts: "outside-only" });
const modules = new Map();

function moduleAt(url) {
  const options = { context: dom.getInternalVMContext(), identifier: url, importModuleDynamically: load };
  if (!modules.has(url)) modules.set(url, new SourceTextModule(readFileSync(new URL(url), "utf8"), options));
  return modules.get(url);
}

function resolve(name, { identifier }) {
  return moduleAt(name.startsWith(".") ? new URL(name, identifier).href : import.meta.resolve(name));
}

async function load(name, importer) {
  const module = resolve(name, importer);
  await module.link(resolve);
  await module.evaluate();
  return module;
}

let game;
if (process.argv[2] === "jest") {
  Object.assign(dom.window, { process });
  game = (await load("./game.js", { identifier: import.meta.url })).namespace;
} else {
  for (const name of ["window", "document", "Blob", "KeyboardEvent", "Uint8Array", "ArrayBuffer"])
    globalThis[name] = dom.window[name];
  game = await import("./game.js");
}
console.log(JSON.stringify(await game.play((bytes) => Buffer.from(bytes))));
