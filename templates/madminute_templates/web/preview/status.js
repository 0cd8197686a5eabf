// Saying truly how things stand: in the header, in the banner under it, and in the tab's title.
import { byId, counted, fill, make } from "dom.js";

const LOST = {
  stopped: {
    tone: "lost",
    words: "Stopped",
    advice:
      "madminute watch has stopped, so this may be out of date. Start it again, and this page will reconnect. " +
      "If it prints another address, open that one.",
  },
  silent: {
    tone: "lost",
    words: "Not answering",
    advice:
      "madminute watch is not answering, so this may be out of date. If it is paused, press Esc in its window " +
      "on Windows, or type fg on a Mac or Linux.",
  },
};

export function showStatus(state, connection, openFindings) {
  const status = LOST[connection] ?? statusOf(state);
  document.body.dataset.tone = status.tone;
  byId("status").textContent = status.words;
  if (state) {
    const book = state.title ? `${state.title} (${state.directory_name})` : state.directory_name;
    byId("title").textContent = book;
    document.title = `${["bad", "lost"].includes(status.tone) ? "⚠ " : ""}${book}: preview`;
  }
  showBanner(status, openFindings);
}

function statusOf(state) {
  const { errors } = state.findings;
  switch (state.phase) {
    case "checking":
      return { tone: "busy", words: "Checking…" };
    case "errors":
      return { tone: "bad", words: errors ? `${counted(errors, "error")} to mend` : "The book cannot be read" };
    case "building":
      return { tone: "busy", words: "Building…", ...remarks(state) };
    case "not-built":
      return { tone: "bad", words: "Not written", advice: state.failure, hasFindings: errors > 0 };
    default: {
      const time = new Date(state.since * 1000).toLocaleTimeString();
      return { tone: "good", words: `Up to date at ${time}`, ...remarks(state) };
    }
  }
}

// A book that builds may still have something that its editor should know.
function remarks({ findings, skipped }) {
  const sentences = [];
  if (findings.warnings) {
    const [first] = findings.listed;
    sentences.push(`${counted(findings.warnings, "warning")}. ${first.place}: ${first.message}`);
  }
  if (skipped.length) sentences.push(`Skipped: ${skipped.join("; ")}.`);
  return { advice: sentences.join(" "), hasFindings: sentences.length > 0 };
}

function showBanner({ advice, hasFindings, tone }, openFindings) {
  const banner = byId("banner");
  // It stays for the moment that a check takes, or the views under it would jump at every save.
  if (advice === undefined && tone === "busy" && banner.dataset.tone !== "lost") return;
  banner.hidden = !advice;
  banner.dataset.tone = tone;
  if (banner.firstChild?.textContent === advice) return;
  fill(banner, make("p", {}, advice), hasFindings && make("button", { type: "button", onclick: openFindings }, "Show"));
}
