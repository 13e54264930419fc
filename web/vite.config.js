import { fileURLToPath } from "node:url";

const outDir = fileURLToPath(new URL("../build-web/site", import.meta.url));

export default {
  base: "./", // It can be served from any folder.
  worker: { format: "es" },
  build: { outDir, emptyOutDir: true, assetsInlineLimit: 0 },
  preview: { host: "localhost" },
};
