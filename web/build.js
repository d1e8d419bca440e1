import { copyFile, readdir, readFile, rm, writeFile } from "node:fs/promises";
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
const app = await build({
  ...options,
  metafile: true,
  entryPoints: { app: "src/main.tsx" },
  format: "esm",
  loader: { ".woff2": "file" },
  assetNames: "[name]",
});
// A study's report carries these inside it, and so works without the program.
await build({ ...options, entryPoints: { report: "src/report.tsx" }, format: "iife", loader: { ".woff2": "dataurl" } });
for (const name of ["index.html", "icon.svg"]) await copyFile(`src/${name}`, `dist/${name}`);
// "quarrel host" serves this one, so that the page knows where it is without asking.
await writeFile("dist/site.html", (await readFile("src/index.html", "utf8")).replace("<html", "<html data-site"));

// The report's packages are among the app's.
const packages = Object.keys(app.metafile.inputs).flatMap(
  (path) => path.match(/\bnode_modules\/((?:@[^/]+\/)?[^/]+)/)?.[1] ?? [],
);
let licenses = "";
for (const name of [...new Set(packages)].sort()) {
  const file = (await readdir(`node_modules/${name}`)).find((entry) => /^licen[cs]e/i.test(entry));
  licenses += `\n==== ${name}\n\n${await readFile(`node_modules/${name}/${file}`, "utf8")}`;
}
await writeFile("dist/licenses.txt", licenses.replaceAll("\r", ""));
