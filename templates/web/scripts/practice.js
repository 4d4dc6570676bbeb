// The flow "Practice": a generated problem, one step at a time, and then a score.

import { Channel, lang } from "./channel.js";
import { addToHistory, lastMistake, showHistory } from "./history.js";
import { inTab } from "./memory.js";
import { byId, filled, fit, made, setState, showSolution, words } from "./view.js";
import { Work } from "./work.js";

const section = byId("practice");
const solution = section.querySelector(".solution");
const [opener, solver, coach] = [new Channel(), new Channel(), new Channel()];
const work = new Work(section, { onSubmit: checkStep, onInput: showButtons, onVerdicts: record });

let drill; // the method, the seed and the problem
// `tries` has the first try at each step, and `helps` how much help it has had.
let progress;

export const freshSeed = () => String(Math.floor(Math.random() * 1e6));

export function open(method, seed) {
  setState(section, "busy");
  byId("drill-error").textContent = "";
  showHistory();
  for (const channel of [solver, coach]) channel.cancel();
  return opener.run(
    async (post) => {
      const { problem } = await post("practice", { method, seed: Number(seed), lang });
      await work.open(post, problem);
      drill = { method, seed, problem };
      progress = inTab.get(`${method} ${seed}`) ?? { position: 0, tries: {}, helps: {} };
      setState(section, "ready");
      showPosition();
      if (progress.score) showSolutionAndScore();
      fit(section);
    },
    (refusal) => {
      setState(section, "waiting");
      refuse(refusal);
    },
  );
}

/** Call `choose(method, seed)` whenever another problem is wanted. */
export function onChoice(choose) {
  for (const type of ["change", "submit"]) {
    byId("drill").addEventListener(type, (event) => {
      event.preventDefault();
      choose(byId("topic").value, freshSeed());
    });
  }
  byId("another").addEventListener("click", () => {
    choose(drill.method, freshSeed());
    section.focus();
  });
  byId("remedy").addEventListener("click", () => {
    const { method, code, key } = lastMistake();
    const request = { method, code, key, seed: freshSeed() };
    opener.run(async (post) => choose(method, (await post("remedy", request)).seed), refuse);
  });
}

const refuse = ({ message }) => (byId("drill-error").textContent = message);
const save = () => inTab.set(`${drill.method} ${drill.seed}`, progress);
const current = () => work.boxes[progress.position];
const isLast = () => progress.position === work.boxes.length - 1;
const answered = () => work.boxes.filter((box) => !box.element.hidden && box.isWritten);

function showPosition() {
  work.boxes.forEach((box, index) => (box.element.hidden = index > progress.position));
  byId("ending").hidden = solution.hidden = true;
  byId("progress").textContent = `${progress.position + 1} / ${work.boxes.length}`;
  showButtons();
}

function showButtons() {
  const { key, isWritten } = current();
  const helps = progress.helps[key] ?? 0;
  byId("next").textContent = isLast() ? words.finish : isWritten ? words.next : words.skip;
  byId("next").hidden = Boolean(progress.score);
  byId("back").hidden = Boolean(progress.score) || progress.position === 0;
  byId("help").textContent = helps ? words.showWorking : words.hint;
  byId("help").hidden = Boolean(progress.score) || helps > 1;
}

/** Enter, pressed again in a right answer, goes on. */
function checkStep() {
  const box = current();
  if (box.isFine && box.element.contains(document.activeElement) && !progress.score) advance();
  else if (answered().length) work.check(answered());
  else work.say(words.empty);
}

/** Only an answer that is whole and readable counts as a try. */
function record({ isAsked }) {
  for (const box of work.boxes.filter((each) => each.isFine || each.has("wrong"))) {
    const [mistake] = box.findings.flatMap(({ mistakes }) => mistakes);
    progress.tries[box.key] ??= { isRight: box.isFine, mistake };
  }
  const labels = current().findings.map(({ label }) => label);
  if (isAsked) byId("announcement").textContent = [current().title, ...labels].join(" ");
  if (progress.isFinishing && isAsked) finish();
  progress.isFinishing = false;
  save();
}

function moveTo(position) {
  Object.assign(progress, { position, isFinishing: false });
  save();
  work.say("");
  showPosition();
  fit(section);
  current().answer.focus();
}

function advance() {
  if (answered().length) work.check(answered());
  if (!isLast()) moveTo(progress.position + 1);
  else if (answered().length) progress.isFinishing = true;
  else finish();
}

function finish() {
  const missed = work.boxes.filter(({ key }) => !progress.tries[key]?.isRight);
  const total = work.boxes.length;
  progress.score = { right: total - missed.length, total, missed: missed.map(({ key }) => key) };
  const [first] = missed.filter(({ key }) => key in progress.tries);
  const mistake = first && (progress.tries[first.key].mistake ?? { code: "", key: first.key });
  addToHistory({ method: drill.method, seed: drill.seed, ...progress.score, mistake });
  save();
  showSolutionAndScore();
  // The last verdict stands just above the score, and stays in view.
  byId("ending").focus({ preventScroll: true });
  byId("turn").scrollIntoView({ block: "center" });
}

function showSolutionAndScore() {
  const { score, tries } = progress;
  const items = work.boxes
    .filter(({ key }) => score.missed.includes(key))
    .map(({ key, title }) => {
      const attempt = tries[key];
      const cause = attempt?.mistake?.name ?? (attempt?.isShown ? words.shown : words.slip);
      return made("li", {}, filled(words.revise, { step: title, cause: attempt ? cause : words.skipped }));
    });
  byId("score").textContent = filled(words.score, score);
  byId("revise").hidden = items.length === 0;
  byId("revise").lastElementChild.replaceChildren(...items);
  byId("ending").hidden = false;
  showButtons();
  solver.run(
    async (post) => {
      const answer = await post("derivation", { problem: { ...drill.problem, figures: true } });
      solution.hidden = false;
      showSolution(solution, answer);
    },
    ({ message }) => work.say(message),
  );
}

/** First the idea of the step, which is free. Then its working, which counts as a try. */
function help() {
  const box = current();
  coach.run(
    async (post) => {
      const { idea, html } = await post("working", { problem: drill.problem, key: box.key });
      const helps = (progress.helps[box.key] = (progress.helps[box.key] ?? 0) + 1);
      if (helps > 1) progress.tries[box.key] ??= { isRight: false, isShown: true };
      box.coach(helps > 1 ? html : idea);
      save();
      showButtons();
      box.answer.focus();
    },
    ({ message }) => work.say(message),
  );
}

async function startAgain() {
  work.erase();
  inTab.set(`${drill.method} ${drill.seed}`, null);
  await open(drill.method, drill.seed);
  section.focus();
}

byId("next").addEventListener("click", advance);
byId("back").addEventListener("click", () => moveTo(progress.position - 1));
byId("help").addEventListener("click", help);
byId("again").addEventListener("click", startAgain);
