import { defineConfig } from "vite";

export default defineConfig({
  base: "./",
  // The package is a link, and has its own copy of three.js beside it.
  resolve: { dedupe: ["three"] },
  build: { assetsInlineLimit: 0, chunkSizeWarningLimit: 1500, reportCompressedSize: false },
  server: { fs: { allow: [".", "../assets", "../bindings/js", "../src/tool/view/render/shaders"] } },
});
