// The state of the page, which the address holds after its `#`.

const BLANK = { rules: "", view: "", upto: "40", wrap: "", style: "values", misere: "", position: "", topic: "", range: "", where: "" };

export const state = { ...BLANK, lang: navigator.language.startsWith("zh") ? "zh" : "en" };

export function replaceState(fields) {
  for (const name of Object.keys(BLANK)) state[name] = String(fields[name] ?? BLANK[name]);
}

/** Whether the address held a state. */
export function readAddress() {
  const fields = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  if (["en", "zh"].includes(fields.lang)) state.lang = fields.lang;
  if (!("rules" in fields || "view" in fields || "position" in fields)) return false;
  replaceState(fields);
  return true;
}

export function link() {
  const fields = Object.entries(state).filter(([name, value]) => name === "rules" || value !== BLANK[name]);
  return `${location.origin}${location.pathname}#${new URLSearchParams(fields)}`;
}

let timer;

/** Browsers refuse an address that changes at every key. */
export function writeAddress() {
  clearTimeout(timer);
  timer = setTimeout(() => history.replaceState(null, "", link()), 200);
}

/** A new entry of the history, so that going back restores the rules that were there. */
export function leaveFor(fields) {
  clearTimeout(timer);
  history.replaceState(null, "", link());
  replaceState(fields);
  history.pushState(null, "", link());
}

/** What every question holds. */
export function about(position) {
  return { rules: state.rules, misere: Boolean(state.misere), lang: state.lang, position };
}
