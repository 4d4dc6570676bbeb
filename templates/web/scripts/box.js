// The box for one step: its answer, how that is read, and its verdicts.

import { Answer } from "./answer.js";
import { Channel } from "./channel.js";
import { afterPause, fromTemplate, offerHint, show } from "./view.js";

export class Box {
  element = fromTemplate("box");
  findings = [];
  #reader = new Channel();
  #readSoon = afterPause(() => this.#read());
  #problem;
  #toldWithoutHint;

  constructor(step, { id, number, problem, saved, onInput, onHint }) {
    this.key = this.element.dataset.key = step.key;
    this.#problem = problem;
    this.#part(".number").textContent = `${number}.`;
    this.#part(".title").id = id;
    show(this.#part(".title"), step.title);
    show(this.#part(".prompt"), step.prompt);
    const notes = ["prompt", "error", "reading", "findings"].map(
      (name) => (this.#part(`.${name}`).id = `${id}-${name}`),
    );
    for (const part of [this.#part("textarea"), this.#part(".grid")]) {
      part.setAttribute("aria-labelledby", id);
      part.setAttribute("aria-describedby", notes.join(" "));
    }
    this.answer = new Answer(this.element, step, saved, () => {
      this.#reader.cancel();
      this.#readSoon();
      onInput();
    });
    this.#part(".hint").addEventListener("click", ({ target }) => onHint(target.value));
    this.#read();
  }

  get title() {
    return this.#part(".title").textContent;
  }

  get isWritten() {
    return this.answer.text.trim() !== "";
  }

  get isFine() {
    return this.findings.length > 0 && this.findings.every(isFine);
  }

  has(verdict) {
    return this.findings.some((finding) => finding.verdict === verdict);
  }

  /** Show this step's share of the findings, and offer the hint that comes after `hint`. */
  judge(findings, hint) {
    this.findings = findings.filter(({ key }) => key === this.key);
    const told = this.#part(".findings");
    told.replaceChildren(...this.findings.map(findingElement));
    if (hint === "where") this.#toldWithoutHint = told.textContent;
    if (hint === "why" && told.textContent === this.#toldWithoutHint) told.append(fromTemplate("no-cause"));
    const button = this.#part(".hint");
    if (document.activeElement === button) told.focus();
    offerHint(button, this.has("wrong") && hint);
  }

  /** Show help with the working, above the answer. */
  coach(html) {
    show(this.#part(".coaching"), html);
  }

  close() {
    this.#readSoon.cancel();
    this.#reader.cancel();
  }

  #read() {
    const { text } = this.answer;
    // A grid that is half filled in is no fault yet.
    if (!this.isWritten || text.includes("?")) return this.#showReading("", "");
    const request = { problem: this.#problem, key: this.key, text };
    this.#reader.run(
      async (post) => this.#showReading((await post("read", request)).html, ""),
      ({ message }) => this.#showReading("", message),
    );
  }

  #showReading(html, refusal) {
    show(this.#part(".reading"), html);
    this.#part(".error").textContent = refusal;
    this.answer.isInvalid = refusal !== "";
  }

  #part(selector) {
    return this.element.querySelector(selector);
  }
}

const isFine = ({ verdict }) => ["correct", "follows"].includes(verdict);

function findingElement({ verdict, label, html }) {
  const element = fromTemplate("finding");
  element.dataset.verdict = verdict;
  element.firstElementChild.textContent = label;
  show(element.lastElementChild, html);
  return element;
}
