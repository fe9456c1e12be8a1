// Puts the parts into the page that page.c wrote.
import {showAccuracy} from "./accuracy.js";
import {readAddress} from "./address.js";
import {enrichCards} from "./cards.js";
import {openCase} from "./detail.js";
import {filterBar} from "./filters.js";
import {cases} from "./model.js";
import {showSweeps} from "./sweeps.js";
import {caseTable} from "./table.js";

const casesByDevice = caseTable();
const filterControls = filterBar(casesByDevice.show);

function goToTable() {
  document.getElementById("cases").scrollIntoView();
  filterControls.node.querySelector("[aria-pressed=true]").focus({preventScroll: true});
}

// A link to one case leaves the filters as they are.
function followAddress() {
  const parameters = readAddress();
  if (!parameters) return;
  const result = cases[Number(parameters.get("case") || NaN)];
  if ([...parameters.keys()].some((name) => name !== "case")) {
    filterControls.set(parameters);
    goToTable();
  }
  if (result) openCase(result);
}

enrichCards(followAddress);
filterControls.set(new Map());
document.getElementById("targets").replaceWith(filterControls.node, casesByDevice.node);
showSweeps();
showAccuracy();
window.addEventListener("hashchange", followAddress);
followAddress();
