// Everything that the check and the build have to say.
import { counted, fill, make } from "dom.js";

export class FindingsView {
  element = make("section", { id: "findings", class: "view", tabindex: 0, "aria-label": "Findings" });
  #shown = null;

  label(state) {
    return tally(state) ? `Findings: ${tally(state)}` : "Findings";
  }

  update(state) {
    if (state.phase === "checking") return;
    const { findings, skipped, failure } = state;
    const content = JSON.stringify([findings, skipped, failure]);
    if (content === this.#shown) return;
    this.#shown = content;
    const unlisted = findings.errors + findings.warnings - findings.listed.length;
    fill(
      this.element,
      make("h2", {}, tally(state) || (failure ? "Something is in the way" : "No problems")),
      failure && make("p", { class: "failure" }, failure),
      skipped.map(describeSkipped),
      findings.listed.map(describe),
      unlisted > 0 && make("p", {}, `And ${unlisted.toLocaleString("en")} more. madminute check --all lists them.`),
    );
  }
}

function tally({ findings, skipped }) {
  const parts = [];
  if (findings.errors) parts.push(counted(findings.errors, "error"));
  if (findings.warnings) parts.push(counted(findings.warnings, "warning"));
  if (skipped.length) parts.push(`${skipped.length} skipped`);
  return parts.join(", ");
}

function describe(finding) {
  return make(
    "article",
    { class: finding.severity },
    make("h3", {}, finding.place, finding.weapon && `: ${finding.weapon}`),
    make("code", { title: `For more: madminute codes ${finding.code}` }, `${finding.severity} [${finding.code}]`),
    make("p", {}, finding.message),
    make("p", { class: "hint" }, finding.hint),
  );
}

function describeSkipped(place) {
  return make(
    "article",
    {},
    make("h3", {}, place),
    make("code", {}, "skipped"),
    make("p", {}, "Nothing in it is checked or printed."),
    make(
      "p",
      { class: "hint" },
      "If it holds weapons, see that it has a header row with Name and Type, " +
        "and that it is not listed under skip in madminute.toml.",
    ),
  );
}
