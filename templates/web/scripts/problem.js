// The form that states the problem. Its fields are text by name, such as "given.covariance".

import { lang } from "./channel.js";
import { byId, fromTemplate, made, show } from "./view.js";

export const form = byId("problem");
export const example = Object.fromEntries(new URLSearchParams(form.dataset.example));

export const FOR_FILES = ["sheet", "hidden", "encoding"]; // an upload has used these
const controls = [...form.querySelectorAll("[name]")];
const LAYOUT = ["samples", "header", "skip_rows", "keep_rows", "decimal"];
const ROLES = ["label_column", "columns"];

// Fields that came with the data, and that the user has not set. They go when the data does.
const inherited = new Set();
let dataBefore = "";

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
    if (textOf(control) && ![...ROLES, "title"].includes(control.name)) unfold(control);
  }
  const isExample = Object.entries(example).every(([name, text]) => values[name] === text);
  inherited.clear();
  for (const name of [...LAYOUT, ...(isExample ? ["components"] : [])]) inherited.add(name);
  dataBefore = byId("data").value;
  showOptionsOfMethod();
}

/** Take note of an edit. Data is new, and not mended, if less than half of the old text is left. */
export function edited({ name, value }) {
  inherited.delete(name);
  if (name === "data") {
    const [old, now] = [[...dataBefore], [...value]];
    const shared = (one, other) => [...one, null].findIndex((sign, at) => sign !== other[at]);
    const kept = shared(old, now) + shared(old.toReversed(), now.toReversed());
    if (2 * kept < old.length) forgetOldData({ isFile: false });
    dataBefore = value;
  }
  showOptionsOfMethod();
}

export function forgetOldData({ isFile }) {
  for (const name of [...inherited, ...(isFile ? [...LAYOUT, ...ROLES] : [])]) byId(name).value = "";
  inherited.clear();
}

/** Set fields as if the user had. */
export function enter(values, { isFinal = true } = {}) {
  dataBefore = values.data ?? dataBefore; // It is mended, however much of its text changes.
  for (const [name, text] of Object.entries(values)) {
    byId(name).value = text;
    byId(name).dispatchEvent(new Event("input", { bubbles: true }));
  }
  if (isFinal) form.dispatchEvent(new Event("change"));
}

/** A choice that is not on the list joins it, for the engine to read or refuse. */
export function select(control, text) {
  control.value = text ? text.toLowerCase() : control.options[0].value;
  if (control.selectedIndex === -1) control.add(new Option(text, text.toLowerCase(), false, true));
}

export function showOptionsOfMethod() {
  for (const part of form.querySelectorAll("[data-methods]")) {
    part.hidden = !part.dataset.methods.split(" ").includes(byId("method").value);
  }
}

/** The problem, as the engine takes it. */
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

export function showPreview({ html = "", readings = [] }) {
  show(byId("preview"), html);
  byId("layout").hidden = readings.length === 0;
  byId("readings").replaceChildren(...readings.map(readingButton));
}

function readingButton({ samples, text }) {
  const onclick = () => {
    byId("samples").focus();
    enter({ samples });
  };
  return made("button", { type: "button", textContent: text, onclick });
}

/** Offer a role for each column of a table. */
export function showColumns(columns) {
  const list = byId("roles");
  const focused = [...list.querySelectorAll("select")].indexOf(document.activeElement);
  const rows = columns.map((column) => {
    const row = fromTemplate("role");
    row.firstElementChild.textContent = column.name;
    row.lastElementChild.value = column.role;
    row.addEventListener("change", ({ target }) => giveRole(columns, column, target.value));
    return row;
  });
  list.replaceChildren(...rows);
  list.parentElement.hidden = rows.length === 0;
  rows[focused]?.lastElementChild.focus();
}

function giveRole(columns, column, role) {
  for (const other of columns) if (role === "class" && other.role === role) other.role = "unused";
  column.role = role;
  const named = (wanted) => columns.filter((c) => c.role === wanted).map((c) => c.reference);
  const isUsual = columns.every((c) => c.role === "class" || c.has_values === (c.role === "feature"));
  enter({
    label_column: named("class")[0] ?? "",
    columns: isUsual ? "" : named("feature").join(", "),
    ...(role === "class" && { labels: "", samples: "rows" }),
  });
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
  if (!message) return;
  unfold(note);
  // The cure may be a field that is folded away.
  for (const label of form.querySelectorAll("details label")) {
    if (["“", "「"].some((mark) => message.includes(mark + label.textContent))) unfold(label);
  }
  controls.find((control) => control.name === field)?.setAttribute("aria-invalid", "true");
}

function unfold(element) {
  element.closest("details")?.setAttribute("open", "");
}
