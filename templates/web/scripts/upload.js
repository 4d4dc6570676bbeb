// A data file or a problem file, for the problem's form.

import { Channel } from "./channel.js";
import { acceptFiles, encoded } from "./files.js";
import { FOR_FILES, fields, forgetOldData, form, showRefusal } from "./problem.js";
import { byId } from "./view.js";

const channel = new Channel();
let latest; // It is read again when an option for files changes.

/** Call `onFields` with the form's new fields, and any language, whenever a file has been read. */
export function acceptUploads(onFields) {
  const take = (file) =>
    channel.run(
      async (post) => {
        const { sheet, hidden, encoding } = file === latest ? fields() : {};
        latest = file;
        const answer = await post("upload", { ...(await encoded(file)), sheet, hidden, encoding });
        // A problem file stands alone. A table keeps the options, but not the old data's layout.
        if (answer.fields) latest = undefined;
        else forgetOldData({ isFile: true });
        onFields(answer.fields ?? { ...fields(), ...answer.problem, sheet, hidden, encoding }, answer.lang);
        byId("data-notes").textContent = answer.notes.join(" ");
      },
      ({ message }) => {
        showRefusal({ field: "data", message });
        byId("data-error").scrollIntoView({ block: "nearest" });
      },
    );

  acceptFiles(document.body, (file) => form.hasAttribute("hidden") || take(file));
  for (const name of FOR_FILES) byId(name).addEventListener("change", () => latest && take(latest));
  byId("data").addEventListener("input", () => {
    channel.cancel();
    latest = undefined;
    byId("data-notes").textContent = "";
  });
}
