// Requests to the server.

import { words } from "./view.js";

export const lang = document.documentElement.lang;

export class Refusal extends Error {
  constructor({ error, field = null }) {
    super(error);
    this.field = field;
  }
}

/** A line of work in which only the newest task counts. */
export class Channel {
  #controller = new AbortController();

  cancel() {
    this.#controller.abort();
  }

  /** Run `task(post)` in place of the one before. Once replaced, it gets no further answer. */
  async run(task, onRefusal) {
    this.cancel();
    const { signal } = (this.#controller = new AbortController());
    try {
      await task((name, request) => post(name, request, signal));
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof Refusal)) throw error;
      onRefusal(error);
    }
  }
}

async function post(name, request, signal) {
  const answer = await fetch(`api/${name}`, {
    method: "POST",
    // Browsers log each 4xx status as an error, and half-typed input is no error of the page.
    headers: { "Content-Type": "application/json", "X-Stepwise-Refusal": "body" },
    body: JSON.stringify(request),
    signal,
  })
    .then(contentOf)
    .catch(() => ({ error: words.unreachable }));
  signal.throwIfAborted();
  if (answer.error) throw new Refusal(answer);
  return answer;
}

async function contentOf(response) {
  const disposition = response.headers.get("Content-Disposition");
  if (!disposition) return response.json();
  return new File([await response.blob()], disposition.match(/filename="?([^";]+)/)[1]);
}
