// The heat map of a sweep on one device. `measure` is a key of SCALES, or null to show the status.
import {caseButton} from "./detail.js";
import {el} from "./dom.js";
import {formatCount, formatError} from "./format.js";
import {withArrowKeys} from "./keys.js";
import {MARK_WORDS, remarkOn} from "./marks.js";
import {MARKS, columns, isBad, worse} from "./model.js";
import {failurePattern} from "./pattern.js";
import {SCALES, heatClass} from "./scales.js";

// The case that stands for a cell: the worst by status, or by `measure` if none of them failed.
function worstOf(results, measure) {
  const worst = results.reduce(worse);
  const measured = measure && !isBad(worst) ? results.filter((result) => result[measure] !== undefined) : [];
  return measured.length ? measured.reduce((one, other) => (other[measure] > one[measure] ? other : one)) : worst;
}

function tile(rows, column, measure) {
  const results = rows.map((row) => row.cases[column]).filter(Boolean);
  if (!results.length) return el("td");
  const result = worstOf(results, measure);
  const value = measure && !isBad(result) ? result[measure] : undefined;
  const title = [
    `${result.row.name}: ${MARK_WORDS[result.mark]}`,
    remarkOn(result),
    result.ulp !== undefined && `${formatError(result.ulp)} ULP, ${formatError(result.abs)} absolute`,
    results.length > 1 && `the worst of ${formatCount(results.length)}`,
  ].filter(Boolean).join(", ");
  const attributes = {title, "aria-label": title};
  return el("td", null, value === undefined
    ? caseButton(`.tile.sign.${result.mark}`, result, attributes)
    : caseButton(`.tile.${heatClass(measure, value)}`, result, attributes, SCALES[measure].short(value)));
}

// Says where the sweep fails, if that can be said simply.
export function patternNote(sweep, column) {
  const pattern = failurePattern(sweep, column);
  return pattern && el("p.pattern", null, "Fails exactly where ", el("code", null, pattern));
}

// The sweep's columns, with those whose maps would look the same in one list.
export function alikeColumns(sweep, measure) {
  const lists = new Map();
  for (const column of sweep.columns) {
    const looks = sweep.points.map(({row}) => row.cases[column])
      .map((result) => result && [result.mark, remarkOn(result), measure && result[measure]]).join(";");
    lists.set(looks, [...lists.get(looks) || [], column]);
  }
  return [...lists.values()];
}

// Draws the first of the columns, and names them all.
export function deviceMap(sweep, grid, [column, ...alike], measure) {
  const {label, kind} = columns[column];
  const title = `${sweep.target.name} on ${label}`;
  const isCrowded = grid.x.some(([value]) => value.length > 4);
  const table = el(isCrowded ? "table.heat.crowded" : "table.heat", {"aria-label": title},
    el("tr", null,
      grid.downAxes.map(({name}) => el("th.axis", {scope: "col"}, name)),
      grid.x.map(([value]) => el("th.across", {scope: "col"}, el("span", null, value))),
      el("th.axis", null, grid.across.name)),
    grid.cells.map((line, y) => el("tr", null,
      grid.y[y].map((value) => el("th", {scope: "row"}, value)),
      line.map((rows) => tile(rows, column, measure)))));
  return el("figure.map", null,
    el("figcaption", null,
      el("p", null, el("strong", null, title), " ", el("small", null, kind)),
      patternNote(sweep, column)),
    el("div.scroll", null, withArrowKeys(table)),
    alike.length > 0 && el("p.aside", null, `The same on ${alike.map((other) => columns[other].label).join(", ")}.`));
}

export function legend(sweep, grid, measure) {
  const signed = sweep.results.filter((result) => !measure || result[measure] === undefined);
  const marks = new Set(signed.map(({mark}) => mark));
  const key = (spec, text) => el("span", null, el(`span.tile${spec}`), text);
  const limits = measure ? SCALES[measure].limits : [];
  return el("p.legend", null,
    limits.map((limit) => key(`.${heatClass(measure, limit)}`, limit ? `≤ ${formatError(limit)}` : "exact")),
    measure && key(`.${heatClass(measure, Infinity)}`, "more"),
    MARKS.filter((mark) => marks.has(mark)).map((mark) => key(`.sign.${mark}`, MARK_WORDS[mark])),
    grid.isMerged && el("span", null, "Each cell is the worst case from its values up to the next cell's."));
}
