// A question with a box for each step. "Check my work" and "Practice" each have one.

import { Box } from "./box.js";
import { Channel } from "./channel.js";
import { inTab } from "./memory.js";
import { show } from "./view.js";

export class Work {
  boxes = [];
  #checker = new Channel();
  #section;
  #form;
  #listeners;
  #problem;
  #name;
  #steps;
  #answers; // each box's state
  #earlier; // those of the last problem that had any
  #hints; // for each box that is to have a verdict, how much it tells

  constructor(section, listeners) {
    [this.#section, this.#listeners] = [section, listeners];
    this.#form = section.querySelector(".work");
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      listeners.onSubmit();
    });
    this.#form.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      listeners.onSubmit();
    });
  }

  /** Set out the steps of a problem, with the work done on it before. Return the problem's code. */
  async open(post, problem) {
    const { code, question, steps } = await post("steps", { problem });
    this.#checker.cancel();
    for (const box of this.boxes) box.close();
    if (this.#isBegun) this.#earlier = this.#answers;
    [this.#problem, this.#name] = [problem, `${this.#section.id} ${code}`];
    ({ answers: this.#answers = {}, hints: this.#hints = {} } = inTab.get(this.#name) ?? {});
    this.#steps = steps;
    this.#setOut();
    show(this.#section.querySelector(".question"), question);
    this.say("");
    if (Object.keys(this.#hints).length) this.check([]);
    return code;
  }

  /** Check all that is written. These boxes get a verdict, as do those that had one. */
  check(boxes, hint) {
    for (const { key } of boxes) this.#hints[key] = hint ?? this.#hints[key] ?? "where";
    this.#save();
    return this.#checker.run(
      async (post) => {
        const written = this.boxes.filter((box) => box.isWritten);
        const answers = Object.fromEntries(written.map((box) => [box.key, box.answer.text]));
        const request = { problem: this.#problem, answers, hint: "where", hints: this.#hints };
        const { findings } = await post("check", request);
        // Those that have been edited meanwhile have lost their hints.
        const isJudged = ({ key }) => key in this.#hints;
        for (const box of this.boxes.filter(isJudged)) box.judge(findings, this.#hints[box.key]);
        this.#listeners.onVerdicts({ isAsked: !hint && boxes.length > 0 && boxes.every(isJudged) });
      },
      ({ message }) => this.say(message),
    );
  }

  /** Whether an earlier problem has answers, and this one none. */
  get canInherit() {
    return Boolean(this.#earlier) && !this.#isBegun;
  }

  inherit() {
    this.#answers = { ...this.#earlier };
    this.#save();
    this.#setOut();
  }

  erase() {
    inTab.set(this.#name, null);
  }

  say(text) {
    this.#form.querySelector(".outcome").textContent = text;
  }

  get #isBegun() {
    return this.boxes.some((box) => box.isWritten);
  }

  #setOut() {
    this.boxes = this.#steps.map((step, index) => this.#boxFor(step, index));
    this.#form.querySelector(".boxes").replaceChildren(...this.boxes.map((box) => box.element));
  }

  #boxFor(step, index) {
    const box = new Box(step, {
      id: `${this.#section.id}-${step.key}`,
      number: index + 1,
      problem: this.#problem,
      saved: this.#answers[step.key],
      onInput: () => {
        this.#answers[step.key] = box.answer.state;
        // A step's verdict rests on the steps before it.
        for (const later of this.boxes.slice(index)) {
          delete this.#hints[later.key];
          later.judge([]);
        }
        this.#save();
        this.say("");
        this.#listeners.onInput?.();
      },
      onHint: (hint) => this.check([box], hint),
    });
    return box;
  }

  #save() {
    inTab.set(this.#name, { answers: this.#answers, hints: this.#hints });
  }
}
