// Runs the replay in the page and in a worker.
import { replay } from "./replay.js";

const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
const fromWorker = new Promise((resolve, reject) => {
  worker.onmessage = ({ data }) => resolve(data);
  worker.onerror = ({ message }) => reject(new Error(`the worker failed: ${message}`));
});
globalThis.hashes = Promise.all([replay().then(({ hash }) => hash), fromWorker]);
