// Error by device: for each target that compared numbers, its largest error in each column.
import {caseButton} from "./detail.js";
import {columnHeading, el, reveal, switcher} from "./dom.js";
import {formatCount, formatError} from "./format.js";
import {withArrowKeys} from "./keys.js";
import {sign} from "./marks.js";
import {columns, isBad, targets} from "./model.js";
import {pager} from "./pager.js";
import {SCALES, heatClass} from "./scales.js";

const TARGETS_ON_A_PAGE = 25;
const FEW_COLUMNS = 3;

function errorCell(target, column, measure, hasRoom) {
  const results = target.rows.map((row) => row.cases[column]).filter(Boolean);
  const measured = results.filter((result) => result[measure] !== undefined)
    .sort((one, other) => other[measure] - one[measure]);
  // A case with wrong values has no figure, so a small one alone would flatter the kernel.
  const failures = results.filter(isBad).length;
  const caveat = failures > 0 && sign("failed", `${formatCount(failures)} failed`);
  if (!measured.length) return el("td", null, el("div.cell", null, caveat));
  const [worst] = measured;
  const median = measured[Math.floor((measured.length - 1) / 2)][measure];
  const isSpread = worst[measure] > 0 && measured.length > 1;
  return el("td", null, caseButton(".cell", worst, {title: worst.row.name},
    el(`span.figure.${heatClass(measure, worst[measure])}`, null, formatError(worst[measure])), " ",
    isSpread && el("small", null, hasRoom && `at ${worst.row.name}; `, `median ${formatError(median)}`), " ",
    caveat));
}

export function showAccuracy() {
  const isMeasured = (result) => result !== undefined && result.ulp !== undefined;
  const measured = targets.filter(({rows}) => rows.some((row) => row.cases.some(isMeasured)));
  if (!measured.length) return;
  const isTold = (result) => result !== undefined && (isMeasured(result) || isBad(result));
  const used = [...columns.keys()].filter((column) =>
    measured.some(({rows}) => rows.some((row) => isTold(row.cases[column]))));
  let measure = "ulp";
  const pages = pager(TARGETS_ON_A_PAGE, "Targets", (shown) =>
    el("div.card.scroll", null, withArrowKeys(el("table.matrix", {"aria-label": "Largest error by device"},
      el("thead", null, el("tr", null,
        el("th", {scope: "col"}, "Target"), used.map((column) => columnHeading(columns[column])))),
      el("tbody", null, shown.map((target) => el("tr.target", null,
        el("th", {scope: "row"}, el("div.cell", null, target.name)),
        used.map((column) => errorCell(target, column, measure, used.length <= FEW_COLUMNS)))))))));
  pages.show(measured);
  const options = Object.entries(SCALES).map(([name, {label}]) => [name, label]);
  const measures = switcher("Measure", options, measure, (chosen) => {
    measure = chosen;
    pages.show(measured, true);
  });
  const note = el("small", null, "The largest difference from what was expected, among the cases within tolerance.");
  reveal("error", el("div.filters", null, measures, note), pages.node);
}
