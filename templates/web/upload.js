// A data file or a problem file, chosen or dropped.

import { fields, fieldsOf, form, showRefusal } from "./problem.js";
import { Channel, Refusal, lang } from "./server.js";
import { byId, words } from "./view.js";

const channel = new Channel();

/** Call `onFields` with the form's new fields whenever a file has been read. */
export function acceptFiles(onFields) {
  const take = (file) =>
    channel.run(
      async (post) => {
        const { sheet, hidden, encoding } = fields();
        const sent = { name: file.name, base64: await base64(file), lang, sheet, hidden, encoding };
        const { problem, notes } = await post("upload", sent);
        byId("data-notes").textContent = notes.join(" ");
        // A problem file stands alone. A table keeps the options, but not the old data's layout.
        const layout = { samples: "", header: "", skip_rows: "", keep_rows: "" };
        const kept = problem.method ? {} : { ...fields(), ...layout };
        onFields({ ...kept, ...fieldsOf(problem) });
      },
      ({ message }) => showRefusal({ field: "data", message }),
    );

  byId("choose").addEventListener("click", () => byId("file").click());
  byId("file").addEventListener("change", ({ target }) => {
    if (target.files.length) take(target.files[0]);
    target.value = "";
  });
  byId("data").addEventListener("input", () => {
    channel.cancel();
    byId("data-notes").textContent = "";
  });
  for (const type of ["dragover", "dragleave", "drop"]) {
    document.addEventListener(type, (event) => {
      if (form.hasAttribute("hidden") || !event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      form.classList.toggle("dropping", type === "dragover");
      if (type === "drop") take(event.dataTransfer.files[0]);
    });
  }
}

function base64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = () => reject(new Refusal({ error: words.unreadable }));
    reader.readAsDataURL(file);
  });
}
