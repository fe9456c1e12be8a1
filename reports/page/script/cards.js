// Adds to the cards that causes.c wrote: copy buttons, links that work, and a failing sweep's map.
import {copyButton} from "./copy.js";
import {openCase} from "./detail.js";
import {el} from "./dom.js";
import {deviceMap, legend} from "./heat_map.js";
import {cases} from "./model.js";
import {layOut, sweeps, widestAxis} from "./sweep_grid.js";

const MOST_ACROSS_IN_CARD = 24;
const MOST_DOWN_IN_CARD = 12;

function caseOf(link) {
  return cases[Number(link.hash.split("=")[1])];
}

// Following the link would take the focus off it, and it could not return there from the dialog.
function openInPlace(event) {
  event.preventDefault();
  openCase(caseOf(event.currentTarget));
}

function addMap(link, mapped) {
  const {row, column} = caseOf(link);
  const sweep = sweeps.find(({target}) => target === row.target);
  if (!sweep || mapped.has(sweep) || !sweep.points.some((point) => point.row === row)) return;
  mapped.add(sweep);
  const grid = layOut(sweep, widestAxis(sweep), MOST_ACROSS_IN_CARD, MOST_DOWN_IN_CARD);
  const evidence = link.closest(".site").querySelector(".evidence");
  evidence.append(deviceMap(sweep, grid, column, null));
  if (grid.isMerged) evidence.append(legend(sweep, grid, null));
}

// `follow` obeys the address. A link to the one that the page already has fires no event.
function linkToTable({show, cause}, follow) {
  const href = `#${new URLSearchParams(cause ? {show, cause} : {show})}`;
  const onclick = () => location.hash === href && follow();
  return el("p.rest", null, el("a", {href, onclick}, "Show these cases in the table"));
}

export function enrichCards(follow) {
  const mapped = new Set();
  for (const card of document.querySelectorAll(".cause")) {
    for (const command of card.querySelectorAll(".command")) command.append(copyButton(command.firstChild));
    const links = card.querySelectorAll("a[href^='#case=']");
    if (!links.length) continue;
    for (const link of links) link.addEventListener("click", openInPlace);
    if (card.dataset.show === "failed") addMap(links[0], mapped);
    card.append(linkToTable(card.dataset, follow));
  }
}
