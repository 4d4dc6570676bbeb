// The flow "Check my work": step by step, or as a whole write-up.

import { inTab } from "./memory.js";
import { byId, fit, words } from "./view.js";
import { Work } from "./work.js";
import * as writeUp from "./write-up.js";

export const section = byId("check");

const work = new Work(section, { onSubmit: checkAll, onInput: offerAnswers, onVerdicts: sumUp });
const written = () => work.boxes.filter((box) => box.isWritten);

export async function open(post, problem) {
  writeUp.open(problem, await work.open(post, problem));
  offerAnswers();
}

function offerAnswers() {
  byId("inherit").hidden = !work.canInherit;
}

function checkAll() {
  if (written().length) work.check(written());
  else work.say(words.empty);
}

function sumUp({ isAsked }) {
  const boxes = written();
  if (!boxes.length || boxes.some((box) => !box.findings.length)) return;
  const wrong = boxes.find((box) => box.has("wrong"));
  work.say(wrong ? `${words.firstError} ${wrong.title}` : outcomeWithoutError(boxes));
  const first = wrong ?? boxes.find((box) => !box.isFine);
  if (!isAsked || !first) return;
  first.answer.focus({ preventScroll: true });
  first.element.scrollIntoView({ block: "center" });
}

function outcomeWithoutError(boxes) {
  const unjudged = boxes.filter((box) => box.has("unreadable") || box.has("unchecked"));
  if (unjudged.length === boxes.length) return words.nothingJudged;
  if (unjudged.length) return words.notJudged;
  return boxes.some((box) => box.has("incomplete")) ? words.incomplete : words.noError;
}

function showWay(way) {
  inTab.set("way", way);
  for (const button of byId("ways").children) button.ariaPressed = String(button.value === way);
  for (const part of section.querySelectorAll("[data-way]")) part.hidden = part.dataset.way !== way;
  fit(section);
}

for (const button of byId("ways").children) {
  button.addEventListener("click", () => showWay(button.value));
}
byId("inherit").addEventListener("click", () => {
  work.inherit();
  offerAnswers();
  work.boxes[0].answer.focus();
});
writeUp.acceptDocuments(section, () => showWay("write-up"));
showWay(inTab.get("way") ?? "steps");
