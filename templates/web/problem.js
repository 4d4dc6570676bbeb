// The form that states the problem. Its fields are text by name, such as "given.covariance".

import { lang } from "./server.js";
import { byId, show } from "./view.js";

export const form = byId("problem");
export const example = Object.fromEntries(new URLSearchParams(form.dataset.example));

const FOR_FILES = ["sheet", "hidden", "encoding"]; // an upload has used these
const controls = [...form.querySelectorAll("[name]")];

/** What differs from a blank form, even where the present method has no use for it. */
export function fields() {
  return Object.fromEntries(controls.map((c) => [c.name, textOf(c)]).filter(([, text]) => text));
}

function textOf(control) {
  if (control.type === "checkbox") {
    return control.checked === control.defaultChecked ? "" : String(control.checked);
  }
  const isDefault = control.selectedIndex === 0 && control.name !== "method";
  return isDefault || !control.value.trim() ? "" : control.value;
}

export function fill(values) {
  for (const control of controls) {
    const text = values[control.name] ?? "";
    if (control.options) select(control, text);
    else if (control.type !== "checkbox") control.value = text;
    else control.checked = text ? /^(true|yes|1)$/i.test(text) : control.defaultChecked;
    if (textOf(control)) unfold(control);
  }
  showOptionsOfMethod();
}

/** A choice that is not on the list joins it, for the server to read or refuse. */
export function select(control, text) {
  control.value = text ? text.toLowerCase() : control.options[0].value;
  if (control.selectedIndex === -1) control.add(new Option(text, text.toLowerCase(), false, true));
}

export function showOptionsOfMethod() {
  for (const part of form.querySelectorAll("[data-methods]")) {
    part.hidden = !part.dataset.methods.split(" ").includes(byId("method").value);
  }
}

/** The problem, as the server takes it. */
export function problem() {
  const stated = { lang, figures: byId("figures").checked };
  for (const [name, text] of Object.entries(fields())) {
    if (byId(name).closest(".field").hidden || FOR_FILES.includes(name)) continue;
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
  Object.assign(button, { type: "button", textContent: text });
  button.addEventListener("click", () => {
    byId("samples").value = samples;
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
