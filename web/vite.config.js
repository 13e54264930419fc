import { fileURLToPath } from "node:url";

const built = (path) => fileURLToPath(new URL(`../build-web/${path}`, import.meta.url));

export default {
  base: "./",
  resolve: { alias: { "wayfield-wasm": built("engine/wayfield.mjs") } },
  worker: { format: "es" },
  build: { outDir: built("site"), emptyOutDir: true, assetsInlineLimit: 0 },
  preview: { host: "localhost" },
};
