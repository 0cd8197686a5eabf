// The catalogue. Whatever the reader chooses goes into the address, and the page is then drawn from the address.
import { showChart } from "chart.js";
import { showControls } from "controls.js";
import { byId } from "dom.js";
import { matching } from "finding.js";
import { showKey } from "key.js";
import "keyboard.js";
import { showNotice } from "links.js";
import { showList } from "list.js";
import { showPanel } from "panel.js";
import { follow, go, place } from "place.js";
import { renderRosters } from "roster.js";
import "scheme.js";
import { showTicked } from "ticked.js";

const VIEWS = { list: showList, chart: showChart, key: showKey };

function show() {
  const matches = matching(place);
  for (const button of byId("views").children) {
    button.setAttribute("aria-pressed", button.value === place.view);
    byId(button.value).hidden = button.value !== place.view;
  }
  showControls(matches);
  showTicked();
  showNotice();
  renderRosters();
  VIEWS[place.view](matches);
  showPanel();
}

for (const button of byId("views").children) {
  button.addEventListener("click", () => button.value !== place.view && go({ view: button.value }));
}
follow(show);
