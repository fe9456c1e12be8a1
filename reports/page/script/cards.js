// Adds to the cards that causes.c wrote: copy buttons, links that work, and a failing sweep's map.
import {copyButton} from "./copy.js";
import {openCase} from "./detail.js";
import {el} from "./dom.js";
import {deviceMap, patternNote} from "./heat_map.js";
import {cases} from "./model.js";
import {layOut, sweeps, widestAxis} from "./sweep_grid.js";

const MOST_ACROSS_IN_CARD = 24;
const MOST_DOWN_IN_CARD = 6;
const CASE_LINKS = "a[href^='#case=']";

function caseOf(link) {
  return cases[Number(link.hash.split("=")[1])];
}

// Following the link would take the focus off it, and it could not return there from the dialog.
function openInPlace(event) {
  event.preventDefault();
  openCase(caseOf(event.currentTarget));
}

// A sweep is shown once. Of one that is too large for a card, only the pattern is told.
function addMap(site, mapped) {
  const link = site.querySelector(CASE_LINKS);
  if (!link) return;
  const {row, column} = caseOf(link);
  const sweep = sweeps.find(({target}) => target === row.target);
  if (!sweep || mapped.has(sweep) || !sweep.points.some((point) => point.row === row)) return;
  mapped.add(sweep);
  const grid = layOut(sweep, widestAxis(sweep), MOST_ACROSS_IN_CARD, MOST_DOWN_IN_CARD);
  const view = grid.isMerged ? patternNote(sweep, column) : deviceMap(sweep, grid, [column], null);
  if (view) site.querySelector(".evidence").append(view);
}

// `follow` obeys the address. A link to the one that the page already has fires no event.
function linkToTable({show, cause}, follow) {
  const href = `#${new URLSearchParams(cause ? {show, cause} : {show})}`;
  const onclick = () => location.hash === href && follow();
  return el("p.rest", null, el("a", {href, onclick}, "Show these cases in the table"));
}

export function enrichCards(follow) {
  const mapped = new Set();
  for (const site of document.querySelectorAll(".cause.failed > .site")) addMap(site, mapped);
  for (const link of document.querySelectorAll("a[href^='#cause-']")) {
    link.addEventListener("click", () => document.querySelector(link.hash).setAttribute("open", ""));
  }
  for (const card of document.querySelectorAll(".cause")) {
    for (const command of card.querySelectorAll(".command")) command.append(copyButton(command.firstChild));
    const links = card.querySelectorAll(CASE_LINKS);
    if (!links.length) continue;
    for (const link of links) link.addEventListener("click", openInPlace);
    card.append(linkToTable(card.dataset, follow));
  }
}
