// Small helpers for the document. All prose comes from the page, in its language.

export const words = JSON.parse(document.body.dataset.words);

export const byId = (id) => document.getElementById(id);

export const fromTemplate = (id) => byId(id).content.firstElementChild.cloneNode(true);

/** Show HTML from the server, which has escaped the user's text in it. */
export async function show(element, html) {
  element.innerHTML = html;
  await document.fonts.ready;
  // A formula that scrolls must be within the keyboard's reach.
  for (const part of element.querySelectorAll(".display, .table, p, ul")) {
    if (part.scrollWidth > part.clientWidth) part.tabIndex = 0;
  }
}

export function showSolution(element, { html, figures }) {
  show(element.querySelector(".derivation"), html);
  show(element.querySelector(".figures"), figures.join(""));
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
