// The flow "Check my work".

import { byId, words } from "./view.js";
import { Work } from "./work.js";

export const section = byId("check");

const work = new Work(section, { onSubmit: checkAll });

export const open = (post, problem) => work.open(post, problem, "check");

function checkAll() {
  if (!work.boxes.some((box) => box.isWritten)) return work.say(words.empty);
  work.check(work.boxes, "where", ({ first_error, findings }) => {
    const wrong = work.boxes.find((box) => box.key === first_error);
    const isJudged = findings.every(({ verdict }) => ["correct", "follows"].includes(verdict));
    if (!wrong) return work.say(isJudged ? words.noError : words.notJudged);
    work.say(`${words.firstError} ${wrong.title}`);
    wrong.input.focus({ preventScroll: true });
    wrong.element.scrollIntoView({ block: "center" });
  });
}
