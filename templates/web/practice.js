// The flow "Practice": a generated problem, one step at a time.

import { recall, remember } from "./memory.js";
import { Channel, lang } from "./server.js";
import { byId, setState, showSolution, words } from "./view.js";
import { Work } from "./work.js";

const section = byId("practice");
const solution = section.querySelector(".solution");
const channel = new Channel();
const work = new Work(section, { onSubmit: checkStep, onInput: labelNext });

let problem, name, position;

export const freshSeed = () => String(Math.floor(Math.random() * 1e6));

export function open(method, seed) {
  setState(section, "busy");
  byId("drill-error").textContent = "";
  channel.run(
    async (post) => {
      const generated = await post("practice", { method, seed: Number(seed), lang });
      await work.open(post, generated.problem, `${method} ${seed}`);
      [problem, name] = [generated.problem, `${method} ${seed} position`];
      position = recall(name) ?? 0;
      showPosition();
      const done = work.boxes.slice(0, position);
      if (done.some((box) => box.isWritten)) work.check(done, "where");
      if (isFinished()) await solve(post);
      setState(section, "ready");
    },
    ({ message }) => {
      setState(section, "waiting");
      byId("drill-error").textContent = message;
    },
  );
}

const isFinished = () => position >= work.boxes.length;

function showPosition() {
  work.boxes.forEach((box, index) => {
    box.element.hidden = index > position;
    box.input.readOnly = index < position;
  });
  solution.hidden = true;
  byId("turn").hidden = isFinished();
  byId("progress").textContent = `${position + 1} / ${work.boxes.length}`;
  labelNext();
}

function labelNext() {
  const isLast = position === work.boxes.length - 1;
  const isAnswered = work.boxes[position]?.isWritten;
  byId("next").textContent = isLast ? words.finish : isAnswered ? words.next : words.skip;
}

function checkStep() {
  const box = work.boxes[position];
  if (!box?.isWritten) return work.say(words.empty);
  work.check([box], "where", ({ findings }) => {
    const own = findings.filter(({ key }) => key === box.key);
    byId("announcement").textContent = [box.title, ...own.map(({ label }) => label)].join(" ");
  });
}

async function solve(post) {
  showSolution(solution, await post("derivation", { problem: { ...problem, figures: true } }));
  solution.hidden = false;
}

function advance() {
  work.say("");
  if (work.boxes[position].isWritten) checkStep();
  remember(name, ++position);
  showPosition();
  if (!isFinished()) return work.boxes[position].input.focus();
  channel.run(
    (post) => solve(post).then(() => solution.focus()),
    ({ message }) => work.say(message),
  );
}

byId("next").addEventListener("click", advance);
