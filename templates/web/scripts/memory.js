// What outlives a reload or a change of language: the address, and the browser's storage.

const LONGEST_ADDRESS = 30_000;

class Store {
  #kind;

  constructor(kind) {
    this.#kind = kind;
  }

  get(key) {
    try {
      return JSON.parse(window[this.#kind].getItem(`stepwise ${key}`));
    } catch {
      return null; // The browser allows no storage.
    }
  }

  set(key, value) {
    try {
      // If the storage is full, an older value must not stand in for this one.
      window[this.#kind].removeItem(`stepwise ${key}`);
      window[this.#kind].setItem(`stepwise ${key}`, JSON.stringify(value));
    } catch {}
  }
}

export const inTab = new Store("sessionStorage");
export const inBrowser = new Store("localStorage");

/** The flow and the problem's fields, by name; null if they were too long to be in the link. */
export function readAddress() {
  const fields = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  if (!("long" in fields)) return fields;
  const kept = inTab.get("long");
  return history.state ?? (kept?.id === fields.long ? kept.fields : null);
}

/** Returns whether the address holds it all, so that it can be shared. */
export function writeAddress(page, fields, { isNewEntry }) {
  const whole = `#${new URLSearchParams(fields)}`;
  const fits = whole.length <= LONGEST_ADDRESS;
  const id = String(Date.now());
  if (!fits) inTab.set("long", { id, fields });
  const write = isNewEntry && whole !== location.hash ? "pushState" : "replaceState";
  history[write](fields, "", page + (fits ? whole : `#long=${id}`));
  return fits;
}
