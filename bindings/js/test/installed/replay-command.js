// node replay-command.js save|restore FILE, as for tests/bindings/replay.c.
import { readFileSync, writeFileSync } from "node:fs";
import { replay } from "./replay.js";

const [action, file] = process.argv.slice(2);
const { hash, snapshot } = await replay(action === "restore" ? readFileSync(file) : undefined);
if (action === "save") writeFileSync(file, snapshot);
console.log(hash);
