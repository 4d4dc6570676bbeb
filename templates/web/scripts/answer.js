// Where an answer is typed: a grid in its shape, or free text.

import { filled, made, words } from "./view.js";

export class Answer {
  #text;
  #grid;
  #toggle;
  #items;
  #cells;
  #focused;

  /** `saved` is an earlier `state`. */
  constructor(box, { grid: items, example }, saved, onInput) {
    this.#items = items;
    this.#text = box.querySelector("textarea");
    this.#grid = box.querySelector(".grid");
    this.#toggle = box.querySelector(".toggle");
    this.#text.placeholder = example && `${this.#text.dataset.example} ${example}`;
    this.#grid.replaceChildren(...items.map(itemElement));
    this.#cells = [...this.#grid.querySelectorAll("input")];

    const fits = saved?.layout === this.#layout;
    this.#text.value = saved?.typed ?? "";
    this.#cells.forEach((cell, index) => (cell.value = fits ? saved.cells[index] : ""));
    if (saved && !fits) this.#text.value = saved.text;
    this.#toggle.hidden = items.length === 0;
    this.#showGrid(items.length > 0 && (!saved || (fits && saved.isGrid)));

    box.addEventListener("input", onInput);
    box.addEventListener("focusin", ({ target }) => {
      if (this.#inputs.includes(target)) this.#focused = target;
    });
    this.#toggle.addEventListener("click", () => {
      if (this.#isGrid && !this.#text.value.trim()) this.#text.value = this.text;
      this.#showGrid(!this.#isGrid);
      this.focus();
      onInput();
    });
    for (const key of box.querySelectorAll(".keys button")) {
      key.addEventListener("mousedown", (event) => event.preventDefault());
      key.addEventListener("click", () => this.#insert(key.textContent));
    }
  }

  get text() {
    if (!this.#isGrid) return this.#text.value;
    const values = this.#cells.map((cell) => cell.value.trim());
    const lines = this.#items.map((item) => itemText(item, values.splice(0, item.shape[0] * item.shape[1])));
    return lines.filter(Boolean).join("\n");
  }

  get state() {
    const [cells, typed] = [this.#cells.map((cell) => cell.value), this.#text.value];
    return { text: this.text, typed, cells, layout: this.#layout, isGrid: this.#isGrid };
  }

  focus(options) {
    this.#inputs[0].focus(options);
  }

  set isInvalid(value) {
    for (const input of this.#inputs) input.ariaInvalid = String(value);
  }

  get #isGrid() {
    return !this.#grid.hidden;
  }

  get #inputs() {
    return this.#isGrid ? this.#cells : [this.#text];
  }

  get #layout() {
    return this.#items.map(({ shape }) => shape).join(" ");
  }

  #showGrid(isGrid) {
    [this.#grid.hidden, this.#text.hidden] = [!isGrid, isGrid];
    this.#toggle.textContent = isGrid ? words.asText : words.asGrid;
  }

  #insert(sign) {
    const input = this.#inputs.includes(this.#focused) ? this.#focused : this.#inputs[0];
    input.focus();
    input.setRangeText(sign, input.selectionStart, input.selectionEnd, "end");
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

function itemElement({ html, name, shape: [rows, columns] }) {
  const cells = Array.from({ length: rows * columns }, (_, index) => {
    const place = { row: Math.floor(index / columns) + 1, column: (index % columns) + 1 };
    const ariaLabel = `${name} ${filled(words.cell, place)}`.trim();
    return made("input", { type: "text", ariaLabel, spellcheck: false, autocapitalize: "off" });
  });
  const table = made("div", { className: cells.length > 1 ? "cells bracketed" : "cells" }, ...cells);
  table.style.setProperty("--columns", columns);
  return made("div", { className: "item" }, made("span", { innerHTML: `${html} =` }), table);
}

/** An item as one would type it. What is not one number becomes "?", which the engine points out. */
function itemText({ name, shape: [, columns] }, values) {
  if (!values.some(Boolean)) return "";
  const entries = values.map((value) => {
    const entry = value.replace(/^([-−]?0),(\d+)$|^([-−]?\d+),(\d{1,2}|\d{4,})$/, "$1$3.$2$4");
    if (!entry || /[,;，；]/.test(entry)) return "?";
    return /\s/.test(entry) && values.length > 1 ? `(${entry})` : entry;
  });
  const separated = entries.map((entry, at) => (at ? (at % columns ? ", " : "; ") : "") + entry);
  return (name && `${name} = `) + (values.length > 1 ? `[${separated.join("")}]` : entries[0]);
}
