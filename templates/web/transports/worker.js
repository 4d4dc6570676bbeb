// Carries requests to the engine in a worker, one at a time. Nothing leaves the browser.

// Python cannot be interrupted, so a job that nobody awaits ends the engine once it is this old.
const PATIENCE = 4000;

const { lang } = document.documentElement;
const examples = fetch(`assets/example.${lang}.json`)
  .then((response) => response.json())
  .catch(() => []);
const waiting = [];
let engine, running, deadline;

/** Return the answer, as an object or a File. Throw if there is none. */
export async function send(endpoint, request, signal) {
  const asked = canonical([endpoint, request]);
  const known = (await examples).find((each) => canonical([each.endpoint, each.request]) === asked);
  if (known) return known.answer;
  return new Promise((resolve, reject) => {
    const job = { endpoint, body: JSON.stringify(request), signal, resolve, reject };
    signal.addEventListener("abort", () => {
      reject(signal.reason);
      if (job === running?.job) watch();
    });
    waiting.push(job);
    advance();
  });
}

function canonical(value) {
  const sorted = (_, part) =>
    part?.constructor === Object ? Object.fromEntries(Object.entries(part).sort()) : part;
  return JSON.stringify(value, sorted);
}

function advance() {
  engine ??= start();
  while (waiting[0]?.signal.aborted) waiting.shift();
  if (running || !waiting.length || document.body.dataset.engine !== "ready") return;
  running = { job: waiting.shift() };
  engine.postMessage({ endpoint: running.job.endpoint, body: running.job.body, lang });
}

function start() {
  document.body.dataset.engine = "loading";
  const worker = new Worker("assets/engine.js", { type: "module" });
  worker.onerror = fail;
  worker.onmessage = ({ data: { state, content, fileName } }) => {
    if (state === "failed") return fail();
    if (running) running.since = state === "working" ? performance.now() : undefined;
    if (state === "answered") {
      const text = () => new TextDecoder().decode(content);
      running.job.resolve(fileName ? new File([content], fileName) : JSON.parse(text()));
      running = undefined;
    }
    document.body.dataset.engine = state === "loading" ? "loading" : "ready";
    if (state === "ready") navigator.serviceWorker?.register("offline.js").catch(() => {});
    watch();
    advance();
  };
  return worker;
}

function watch() {
  clearTimeout(deadline);
  if (!running?.since || !running.job.signal.aborted) return;
  const restart = () => {
    stop();
    advance();
  };
  deadline = setTimeout(restart, running.since + PATIENCE - performance.now());
}

function stop() {
  clearTimeout(deadline);
  engine?.terminate();
  engine = running = undefined;
}

function fail() {
  const jobs = [running?.job, ...waiting.splice(0)];
  stop();
  document.body.dataset.engine = "failed";
  for (const job of jobs) job?.reject(new Error("The engine has failed."));
}

advance();
