// Compiles the packs in a folder, in place: node precompile.mjs FOLDER PACK...

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const HOME = "/stepwise"; // as in engine.js, since Jinja files its work under a template's path

const [folder, ...packs] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide.mjs")));
const pyodide = await loadPyodide({ env: { PYTHONPATH: HOME, TMPDIR: `${HOME}/tmp` } });
const read = (name) => new Uint8Array(readFileSync(join(folder, `${name}.zip`)));

pyodide.FS.mkdirTree(`${HOME}/tmp`);
for (const pack of packs) pyodide.unpackArchive(read(pack), "zip", { extractDir: HOME });
pyodide.runPython("import importlib; importlib.invalidate_caches()");
const { precompile } = pyodide.pyimport("stepwise.app.site.bytecode");

for (const name of [...packs, "python_stdlib"]) {
  pyodide.FS.writeFile("/source.zip", read(name));
  precompile("/source.zip", "/compiled.zip", name === packs[0]);
  writeFileSync(join(folder, `${name}.zip`), pyodide.FS.readFile("/compiled.zip"));
}
