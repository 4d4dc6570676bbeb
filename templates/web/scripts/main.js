// Ties the address, the problem's form and the three flows together.

import { Channel, lang } from "./channel.js";
import * as check from "./check.js";
import { readAddress, writeAddress } from "./memory.js";
import * as plane from "./plane.js";
import * as practice from "./practice.js";
import * as stated from "./problem.js";
import * as solve from "./solve.js";
import { acceptUploads } from "./upload.js";
import { afterPause, byId, fit, setState } from "./view.js";

const ON_OWN_PROBLEM = { solve, check };

const channel = new Channel();
const refreshSoon = afterPause(refresh);
const pageIn = (code) => byId("languages").querySelector(`[lang="${code}"]`);
let flow, seed;
let isMidEdit = false; // The keystrokes of one edit share an entry of the history.

function restore() {
  const fields = readAddress();
  byId("lost").hidden = fields !== null;
  const { flow: name, topic, method, data } = fields ?? {};
  stated.fill(method || data ? fields : fields ? stated.example : {});
  stated.select(byId("topic"), topic ?? (name === "practice" ? method : ""));
  byId("data-notes").textContent = "";
  seed = fields?.seed;
  enter(["check", "practice"].includes(name) ? name : "solve", { isNewEntry: false });
}

function enter(name, { isNewEntry }) {
  flow = name;
  isMidEdit = false;
  if (flow === "practice") seed ??= practice.freshSeed();
  for (const part of document.querySelectorAll("[data-flows]")) {
    // Not part.hidden: on the form, that is the field of this name.
    part.toggleAttribute("hidden", !part.dataset.flows.split(" ").includes(flow));
  }
  for (const link of byId("flows").children) link.ariaCurrent = String(link.dataset.flow === flow);
  record({ isNewEntry });
  refresh();
}

function record({ isNewEntry }) {
  const drill = seed && { topic: byId("topic").value, seed };
  const { pathname, search } = pageIn(lang);
  const fields = { flow, ...stated.fields(), ...drill };
  byId("unshared").hidden = writeAddress(pathname + search, fields, { isNewEntry });
  for (const link of byId("languages").children) link.hash = location.hash;
  for (const link of document.querySelectorAll("#course a")) {
    link.hash = link.hash.replace(/^#(flow=\w+&)?/, `flow=${flow}&`);
  }
}

function outdate() {
  channel.cancel();
  refreshSoon.cancel();
  byId("announcement").textContent = "";
  for (const { section } of [solve, check]) {
    if (section.dataset.state !== "waiting") setState(section, "busy");
  }
}

async function refresh() {
  outdate();
  if (flow === "practice") return practice.open(byId("topic").value, seed);
  const { section, open } = ON_OWN_PROBLEM[flow];
  const problem = stated.problem();
  const isFromCourse = document.activeElement.matches("#course a");
  let preview = {};
  await channel.run(
    async (post) => {
      stated.showColumns((await post("columns", { problem })).columns);
      preview = await post("preview", { problem });
      stated.clearRefusal();
      stated.showPreview(preview);
      if (preview.readings?.length) return setState(section, "waiting");
      await open(post, problem);
      setState(section, "ready");
      fit(section);
      if (isFromCourse) section.focus();
    },
    (refusal) => {
      stated.showPreview(preview);
      stated.showRefusal(refusal);
      setState(section, "waiting");
    },
  );
}

stated.form.addEventListener("input", ({ target }) => {
  if (!target.name) return;
  byId("lost").hidden = true;
  stated.edited(target);
  record({ isNewEntry: !isMidEdit });
  isMidEdit = true;
  outdate();
  if (!plane.isEditing) plane.outdate();
  refreshSoon();
});
stated.form.addEventListener("change", () => (isMidEdit = false));
stated.form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const { section } = ON_OWN_PROBLEM[flow];
  if (section.dataset.state !== "ready") await refresh();
  if (section.dataset.state === "ready") section.focus();
  else stated.form.querySelector("[aria-invalid], #readings button")?.focus();
});

acceptUploads((fields, itsLang) => {
  plane.outdate();
  stated.fill(fields);
  enter(flow, { isNewEntry: true });
  if (itsLang && itsLang !== lang) location.replace(pageIn(itsLang).href);
});

practice.onChoice((method, chosenSeed) => {
  byId("topic").value = method;
  seed = String(chosenSeed);
  enter("practice", { isNewEntry: true });
});

for (const link of byId("flows").children) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    enter(link.dataset.flow, { isNewEntry: true });
  });
}

addEventListener("resize", afterPause(() => fit(document.body)));
addEventListener("popstate", () => {
  plane.outdate();
  restore();
});
restore();
