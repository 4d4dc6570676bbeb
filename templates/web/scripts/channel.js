// Requests to the engine, and the notice that shows while one is slow or has gone unanswered.

import { send } from "./transport.js";
import { byId, words } from "./view.js";

const SLOW = 4000;

export const lang = document.documentElement.lang;

export class Refusal extends Error {
  constructor({ error, field = null }) {
    super(error);
    this.field = field;
  }
}

class Unanswered extends Refusal {
  constructor(cause) {
    super({ error: "" });
    this.cause = cause;
  }
}

const slow = new Set();
const unanswered = new Map(); // each channel's reason, and how to try again

/** A line of work in which only the newest task counts. */
export class Channel {
  #controller = new AbortController();

  cancel(reason) {
    this.#controller.abort(reason);
    slow.delete(this);
    unanswered.delete(this);
    showNotice();
  }

  /** Run `task(post)` in place of the one before. Once replaced, it gets no further answer. */
  async run(task, onRefusal) {
    this.cancel();
    const { signal } = (this.#controller = new AbortController());
    const timer = setInterval(() => {
      if (signal.aborted || document.body.dataset.engine === "loading") return;
      slow.add(this);
      showNotice();
    }, SLOW);
    try {
      await task((endpoint, request) => post(endpoint, request, signal));
    } catch (error) {
      if (signal.aborted && !(signal.reason instanceof Unanswered)) return;
      if (!(error instanceof Refusal)) throw error;
      if (error instanceof Unanswered) {
        unanswered.set(this, { text: error.cause, retry: () => this.run(task, onRefusal) });
      }
      onRefusal(error);
    } finally {
      clearInterval(timer);
      if (signal === this.#controller.signal) slow.delete(this);
      showNotice();
    }
  }
}

async function post(endpoint, request, signal) {
  const answer = await send(endpoint, request, signal).catch(() => null);
  signal.throwIfAborted();
  if (!answer) throw new Unanswered(words.unreachable);
  if (answer.error) throw new Refusal(answer);
  return answer;
}

function showNotice() {
  const [first] = unanswered.values();
  const text = first?.text ?? (slow.size ? words.slow : "");
  if (byId("notice-text").textContent !== text) byId("notice-text").textContent = text;
  byId("notice").hidden = !text;
  byId("retry").hidden = !first;
  byId("stop").hidden = !slow.size;
}

byId("retry").addEventListener("click", () => {
  for (const { retry } of [...unanswered.values()]) retry();
});
byId("stop").addEventListener("click", () => {
  for (const channel of [...slow]) channel.cancel(new Unanswered(words.stopped));
});
