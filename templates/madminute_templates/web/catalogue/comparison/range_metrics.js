// The rows of `compare`: for each range band, the number to hit and the expected hits in the best fire mode.
import { DASH, book, getRollChance, part } from "book.js";
import { formatLabel } from "labels.js";

/**
 * @typedef {import("book.js").Weapon} Weapon
 * @typedef {[mode: string, counts: [penalty: number, shotCount: number][]][]} PenaltiesByMode
 * @typedef {{value: number | null, text: string, caption: string}} Cell
 * @typedef {object} Metric
 * @property {string} key
 * @property {string} title
 * @property {Cell[][]} cells By weapon, then by band.
 * @property {string[]} notes
 */

/** @type {Cell} */
const BLANK_CELL = { value: null, text: DASH, caption: "" };
// A smaller difference in expected hits is a rounding error, and the earlier mode wins the tie.
const EPSILON = 1e-9;

/**
 * @param {Weapon} weapon
 * @returns {Cell[]}
 */
function listToHitCells(weapon) {
  /** @type {[number | null, string, string][]} */
  const bands = part(weapon, "to_hit") ?? [];
  return bands.map(([value, text, caption]) => ({ value, text, caption: value === null ? "" : caption }));
}

/**
 * Return the cell for the mode with the most expected hits. `roll` is what the dice must reach with no penalty.
 * @param {PenaltiesByMode} penaltiesByMode
 * @param {number} roll
 * @returns {Cell}
 */
function computeBestHits(penaltiesByMode, roll) {
  if (!penaltiesByMode.length) return BLANK_CELL;
  const { mode, hits } = penaltiesByMode
    .map(([mode, counts]) => ({
      mode,
      hits: counts.reduce((sum, [penalty, shotCount]) => sum + shotCount * getRollChance(roll - penalty), 0),
    }))
    .reduce((best, candidate) => (candidate.hits > best.hits + EPSILON ? candidate : best));
  return { value: hits, text: hits.toFixed(2), caption: hits ? formatLabel(`fire_mode.${mode}`) : "" };
}

/**
 * Return the bands that any of `weapons` reaches.
 * @param {Weapon[]} weapons
 */
export const listBands = (weapons) =>
  book.bands.slice(0, Math.max(...weapons.map((weapon) => listToHitCells(weapon).length)));

/**
 * Return the number to hit and, unless `skillAndStat` is null, the expected hits.
 * @param {Weapon[]} weapons
 * @param {number | null} skillAndStat
 * @returns {Metric[]}
 */
export function computeMetrics(weapons, skillAndStat) {
  const bands = listBands(weapons);
  const toHitCells = weapons.map(listToHitCells).map((cells) => bands.map((_, index) => cells[index] ?? BLANK_CELL));
  /** @type {(partName: string) => string[]} */
  const listNotes = (partName) => weapons.flatMap((weapon) => part(weapon, partName) ?? []);
  const toHit = {
    key: "to_hit",
    title: formatLabel("range.title"),
    cells: toHitCells,
    notes: listNotes("to_hit_notes"),
  };
  if (skillAndStat === null) return [toHit];

  /** @type {(key: string, partName: string, notes: string[]) => Metric} */
  const computeHitsMetric = (key, partName, notes) => ({
    key,
    title: formatLabel(`comparison.${key}`),
    cells: weapons.map((weapon, index) =>
      toHitCells[index].map(({ value }) =>
        value === null ? BLANK_CELL : computeBestHits(part(weapon, partName) ?? [], value - skillAndStat),
      ),
    ),
    notes: [formatLabel("comparison.shooter", { total: skillAndStat }), ...notes],
  });
  return [
    toHit,
    computeHitsMetric("round", "round_penalties", []),
    computeHitsMetric("mad_minute", "minute_penalties", listNotes("minute_notes")),
  ];
}
