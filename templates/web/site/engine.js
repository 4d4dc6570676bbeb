// The worker that runs Stepwise on Pyodide.

import { loadPyodide } from "../engine/pyodide.mjs";

const HOME = "/stepwise";

async function fetched(name) {
  const response = await fetch(`../engine/${name}`);
  if (!response.ok) throw new Error(`${name} is missing.`);
  return response;
}

const download = async (pack) => (await fetched(`${pack}.tar.xz`)).arrayBuffer();

async function start() {
  const [pyodide, core, packs] = await Promise.all([
    loadPyodide({ env: { PYTHONPATH: HOME, TMPDIR: `${HOME}/tmp` } }),
    download("core"),
    fetched("packs.json").then((response) => response.json()),
  ]);
  const unpack = (archive) => {
    pyodide.unpackArchive(archive, "xztar", { extractDir: HOME });
    pyodide.runPython("import importlib; importlib.invalidate_caches()");
  };
  pyodide.FS.mkdirTree(`${HOME}/tmp`);
  unpack(core);
  const browser = pyodide.pyimport("stepwise.app.site.browser");
  browser.start(packs);

  async function answer({ endpoint, body, lang }) {
    postMessage({ state: "working" });
    const proxy = browser.answer(endpoint, body, lang);
    const { pack, ...reply } = proxy.toJs({ dict_converter: Object.fromEntries });
    proxy.destroy();
    if (!pack) return postMessage({ state: "answered", ...reply });
    postMessage({ state: "loading" });
    unpack(await download(pack));
    return answer({ endpoint, body, lang });
  }

  onmessage = ({ data }) => answer(data).catch(fail);
  postMessage({ state: "ready" });
}

function fail(error) {
  console.warn(error);
  postMessage({ state: "failed" });
}

start().catch(fail);
