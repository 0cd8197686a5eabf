// The attack panel: the situation goes in, and each shot's number comes out.
import { workOut } from "attack.js";
import { attackForm } from "attack_form.js";
import { DASH, book, getRollChance, part, partsIn, readTable, signed } from "book.js";
import { counted, fill, make } from "dom.js";
import { formatLabel } from "labels.js";
import { Magazine } from "magazine.js";
import { createCharacterEditor, getCurrentShooter } from "roster.js";
import { createShooterFields } from "shooter_fields.js";
import { labelled, options, tableSection } from "widgets.js";

// If the skill and stat are not given, a burst's tail is the shots that would be impossible with this total.
const ASSUMED_SKILL_AND_STAT = 20;
const MIN_COLLAPSED_SHOTS = 3;

const percent = (chance) => `${Number((100 * chance).toPrecision(4))}%`;
const inWords = (terms) => terms.map(([reason, value]) => `${reason} ${signed(value)}`).join(", ");

export function attackPanel(host, modifierTables) {
  const weapons = [host, ...(part(host, "secondary_attacks") ?? [])];
  const shooter = getCurrentShooter(host.id);
  const editor = createCharacterEditor(shooter);
  const choices = options(
    weapons.map(({ name }, index) => [index, name]),
    weapons.findIndex(({ id }) => id === shooter.state.attackId),
  );
  const selector = make("select", { name: "weapon", oninput: showSelectedWeapon }, choices);
  const body = make("div", { class: "attack-body" });

  function showSelectedWeapon() {
    const weapon = weapons[selector.selectedIndex];
    const tables = weapon === host ? modifierTables : partsIn(weapon, "tables").map(readTable).map(tableSection);
    shooter.update({ attackId: weapon === host ? "" : weapon.id });
    fill(body, createAttackBody(weapon, shooter, tables));
  }

  showSelectedWeapon();
  const selectorField = weapons.length > 1 && make("div", { class: "fields" }, labelled("Attack with", selector));
  const header = make("header", {}, make("h3", {}, "Attack"), editor.buttons);
  return make("section", { id: "attack" }, header, editor.formContainer, selectorField, body);
}

function createAttackBody(weapon, shooter, modifierTables) {
  if (!part(weapon, "attack")) return withoutRanges(weapon, shooter, modifierTables);
  const result = make("div", { id: "result", "aria-live": "polite" });
  const magazine = part(weapon, "cap") && new Magazine(weapon, shooter, show);
  const form = attackForm(weapon, shooter, show);

  function show() {
    const situation = form.situation();
    const attack = situation.metres >= 0 ? workOut(weapon, situation) : { refusal: "Give the range to the target." };
    form.markBand(attack.band);
    fill(
      result,
      attack.refusal ? make("p", { class: "refusal" }, attack.refusal) : outcome(attack, magazine?.left ?? Infinity),
    );
    magazine?.offer(attack.actions ?? []);
  }

  show();
  return [form.basics, result, magazine?.element, form.modifiers];
}

function outcome({ band, difficulty, terms, base, actions, damage }, shotsLeft) {
  let fired = 0;
  let expected = 0;
  const volleys = actions.map(({ phase, terms, shots }) => {
    const firstNumber = fired + 1;
    const tiles = shots.map((shot) => {
      fired += 1;
      if (fired <= shotsLeft) expected += shot.chance;
      return shotTile(shot, fired, fired > shotsLeft);
    });
    return make(
      "div",
      { class: "action" },
      make("h4", {}, `Phase ${phase}`, make("small", {}, inWords(terms))),
      collapseTail(tiles, shots, firstNumber),
    );
  });
  const hasChances = actions[0].shots[0].chance !== null;
  const hits = `Expect ${expected.toFixed(2)} hits from ${counted(Math.min(fired, shotsLeft), "shot")}.`;
  return [
    make("p", { class: "roll" }, `Roll ${book.attack.dice} + skill + stat, and reach:`),
    make("div", { class: fired > 8 ? "actions many" : "actions" }, volleys),
    make("p", { class: "working" }, `${band} range is ${difficulty}. With ${inWords(terms)}, that is ${base}.`),
    make(
      "p",
      { class: "damage" },
      "A hit does ",
      make("b", {}, damage),
      ". ",
      hasChances ? hits : make("span", { class: "muted" }, "Give skill and stat for the chances."),
    ),
  ];
}

// Return `tiles` as a list, with those of the trailing `shots` that cannot hit in a collapsed one. The first stays visible.
function collapseTail(tiles, shots, firstNumber) {
  const canHit = ({ chance, needed }) => (chance ?? getRollChance(needed - ASSUMED_SKILL_AND_STAT)) > 0;
  const tailIndex = Math.max(1, shots.findLastIndex(canHit) + 1);
  if (shots.length - tailIndex < MIN_COLLAPSED_SHOTS) return make("ol", {}, tiles);
  const { chance, needed } = shots[tailIndex];
  const [first, last] = [firstNumber + tailIndex, firstNumber + shots.length - 1];
  const summary = formatLabel(chance === null ? "burst.improbable" : "burst.impossible", { first, last, needed });
  return [
    make("ol", {}, tiles.slice(0, tailIndex)),
    make("details", {}, make("summary", {}, summary), make("ol", {}, tiles.slice(tailIndex))),
  ];
}

function shotTile({ recoil, needed, roll, chance }, number, isEmpty) {
  const attributes = { class: isEmpty ? "shot is-empty" : "shot", style: `--chance: ${chance ?? 0}` };
  return make(
    "li",
    attributes,
    make("small", {}, isEmpty ? "Empty" : `Shot ${number}`),
    make("b", { class: "needed" }, needed),
    chance !== null && [
      make("b", { class: "chance" }, percent(chance)),
      make("small", { class: "dice" }, chance === 1 ? "any roll" : `dice ${roll}+`),
    ],
    make("small", { class: "recoil" }, recoil ? `recoil ${recoil}` : DASH),
  );
}

// The range table is not for melee, and a weapon that lacks a figure cannot use it.
function withoutRanges(weapon, shooter, modifierTables) {
  const createFields = () => createShooterFields(shooter.state, (values) => shooter.update(values)).elements;
  return [
    shooter.characterId && make("div", { class: "fields" }, createFields()),
    weapon.type === "MEL"
      ? make("p", {}, "The range table is not for melee. These modifiers apply, with its ACC.")
      : make("p", { class: "refusal" }, "The book lacks a figure that an attack needs, such as its ACC, RNG or ROF."),
    modifierTables,
  ];
}
