// The skill and stat inputs of the attack panel and the comparison.
import { make } from "dom.js";
import { formatLabel } from "labels.js";
import { updateDefaults } from "shooter_store.js";
import { labelled } from "widgets.js";

// The range that the `attack` command accepts.
const LIMITS = { min: 0, max: 1000 };

/** @typedef {{skill?: number | null, stat?: number | null}} SkillAndStat */

/**
 * `onChange` receives the new skill and stat, each null if it is blank or invalid.
 * @param {SkillAndStat} initialValues
 * @param {(values: SkillAndStat) => void} onChange
 */
export function createShooterFields(initialValues, onChange) {
  const inputs = /** @type {const} */ (["skill", "stat"]).map((name) =>
    make("input", {
      name,
      value: initialValues[name],
      type: "number",
      inputmode: "numeric",
      ...LIMITS,
      oninput: handleInput,
    }),
  );
  const error = make("p", { class: "input-error", role: "alert" });
  const readValues = () => inputs.map((input) => (input.value && input.validity.valid ? input.valueAsNumber : null));

  function handleInput() {
    for (const input of inputs) input.setAttribute("aria-invalid", String(!input.validity.valid));
    error.textContent = inputs.every((input) => input.validity.valid) ? "" : formatLabel("shooter.invalid", LIMITS);
    const [skill, stat] = readValues();
    updateDefaults({ skill, stat });
    onChange({ skill, stat });
  }

  return {
    elements: [inputs.map((input) => labelled(formatLabel(`shooter.${input.name}`), input)), error],
    /** Return skill + stat, or null unless both are valid. */
    getTotal() {
      const [skill, stat] = readValues();
      return skill === null || stat === null ? null : skill + stat;
    },
  };
}
