// Which weapons match, and in what order.
import { columnWithKey, figureWithKey, part, weapons } from "book.js";
import { plainText } from "prose.js";

const collator = new Intl.Collator("en", { numeric: true, sensitivity: "base" });
const folded = (text) => text.normalize("NFKD").toLowerCase().replaceAll("×", "x");

// Only the letters and digits, so that `ak47` is `AK-47` and `Dragon's` is `Dragon’s`.
export const squashed = (text) => folded(text).replace(/[^\p{L}\p{N}]/gu, "");

// A number does not start after a digit, a decimal separator, or the `x` of `7.62x39mm`.
const NUMBER_START = String.raw`(?<![\d.]|\d,|\d ?x ?)\.?`;
const OPTIONAL_SEPARATOR = String.raw`[^\p{L}\p{N}|]{0,2}`;

// `letters` has no punctuation, and only its prose keeps spaces, or a word would be found across two others.
function searchText(weapon) {
  if (weapon.searchText === undefined) {
    const footnotes = (part(weapon, "footnotes") ?? []).map(([, value]) => value);
    const prose = [part(weapon, "notes"), ...footnotes, plainText(part(weapon, "description") ?? [])].join(" ");
    const names = weapon.names.split("|").map(squashed);
    weapon.searchText = {
      letters: [...names, folded(prose).replace(/[^\p{L}\p{N}\s]/gu, "")].join("|"),
      punctuated: folded(`${weapon.names}|${prose}`).replace(/\p{M}/gu, ""),
    };
  }
  return weapon.searchText;
}

// Return a predicate on weapons. If `word` is numeric it must match from the start of a number, with its decimal points.
function createWordMatcher(word) {
  const letters = squashed(word);
  if (!/^[^\p{L}\p{N}]*\d/u.test(word)) return (weapon) => searchText(weapon).letters.includes(letters);
  const characters = word.match(/[\p{L}\p{N}]|\.(?=\d)/gu).join(" ");
  const body = characters.replace(/ ?\. /g, "[.,]").replaceAll(" ", OPTIONAL_SEPARATOR);
  const pattern = new RegExp(NUMBER_START + body, "u");
  return (weapon) => pattern.test(searchText(weapon).punctuated);
}

// Split `query` at spaces, except those inside a calibre such as `9 x 19 mm`.
const splitQuery = (query) =>
  folded(query)
    .replace(/(?<=\d)\s*x\s*(?=\d)/g, "x")
    .replace(/(?<=\d)\s+(?=mm)/g, "")
    .split(/\s+/)
    .filter(squashed);

export function matching({ q, type, section, limits, sort, reverse }) {
  const wordMatchers = splitQuery(q).map(createWordMatcher);
  const matches = weapons.filter(
    (weapon) =>
      (!type || weapon.type === type) &&
      (!section || weapon.section === section) &&
      limits.every((limit) => isWithin(weapon, limit)) &&
      wordMatchers.every((isMatch) => isMatch(weapon)),
  );
  if (sort) return sorted(matches, sort, reverse ? -1 : 1);
  return reverse ? matches.reverse() : matches;
}

function isWithin(weapon, { key, min, max }) {
  if (min === "" && max === "") return true;
  const value = figureWithKey.get(key).values[weapon.index];
  return value !== null && (min === "" || value >= Number(min)) && (max === "" || value <= Number(max));
}

function sorted(matches, key, direction) {
  const valueOf = (weapon) => (key === "name" ? weapon.name : columnWithKey.get(key).order[weapon.index]);
  return matches.sort((one, other) => {
    const [first, second] = [valueOf(one), valueOf(other)];
    return tier(first) - tier(second) || direction * compare(first, second);
  });
}

// Whichever way a column is sorted, figures come first, then words such as "by shot", then blanks.
function tier(value) {
  if (value === null) return 2;
  return typeof value === "string" ? 1 : 0;
}

function compare(first, second) {
  if (Array.isArray(first)) return first.reduce((order, each, at) => order || compare(each, second[at]), 0);
  return typeof first === "string" ? collator.compare(first, second) : first - second;
}
