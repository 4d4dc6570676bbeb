// The flow "Solve": the derivation, and the ways to take it along.

import { Channel } from "./channel.js";
import { showPlane } from "./plane.js";
import { byId, made, showSolution, words } from "./view.js";

export const section = byId("solve");

let solved;
let pending = 0;

export async function open(post, problem) {
  const answer = await post("derivation", { problem });
  showSolution(section, answer);
  showPlane(answer.plane);
  solved = problem;
  for (const option of byId("format").options) {
    option.hidden = option.disabled = answer.unfit.includes(option.value);
  }
  if (byId("format").selectedOptions[0].disabled) byId("format").value = "html";
  clearNotes();
  byId("fold").ariaPressed = "false";
  byId("announcement").textContent = words.solved;
}

function clearNotes() {
  byId("export-status").textContent = byId("export-error").textContent = "";
  byId("latex").hidden = true;
}

function withFile(request, use) {
  const whole = { problem: solved, ...request };
  clearNotes();
  new Channel().run(
    async (post) => {
      countPending(+1);
      use(await post("download", whole).finally(() => countPending(-1)));
    },
    ({ message }) => (byId("export-error").textContent = message),
  );
}

function countPending(change) {
  pending += change;
  byId("export").ariaBusy = String(pending > 0);
  byId("export-status").textContent = pending ? words.preparing : "";
}

function save(file) {
  const link = made("a", { href: URL.createObjectURL(file), download: file.name });
  link.click();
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
byId("print").addEventListener("click", () => print());
byId("fold").addEventListener("click", ({ target }) => {
  const isFolding = target.ariaPressed !== "true";
  target.ariaPressed = String(isFolding);
  for (const step of section.querySelectorAll("details.step")) step.open = !isFolding;
});
