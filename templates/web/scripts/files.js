// Files that are chosen or dropped.

import { Refusal, lang } from "./channel.js";
import { words } from "./view.js";

/** Call `onFile` for a file that is chosen with the zone's button, or dropped on the zone. */
export function acceptFiles(zone, onFile) {
  const input = zone.querySelector("[type=file]");
  zone.querySelector(".choose").addEventListener("click", () => input.click());
  input.addEventListener("change", () => {
    if (input.files.length) onFile(input.files[0]);
    input.value = "";
  });
  for (const type of ["dragover", "dragleave", "drop"]) {
    zone.addEventListener(type, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      zone.classList.toggle("dropping", type === "dragover");
      if (type === "drop") onFile(event.dataTransfer.files[0]);
    });
  }
}

/** The file, as a request has it. */
export function encoded(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, base64: reader.result.split(",")[1] ?? "", lang });
    reader.onerror = () => reject(new Refusal({ error: words.unreadable }));
    reader.readAsDataURL(file);
  });
}
