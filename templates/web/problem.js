// The form that states the problem. Its fields are text by name, such as "given.covariance".

import { lang } from "./server.js";
import { byId, show } from "./view.js";

export const form = byId("problem");
export const example = Object.fromEntries(new URLSearchParams(form.dataset.example));

const controls = [...form.querySelectorAll("[name]")];
const applies = (element) => element.dataset.methods.split(" ").includes(byId("method").value);

/** What differs from a blank form, even where the present method has no use for it. */
export function fields() {
  return Object.fromEntries(controls.map((c) => [c.name, textOf(c)]).filter(([, text]) => text));
}

function textOf(control) {
  if (control.type !== "checkbox") return control.value.trim() && control.value;
  return control.checked === control.defaultChecked ? "" : String(control.checked);
}

export function fill(values) {
  for (const control of controls) {
    const text = values[control.name] ?? "";
    if (control.type === "checkbox") control.checked = text ? text === "true" : control.defaultChecked;
    else control.value = text;
    if (control.selectedIndex === -1) control.selectedIndex = 0;
    if (text) unfold(control);
  }
  showOptionsOfMethod();
}

export function showOptionsOfMethod() {
  for (const part of form.querySelectorAll("[data-methods]")) part.hidden = !applies(part);
}

/** The problem, as the server takes it. */
export function problem() {
  const stated = { lang, figures: byId("figures").checked };
  for (const [name, text] of Object.entries(fields())) {
    if (byId(name).closest(".field").hidden) continue;
    const [key, statistic] = name.split(".");
    if (statistic) stated[key] = { ...stated[key], [statistic]: text };
    else stated[key] = key === "symbols" ? symbolsIn(text) : text;
  }
  return stated;
}

function symbolsIn(text) {
  const lines = text.split("\n").filter((line) => line.trim());
  const pairs = lines.map((line) => line.split(/=(.*)/));
  return Object.fromEntries(pairs.map(([name, symbol = ""]) => [name.trim(), symbol.trim()]));
}

/** The fields of a problem that came from a file. */
export function fieldsOf({ given = {}, symbols = {}, ...others }) {
  const entries = [
    ...Object.entries(others),
    ...Object.entries(given).map(([name, value]) => [`given.${name}`, value]),
    ["symbols", Object.entries(symbols).map((pair) => pair.join(" = ")).join("\n")],
  ];
  return Object.fromEntries(entries.map(([name, value]) => [name, typed(value)]));
}

function typed(value) {
  if (!Array.isArray(value)) return String(value);
  return value.map((part) => (Array.isArray(part) ? `[${typed(part)}]` : part)).join(", ");
}

export function showPreview({ html = "", readings = [] }) {
  show(byId("preview"), html);
  byId("layout").hidden = readings.length === 0;
  byId("readings").replaceChildren(...readings.map(readingButton));
}

function readingButton({ samples, text }) {
  const button = document.createElement("button");
  const choice = byId("samples").querySelector(`[value=${samples}]`);
  Object.assign(button, { type: "button", value: samples, textContent: text, title: choice.text });
  button.addEventListener("click", () => {
    choice.selected = true;
    byId("samples").focus();
    for (const type of ["input", "change"]) {
      byId("samples").dispatchEvent(new Event(type, { bubbles: true }));
    }
  });
  return button;
}

export function clearRefusal() {
  for (const note of form.querySelectorAll(".error")) note.textContent = "";
  for (const control of controls) control.removeAttribute("aria-invalid");
}

export function showRefusal({ field, message }) {
  clearRefusal();
  const beside = byId(`${field}-error`);
  const note = beside && !beside.closest("[hidden]") ? beside : byId("problem-error");
  note.textContent = message;
  unfold(note);
  controls.find((control) => control.name === field)?.setAttribute("aria-invalid", "true");
}

function unfold(element) {
  element.closest("details")?.setAttribute("open", "");
}
