// A whole write-up, pasted or dropped, and typeset with a mark beside each statement.

import { Channel } from "./channel.js";
import { acceptFiles, encoded } from "./files.js";
import { inTab } from "./memory.js";
import { byId, filled, fromTemplate, offerHint, show, words } from "./view.js";

const form = byId("write-up");
const input = byId("write-up-text");
const channel = new Channel();
let problem, name;

export function open(stated, code) {
  [problem, name] = [stated, `write-up ${code}`];
  // A write-up is too much work to take out of sight. For a new problem it stays, unmarked.
  const { text = input.value, hint } = inTab.get(name) ?? {};
  input.value = text;
  clear();
  if (hint) mark(hint);
}

export function acceptDocuments(zone, onDocument) {
  acceptFiles(zone, (file) => {
    onDocument();
    channel.run(async (post) => {
      input.value = (await post("document", await encoded(file))).text;
      clear();
      mark("where");
    }, refuse);
  });
}

function clear() {
  channel.cancel();
  byId("marked").hidden = true;
  byId("write-up-error").textContent = "";
}

function refuse({ message }) {
  byId("write-up-error").textContent = message;
}

function mark(hint) {
  inTab.set(name, { text: input.value, hint });
  refuse({ message: "" });
  return channel.run(async (post) => {
    const { html, statements, first_error } = await post("mark", { problem, text: input.value, hint });
    byId("marked").hidden = false;
    show(byId("marked-outcome"), html);
    byId("statements").replaceChildren(...statements.map(statementElement));
    offerHint(byId("write-up-hint"), first_error !== null && hint);
  }, refuse);
}

function statementElement({ line, verdict, label, html, comment }) {
  const element = fromTemplate("statement");
  element.dataset.verdict = verdict;
  element.querySelector(".verdict").textContent = label;
  const link = element.querySelector("button");
  link.textContent = filled(words.line, { line });
  link.addEventListener("click", () => selectLine(line));
  show(element.querySelector(".written"), html);
  show(element.querySelector(".comment"), comment);
  return element;
}

function selectLine(number) {
  const lines = input.value.split("\n");
  const start = lines.slice(0, number - 1).reduce((sum, line) => sum + line.length + 1, 0);
  input.setSelectionRange(start, start + lines[number - 1].length);
  input.focus();
}

input.addEventListener("input", () => {
  inTab.set(name, { text: input.value });
  clear();
});
input.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
});
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  await mark("where");
  byId("marked").focus();
});
byId("write-up-hint").addEventListener("click", async ({ target }) => {
  await mark(target.value);
  byId("statements").querySelector("[data-verdict=wrong]")?.scrollIntoView({ block: "center" });
});
