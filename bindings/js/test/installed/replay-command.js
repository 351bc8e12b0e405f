// node replay-command.js save|restore|level FILE, as for tests/bindings/replay.c.
import { readFileSync, writeFileSync } from "node:fs";
import { replay, walkLevel } from "./replay.js";

const [action, file] = process.argv.slice(2);
if (action === "level") {
  console.log(await walkLevel(readFileSync(file)));
} else {
  const { hash, snapshot } = await replay(action === "restore" ? readFileSync(file) : undefined);
  if (action === "save") writeFileSync(file, snapshot);
  console.log(hash);
}
