// The number and the chance for each shot. It knows no rule: it looks up what the rules said, and adds.
import { book, getRollChance, part } from "book.js";

const tables = book.attack;
const optionWithKey = new Map(tables.groups.flatMap((group) => group.options).map((option) => [option.key, option]));

// A term is a reason and a value.
export const total = (terms) => terms.reduce((sum, [, value]) => sum + value, 0);

// The situation has `metres`, `mode`, `sight` and `phase` (both indexes), `load`, `rushed`, the keys of its `modifiers`
// and `accessories`, and `bonus`, which is skill + stat or null. The answer has a `refusal`, or else the attack.
export function workOut(weapon, situation) {
  const own = part(weapon, "attack");
  const target = targetAt(tables.reaches[own.reach], situation.metres);
  if (typeof target === "string") return { refusal: target };
  const plansOfPhase = tables.modes[own.modes[situation.mode]][situation.phase];
  const plan = tables.plans[plansOfPhase[indexAmong(tables.with_plan, situation)]];
  if (typeof plan === "string") return { refusal: plan };

  const { band, difficulty, aims } = tables.targets[target];
  const loading = situation.rushed ? own.rushed : own.loaded;
  const plain = situation.modifiers.filter((key) => !tables.counted.includes(key));
  const chosen = [
    ...tables.accessories.filter((option) => situation.accessories.includes(option.key)),
    ...plain.map((key) => optionWithKey.get(key)),
  ];
  const terms = [
    ...loading.terms,
    ...aims[situation.sight][indexAmong(tables.with_sight, situation)],
    ...chosen.map((option) => [option.label, option.value]),
  ];
  const { recoil } = part(weapon, "penalties").find((mode) => mode.id === situation.mode);
  const base = difficulty - total(terms);
  const actions = plan.slice(0, recoil.length).map((action, at) => shotsOf(action, recoil[at], base, situation.bonus));
  return { band, difficulty, terms, base, actions, damage: loading.damage[situation.load] };
}

function targetAt({ minimum, too_near: tooNear, stretches }, metres) {
  if (metres < minimum) return tooNear;
  return stretches.find((stretch) => stretch.up_to === null || metres <= stretch.up_to).target;
}

function indexAmong(keys, { modifiers }) {
  return keys.reduce((index, key, place) => index + (modifiers.includes(key) ? 2 ** place : 0), 0);
}

function shotsOf([phase, onFirstShot, onEachShot], recoils, base, bonus) {
  const shots = recoils.map((recoil, at) => {
    const needed = base - recoil - total(onEachShot) - (at === 0 ? total(onFirstShot) : 0);
    if (bonus === null) return { recoil, needed, roll: null, chance: null };
    const roll = needed - bonus;
    return { recoil, needed, roll, chance: getRollChance(roll) };
  });
  return { phase, terms: [...onFirstShot, ...onEachShot], shots };
}
