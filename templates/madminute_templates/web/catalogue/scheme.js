// The switch between dark and light. Until it is used, the theme and the reader's system decide.
import { byId } from "dom.js";
import { recall, remember } from "stored.js";

const root = document.documentElement;
const isDark = () => getComputedStyle(root).colorScheme === "dark";

function use(scheme) {
  if (scheme) root.dataset.scheme = scheme;
  byId("scheme").setAttribute("aria-pressed", isDark());
}

byId("scheme").addEventListener("click", () => {
  use(isDark() ? "light" : "dark");
  remember("localStorage", "madminute scheme", root.dataset.scheme);
});
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => use(null));
use(recall("localStorage", "madminute scheme"));
