// The box for one step: what is typed, how it is read, and its verdicts.

import { Channel } from "./server.js";
import { afterPause, fromTemplate, show, words } from "./view.js";

const NEXT_HINT = { where: "why", why: "value" };

export class Box {
  element = fromTemplate("box");
  input = this.#part("textarea");
  #reader = new Channel();
  #readSoon = afterPause(() => this.#read());
  #problem;

  constructor(step, { id, number, problem, text, onInput, onHint }) {
    this.key = this.element.dataset.key = step.key;
    this.#problem = problem;
    this.#part(".number").textContent = `${number}.`;
    this.#part("label").htmlFor = this.input.id = id;
    show(this.#part("label"), step.title);
    show(this.#part(".prompt"), step.prompt);
    const notes = ["prompt", "error", "reading", "findings"].map(
      (name) => (this.#part(`.${name}`).id = `${id}-${name}`),
    );
    this.input.setAttribute("aria-describedby", notes.join(" "));
    this.input.placeholder = step.example && `${this.input.dataset.example} ${step.example}`;
    this.input.value = text;
    this.input.addEventListener("input", () => {
      this.#reader.cancel();
      this.#readSoon();
      onInput();
    });
    this.input.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) this.input.form.requestSubmit();
    });
    this.#part(".hint").addEventListener("click", ({ target }) => onHint(target.value));
    this.#read();
  }

  get title() {
    return this.#part("label").textContent;
  }

  get isWritten() {
    return this.input.value.trim() !== "";
  }

  /** Show this step's share of the findings, and offer the hint that comes after `hint`. */
  judge(findings, hint) {
    const own = findings.filter(({ key }) => key === this.key);
    const told = this.#part(".findings");
    const before = told.textContent;
    told.replaceChildren(...own.map(findingElement));
    if (hint === "why" && told.textContent === before) told.append(fromTemplate("no-cause"));
    const offer = own.some(({ verdict }) => verdict === "wrong") && NEXT_HINT[hint];
    const button = this.#part(".hint");
    if (document.activeElement === button) told.focus();
    Object.assign(button, { hidden: !offer, value: offer, textContent: words[offer] });
  }

  #read() {
    if (!this.isWritten) return this.#showReading("", "");
    const request = { problem: this.#problem, key: this.key, text: this.input.value };
    this.#reader.run(
      async (post) => this.#showReading((await post("read", request)).html, ""),
      ({ message }) => this.#showReading("", message),
    );
  }

  #showReading(html, refusal) {
    show(this.#part(".reading"), html);
    this.#part(".error").textContent = refusal;
    this.input.ariaInvalid = String(refusal !== "");
  }

  #part(selector) {
    return this.element.querySelector(selector);
  }
}

function findingElement({ verdict, label, html }) {
  const element = fromTemplate("finding");
  element.dataset.verdict = verdict;
  element.firstElementChild.textContent = label;
  show(element.lastElementChild, html);
  return element;
}
