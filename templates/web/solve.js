// The flow "Solve": the derivation, and the ways to take it along.

import { Channel } from "./server.js";
import { byId, showSolution, words } from "./view.js";

export const section = byId("solve");

const exports = new Channel();
let solved;

export async function open(post, problem) {
  showSolution(section, await post("derivation", { problem }));
  solved = problem;
  exports.cancel();
  clearNotes();
  byId("fold").ariaPressed = "false";
  byId("announcement").textContent = words.solved;
}

function clearNotes() {
  byId("export-status").textContent = byId("export-error").textContent = "";
  byId("latex").hidden = true;
}

function withFile(request, use) {
  clearNotes();
  exports.run(
    async (post) => use(await post("download", { problem: solved, ...request })),
    ({ message }) => (byId("export-error").textContent = message),
  );
}

function save(file) {
  const link = document.createElement("a");
  Object.assign(link, { href: URL.createObjectURL(file), download: file.name }).click();
  URL.revokeObjectURL(link.href);
}

async function copy(file) {
  const latex = await file.text();
  try {
    await navigator.clipboard.writeText(latex);
    byId("export-status").textContent = words.copied;
  } catch {
    // Browsers keep the clipboard from a page that another machine serves over plain HTTP.
    byId("export-status").textContent = words.copyByHand;
    Object.assign(byId("latex"), { value: latex, hidden: false }).select();
  }
}

byId("export").addEventListener("submit", (event) => {
  event.preventDefault();
  withFile({ format: byId("format").value, fragment: false }, save);
});
byId("copy").addEventListener("click", () => withFile({ format: "latex", fragment: true }, copy));
byId("fold").addEventListener("click", ({ target }) => {
  const isFolding = target.ariaPressed !== "true";
  target.ariaPressed = String(isFolding);
  for (const step of section.querySelectorAll("details.step")) step.open = !isFolding;
});
