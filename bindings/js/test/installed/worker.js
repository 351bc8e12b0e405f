import { replay } from "./replay.js";

replay().then(({ hash }) => postMessage(hash));
