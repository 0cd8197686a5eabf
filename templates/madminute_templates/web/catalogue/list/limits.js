// Limits on any figure: at least this, and at most that.
import { figureWithKey, figures } from "book.js";
import { byId, fill, make } from "dom.js";
import { PAGE, change, place } from "place.js";
import { button, options } from "widgets.js";

const unlimited = () => figures.filter((figure) => !place.limits.some((limit) => limit.key === figure.key));
const rows = () => byId("limits").children;
let keysShown = "[]";

byId("add-limit").addEventListener("click", () => {
  change({ limits: [...place.limits, { key: unlimited()[0].key, min: "", max: "" }] });
  byId("limits").lastChild.elements.figure.focus();
});

// The rows are made again only when their figures change, so that typing in one is not disturbed.
export function showLimits() {
  const keys = JSON.stringify(place.limits.map((limit) => limit.key));
  if (keys !== keysShown) fill(byId("limits"), place.limits.map(row));
  keysShown = keys;
  place.limits.forEach((limit, at) => {
    for (const end of ["min", "max"]) {
      const control = rows()[at].elements[end];
      if (control.value !== limit[end]) control.value = limit[end];
    }
  });
  byId("add-limit").disabled = !unlimited().length;
}

function row({ key }, at) {
  const figure = figureWithKey.get(key);
  const edit = (changes) => change({ limits: place.limits.with(at, { ...place.limits[at], ...changes }), rows: PAGE });
  const chooseFigure = (event) => {
    edit({ key: event.target.value, min: "", max: "" });
    rows()[at].elements.figure.focus();
  };
  const remove = () => {
    change({ limits: place.limits.filter((limit) => limit.key !== key) });
    byId("add-limit").focus();
  };
  const end = (name, words) => {
    const attributes = {
      name,
      "aria-label": `${figure.label} ${words}`,
      oninput: (event) => edit({ [name]: event.target.value }),
    };
    if (figure.steps.length) return make("select", attributes, options([["", "any"], ...figure.steps.entries()]));
    return make("input", { ...attributes, type: "number", step: "any", placeholder: "any" });
  };
  const choices = figures.filter((each) => each === figure || unlimited().includes(each));
  return make(
    "fieldset",
    { "aria-label": "Limit" },
    make(
      "select",
      { name: "figure", "aria-label": "Figure to limit", oninput: chooseFigure },
      options(
        choices.map((each) => [each.key, each.label]),
        key,
      ),
    ),
    "from",
    end("min", "from"),
    "to",
    end("max", "to"),
    button("×", remove, { "aria-label": `Remove the limit on ${figure.label}` }),
  );
}
