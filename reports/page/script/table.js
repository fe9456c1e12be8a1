// The table of cases and devices. A target with several cases is a row that opens to show them.
import {caseButton} from "./detail.js";
import {columnHeading, el, fill} from "./dom.js";
import {counted, formatCount, formatSeconds} from "./format.js";
import {withArrowKeys} from "./keys.js";
import {MARK_WORDS, remarkOn, sign} from "./marks.js";
import {MARKS, columns, fullName} from "./model.js";
import {pager} from "./pager.js";
import {runQuery} from "./query.js";

const ROWS_ON_A_PAGE = 50;
const FEW_ROWS = 20;

function caseCell(result, showsTime) {
  if (!result) return el("td");
  const remark = [remarkOn(result), showsTime && formatSeconds(result.seconds)].filter(Boolean).join(", ");
  return el("td", null, caseButton(".cell", result, null, sign(result.mark), " ", el("small", null, remark)));
}

function summaryCell(rows, column, showsTime) {
  const results = rows.map((row) => row.cases[column]).filter(Boolean);
  if (results.length < 2) return caseCell(results[0], showsTime);
  const worstFirst = MARKS.map((mark) => results.filter((result) => result.mark === mark)).filter(({length}) => length);
  const signs = worstFirst.map((alike) =>
    [sign(alike[0].mark, `${formatCount(alike.length)} ${MARK_WORDS[alike[0].mark]}`), " "]);
  const [remark, ...others] = new Set(worstFirst.flat().map(remarkOn).filter(Boolean));
  const remarks = [
    remark && (others.length ? `${remark} +${others.length}` : remark),
    showsTime && formatSeconds(results.reduce((sum, result) => sum + result.seconds, 0)),
  ];
  return el("td", null, el("div.cell", null, signs, el("small", null, remarks.filter(Boolean).join(", "))));
}

// Returns the node, and `show(filters)`.
export function caseTable() {
  const status = el("p.aside", {role: "status"});
  const pages = pager(ROWS_ON_A_PAGE, "Rows", draw);
  let groups = [];
  let shownColumns = [];
  let showsTime = false;

  function lines() {
    return groups.flatMap((group) => {
      if (group.target.rows.length === 1) return [{row: group.rows[0]}];
      return [{group}, ...(group.isOpen ? group.rows.map((row) => ({row, isInner: true})) : [])];
    });
  }

  function toggle(group) {
    group.isOpen = !group.isOpen;
    pages.show(lines(), true);
    group.button.focus();
  }

  // It sums up the whole target, whatever the filters hide.
  function groupRow(group) {
    const {target, rows} = group;
    group.button = el("button.cell.opener", {"aria-expanded": group.isOpen, onclick: () => toggle(group)},
      target.name, " ",
      rows.length < target.rows.length && el("small", null, `${counted(rows.length, "row")} selected`));
    return el("tr.target", null,
      el("th", {scope: "row"}, group.button),
      shownColumns.map((column) => summaryCell(target.rows, column, showsTime)));
  }

  // The first rows of a page may belong to a target that began on the one before.
  function caseRow({row, isInner}, hasHeading) {
    const name = !isInner || !hasHeading ? fullName(row) : row.isWholeTarget ? "(whole target)" : row.name;
    return el(isInner ? "tr.inner" : "tr.target", null,
      el("th", {scope: "row"}, el("div.cell", null, el("span.name", {title: name}, name))),
      shownColumns.map((column) => caseCell(row.cases[column], showsTime)));
  }

  function draw(shown) {
    if (!shown.length) return null;
    const firstHeading = shown.findIndex(({isInner}) => !isInner);
    const rows = shown.map((line, index) =>
      (line.group ? groupRow(line.group) : caseRow(line, firstHeading >= 0 && index > firstHeading)));
    return el("div.card.scroll", null, withArrowKeys(el("table.matrix", {"aria-label": "Cases by device"},
      el("thead", null, el("tr", null,
        el("th", {scope: "col"}, "Case"), shownColumns.map((column) => columnHeading(columns[column])))),
      el("tbody", null, rows))));
  }

  function show(filters) {
    const found = runQuery(filters);
    const isNarrowed = Boolean(filters.search || filters.show || filters.cause);
    groups = found.groups;
    shownColumns = found.columns;
    showsTime = filters.order === "time";
    const isOpen = isNarrowed || groups.reduce((sum, {rows}) => sum + rows.length, 0) <= FEW_ROWS;
    for (const group of groups) group.isOpen = isOpen;
    pages.show(lines());
    const summary = `${counted(found.count, "case")} in ${counted(groups.length, "target")}`;
    fill(status, found.count ? [summary, found.isInOutput && ", found in the output"] : "No case matches.");
  }

  return {node: el("div", null, status, pages.node), show};
}
