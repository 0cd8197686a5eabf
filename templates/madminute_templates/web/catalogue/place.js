// Where the reader is, kept in the address: `#imi-uzi`, `#imi-uzi,ak-47`, `#?q=colt&sort=price&max.kg=2`.
import { book, columnWithKey, figureWithKey } from "book.js";
import { weaponKnownAs } from "links.js";

export const PAGE = 100;
// Browsers keep about 50 history entries, and closing the panel must be able to go back past all of its own.
const MAX_PANEL_DEPTH = 20;
const DEFAULTS = {
  view: "list",
  q: "",
  type: "",
  section: "",
  sort: "",
  reverse: false,
  rows: PAGE,
  ticked: [],
  x: "",
  y: "",
  logx: "",
  logy: "",
  character: "",
};
// Whether this book can do as a link asks. The link may be older than the book.
const IS_KNOWN = {
  view: (view) => ["list", "chart", "key"].includes(view),
  type: (type) => Object.hasOwn(book.types, type),
  section: (section) => book.sections.includes(section),
  sort: (key) => key === "name" || columnWithKey.has(key),
  rows: (rows) => rows > 0,
  x: (key) => figureWithKey.has(key),
  y: (key) => figureWithKey.has(key),
};

// Besides the above: `open`, the ids before the `?`; `limits`, each a figure's `key`, `min` and `max`; and `ignored`.
export const place = {};
let show = null;
let afterClosing = null;

export function follow(showPlace) {
  show = showPlace;
  const arrive = () => {
    Object.assign(place, read(location.hash));
    const changes = afterClosing;
    afterClosing = null;
    if (changes) change(changes);
    else show();
  };
  addEventListener("popstate", arrive);
  arrive();
}

// A change that Back does not undo, such as each letter of a search.
export function change(changes) {
  Object.assign(place, { ignored: [] }, changes);
  show();
  history.replaceState(history.state, "", addressOf({}));
}

// A change that Back undoes.
export function go(changes, state = null) {
  history.pushState(state, "", addressOf(changes));
  change(changes);
}

// The number of history entries that the open panel has added.
const getPanelDepth = () => history.state?.panelDepth ?? 0;

export function openWeapons(ids, character = "") {
  const changes = { open: ids, character };
  if (addressOf(changes) === addressOf({})) return;
  if (getPanelDepth() < MAX_PANEL_DEPTH) go(changes, { panelDepth: getPanelDepth() + 1 });
  else change(changes);
}

// A panel that was opened from the page is closed by going back, so that it leaves no step in the history.
export function closeWeapons(changes = {}) {
  if (afterClosing) return;
  const closed = { open: [], character: "", ...changes };
  if (getPanelDepth()) {
    afterClosing = closed;
    history.go(-getPanelDepth());
  } else {
    change(closed);
  }
}

function addressOf(changes) {
  const wanted = { ...place, ...changes };
  const query = new URLSearchParams();
  for (const [name, usual] of Object.entries(DEFAULTS)) {
    if (String(wanted[name]) !== String(usual)) query.set(name, wanted[name]);
  }
  for (const { key, min, max } of wanted.limits) {
    if (min !== "" || max === "") query.set(`min.${key}`, min);
    if (max !== "") query.set(`max.${key}`, max);
  }
  return `#${wanted.open.map(encodeURIComponent).join(",")}${String(query) && "?"}${query}`;
}

function read(hash) {
  const [, ids, query] = hash.match(/^#?([^?]*)\??(.*)$/);
  const found = { ...DEFAULTS, open: listIn(decoded(ids)), limits: [], ignored: [] };
  for (const [name, text] of new URLSearchParams(query)) {
    const isUnderstood = Object.hasOwn(DEFAULTS, name) ? readSetting(found, name, text) : readLimit(found, name, text);
    if (!isUnderstood) found.ignored.push(`${name}=${text}`);
  }
  found.ignored.push(...found.ticked.filter((id) => !weaponKnownAs(id)).map((id) => `ticked=${id}`));
  found.ticked = [...new Set(found.ticked.flatMap((id) => weaponKnownAs(id)?.id ?? []))];
  return found;
}

function readSetting(found, name, text) {
  let value = text;
  if (typeof DEFAULTS[name] === "boolean") value = text === "true";
  if (typeof DEFAULTS[name] === "number") value = Number(text);
  if (Array.isArray(DEFAULTS[name])) value = listIn(text);
  if (IS_KNOWN[name] && !IS_KNOWN[name](value)) return false;
  found[name] = value;
  return true;
}

function readLimit(found, name, text) {
  const [, end, key] = name.match(/^(min|max)\.(.*)$/) ?? [];
  if (!figureWithKey.has(key) || Number.isNaN(Number(text))) return false;
  if (!found.limits.some((limit) => limit.key === key)) found.limits.push({ key, min: "", max: "" });
  found.limits.find((limit) => limit.key === key)[end] = text;
  return true;
}

const listIn = (text) => [
  ...new Set(
    text
      .split(",")
      .map((each) => each.trim())
      .filter(Boolean),
  ),
];

function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
