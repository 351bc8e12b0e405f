import { byId, causeOf, showFailure } from "./page/dom";

const draft = new URLSearchParams(location.search).has("draft");
const canvas = byId<HTMLCanvasElement>("view");
const context = canvas.getContext("webgl2", { antialias: !draft, alpha: false, powerPreference: "high-performance" });

if (context === null) {
  showFailure(
    "The playground needs WebGL2, and this browser has none. Turn on graphics acceleration, or try another browser.",
  );
} else {
  import("./app")
    .then(({ start }) => start(canvas, context, draft))
    .catch((error: unknown) => showFailure(`The playground could not start: ${causeOf(error)}`));
}
