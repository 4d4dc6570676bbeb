// Ties the address, the problem's form and the three flows together.

import * as check from "./check.js";
import { readAddress, writeAddress } from "./memory.js";
import * as practice from "./practice.js";
import * as stated from "./problem.js";
import { Channel } from "./server.js";
import * as solve from "./solve.js";
import { acceptFiles } from "./upload.js";
import { afterPause, byId, setState } from "./view.js";

const ON_OWN_PROBLEM = { solve, check };

const channel = new Channel();
const refreshSoon = afterPause(refresh);
let flow, seed;
let isMidEdit = false; // The keystrokes of one edit share an entry of the history.

function restore() {
  const fields = readAddress();
  stated.fill(fields.method || fields.data ? fields : stated.example);
  stated.select(byId("topic"), fields.topic);
  seed = fields.seed;
  enter(["check", "practice"].includes(fields.flow) ? fields.flow : "solve", { isNewEntry: false });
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
  byId("unshared").hidden = writeAddress({ flow, ...stated.fields(), ...drill }, { isNewEntry });
  for (const link of byId("languages").children) link.hash = location.hash;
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
  let preview = {};
  await channel.run(
    async (post) => {
      preview = await post("preview", { problem });
      stated.clearRefusal();
      stated.showPreview(preview);
      if (preview.readings?.length) return setState(section, "waiting");
      await open(post, problem);
      setState(section, "ready");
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
  // The old answer to which way the samples run says nothing about new data.
  if (target.name === "data") byId("samples").value = "";
  stated.showOptionsOfMethod();
  record({ isNewEntry: !isMidEdit });
  isMidEdit = true;
  outdate();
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

acceptFiles((fields) => {
  stated.fill(fields);
  enter(flow, { isNewEntry: true });
});

for (const type of ["change", "submit"]) {
  byId("drill").addEventListener(type, (event) => {
    event.preventDefault();
    seed = practice.freshSeed();
    enter("practice", { isNewEntry: true });
  });
}

for (const link of byId("flows").children) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    enter(link.dataset.flow, { isNewEntry: true });
  });
}

addEventListener("popstate", restore);
restore();
