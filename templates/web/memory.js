// What outlives a reload or a change of language: the address, and this tab's own storage.

const LONGEST_ADDRESS = 30_000;

export const recall = (key) => JSON.parse(sessionStorage.getItem(key));

export function remember(key, value) {
  try {
    sessionStorage.setItem(key, JSON.stringify(value));
  } catch {
    // The storage is full. An older value must not stand in for this one.
    sessionStorage.removeItem(key);
  }
}

/** The flow and the problem's fields, by name. */
export function readAddress() {
  const fields = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  return "long" in fields ? (history.state ?? recall("long") ?? {}) : fields;
}

/** Returns whether the address holds it all, so that it can be shared. */
export function writeAddress(fields, { isNewEntry }) {
  const whole = `#${new URLSearchParams(fields)}`;
  const fits = whole.length <= LONGEST_ADDRESS;
  if (!fits) remember("long", fields);
  const write = isNewEntry && whole !== location.hash ? "pushState" : "replaceState";
  history[write](fields, "", fits ? whole : "#long");
  return fits;
}
