// A question with a box for each step. "Check my work" and "Practice" each have one.

import { Box } from "./box.js";
import { recall, remember } from "./memory.js";
import { Channel } from "./server.js";
import { show } from "./view.js";

export class Work {
  boxes = [];
  #checker = new Channel();
  #section;
  #problem;

  constructor(section, { onSubmit, onInput = () => {} }) {
    this.#section = section;
    this.onInput = onInput;
    this.outcome = section.querySelector(".outcome");
    section.querySelector(".work").addEventListener("submit", (event) => {
      event.preventDefault();
      onSubmit();
    });
  }

  /** Set out the steps of a problem, with whatever was typed before under the same `name`. */
  async open(post, problem, name) {
    const { question, steps } = await post("steps", { problem });
    const typed = recall(name) ?? {};
    this.#forgetVerdicts(0);
    this.#problem = problem;
    this.boxes = steps.map((step, index) => {
      const box = new Box(step, {
        id: `${this.#section.id}-${step.key}`,
        number: index + 1,
        problem,
        text: typed[step.key] ?? "",
        onInput: () => {
          remember(name, Object.assign(typed, { [step.key]: box.input.value }));
          this.#forgetVerdicts(index);
          this.onInput();
        },
        onHint: (hint) => this.check([box], hint),
      });
      return box;
    });
    show(this.#section.querySelector(".question"), question);
    this.#section.querySelector(".boxes").replaceChildren(...this.boxes.map((box) => box.element));
  }

  /** Check all that is written, and show the verdicts of the `judged` boxes. */
  check(judged, hint, onReport = () => {}) {
    const written = this.boxes.filter((box) => box.isWritten);
    const answers = Object.fromEntries(written.map((box) => [box.key, box.input.value]));
    return this.#checker.run(
      async (post) => {
        const report = await post("check", { problem: this.#problem, answers, hint });
        for (const box of judged) box.judge(report.findings, hint);
        onReport(report);
      },
      ({ message }) => this.say(message),
    );
  }

  say(text) {
    this.outcome.textContent = text;
  }

  /** A step's verdict rests on the steps before it. */
  #forgetVerdicts(firstIndex) {
    this.#checker.cancel();
    for (const box of this.boxes.slice(firstIndex)) box.judge([]);
    this.say("");
  }
}
