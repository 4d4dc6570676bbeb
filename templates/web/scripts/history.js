// The practice problems that have been finished in this browser.

import { lang } from "./channel.js";
import { inBrowser } from "./memory.js";
import { byId, made } from "./view.js";

const KEPT = 50;

const entries = () => inBrowser.get("history") ?? [];

/** The latest mistake, with its method, unless a later problem of that method went well. */
export function lastMistake() {
  const mastered = new Set();
  for (const { method, mistake } of entries()) {
    if (mistake && !mastered.has(method)) return { method, ...mistake };
    mastered.add(method);
  }
}

export function addToHistory(entry) {
  inBrowser.set("history", [{ ...entry, time: Date.now() }, ...entries()].slice(0, KEPT));
  showHistory();
}

export function showHistory() {
  const items = entries().map(({ method, seed, right, total, time }) => {
    const title = [...byId("topic").options].find(({ value }) => value === method)?.text ?? method;
    const href = `#${new URLSearchParams({ flow: "practice", topic: method, seed })}`;
    const day = new Date(time).toLocaleDateString(lang, { month: "short", day: "numeric" });
    return made("li", {}, made("span", {}, day), made("a", { href }, title), `${right}/${total}`);
  });
  byId("history").hidden = items.length === 0;
  byId("history").querySelector("ol").replaceChildren(...items);
  byId("remedy").hidden = !lastMistake();
}

byId("forget").addEventListener("click", () => {
  inBrowser.set("history", []);
  showHistory();
});
