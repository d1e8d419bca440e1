import { copyFile, rm } from "node:fs/promises";
import { build } from "esbuild";

await rm("dist", { recursive: true, force: true });
const banner = "/* Generated from web/src by npm run build. DO NOT EDIT. */";
const options = {
  outdir: "dist",
  bundle: true,
  minify: true,
  target: ["chrome123", "firefox120", "safari17.5"],
  banner: { js: banner, css: banner },
  logLevel: "warning",
};
await build({
  ...options,
  entryPoints: { app: "src/main.tsx" },
  format: "esm",
  loader: { ".woff2": "file" },
  assetNames: "[name]",
});
// A study's report carries these inside it, and so works without the program.
await build({ ...options, entryPoints: { report: "src/report.tsx" }, format: "iife", loader: { ".woff2": "dataurl" } });
for (const name of ["index.html", "icon.svg"]) await copyFile(`src/${name}`, `dist/${name}`);
