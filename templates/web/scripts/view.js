// Small helpers for the document. All prose comes from the page, in its language.

const SMALLEST = 0.65; // the share of its size that a formula keeps

export const words = JSON.parse(document.body.dataset.words);

export const byId = (id) => document.getElementById(id);

export const fromTemplate = (id) => byId(id).content.firstElementChild.cloneNode(true);

/** Put values in the places of a text such as "{count} steps". */
export const filled = (text, values) => text.replace(/{(\w+)}/g, (_, name) => values[name]);

export function made(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** Show HTML from the engine, which has escaped the user's text in it. */
export async function show(element, html) {
  element.innerHTML = html;
  await document.fonts.ready;
  fit(element);
}

/** Shrink a formula that cannot wrap. If it still scrolls, put it within the keyboard's reach. */
export function fit(element) {
  const parts = [...element.querySelectorAll(".display, .table, p, ul")];
  const contentOf = (part) => (part.matches(".display") ? part.firstElementChild : null);
  for (const part of parts) contentOf(part)?.style.removeProperty("font-size");
  const shares = parts.map((part) => part.clientWidth / part.scrollWidth);
  parts.forEach((part, index) => {
    if (!(shares[index] < 1)) return;
    const size = Math.max(0.97 * shares[index], SMALLEST);
    contentOf(part)?.style.setProperty("font-size", `${size}em`);
    part.tabIndex = 0;
  });
}

export function showSolution(element, { html, figures }) {
  show(element.querySelector(".derivation"), html);
  show(element.querySelector(".figures"), figures.join(""));
}

/** Make the button ask for the hint that comes after this one, or hide it if there is none. */
export function offerHint(button, hint) {
  const next = { where: "why", why: "value" }[hint];
  Object.assign(button, { hidden: !next, value: next, textContent: words[next] });
}

/** A flow is "waiting" for a complete problem, "busy" with a newer one than it shows, or "ready". */
export function setState(section, state) {
  section.dataset.state = state;
  section.querySelector(".result").inert = state !== "ready";
}

/** Call `action` once the typing pauses. */
export function afterPause(action) {
  let timer;
  const schedule = () => {
    clearTimeout(timer);
    timer = setTimeout(action, 300);
  };
  schedule.cancel = () => clearTimeout(timer);
  return schedule;
}
