// Which rows and columns a set of filters selects, and in what order. It knows nothing of the document.
import {hasWarning} from "./marks.js";
import {MARKS, columns, fullName, isBad, targets} from "./model.js";

export const NO_FILTERS = {search: "", show: "", device: "", cause: "", order: ""};

function differs(result) {
  return isBad(result) && result.row.cases.some((other) => other.status === "passed");
}

// The values of `show`: a label, and the cases that it selects.
export const VIEWS = new Map([
  ["", ["All", () => true]],
  ["changed", ["Changed", (result) => Boolean(result.change)]],
  ["failed", ["Failed", isBad]],
  ["differs", ["Failed, but passed elsewhere", differs]],
  ["flaky", ["Flaky", (result) => result.flaky]],
  ["idle", ["No launch", (result) => result.status === "passed" && result.launches === 0]],
  ["warning", ["Warnings", hasWarning]],
  ["skipped", ["Skipped", (result) => result.status === "skipped"]],
  ["passed", ["Passed", (result) => result.status === "passed"]],
]);

// A skip is usually the same for a whole column, so it does not make its row stand out.
function urgency(result) {
  const rank = MARKS.indexOf("skipped") - MARKS.indexOf(result.mark);
  const isNews = result.change && result.change !== "new";
  return Math.max(rank, hasWarning(result) ? 0.5 : 0) + (isNews ? MARKS.length : 0);
}

// The values of `order`: a label, a case's weight, and how weights combine. Heavy comes first.
export const ORDERS = new Map([
  ["", ["Problems first", urgency, Math.max]],
  ["run", ["As listed", () => 0, Math.max]],
  ["time", ["Slowest first", (result) => result.seconds, (one, other) => one + other]],
]);

export function causesOf(result) {
  return [result.cause, ...result.findings.map((finding) => finding.cause)].filter(Boolean);
}

function ownText(result) {
  if (!result.ownText) {
    const parts = causesOf(result).flatMap(({id, headline, details, place}) => [id, headline, details, place]);
    result.ownText = [fullName(result.row), ...parts].join("\n").toLowerCase();
  }
  return result.ownText;
}

function textWithOutput(result) {
  if (!result.output) return "";
  result.textWithOutput = result.textWithOutput || `${ownText(result)}\n${result.output.toLowerCase()}`;
  return result.textWithOutput;
}

function matcher({search, show, device, cause}, textOf) {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  const [, isShown] = VIEWS.get(show);
  return (result) => isShown(result) &&
    (!device || result.column === Number(device)) &&
    (!cause || causesOf(result).some(({id}) => id === cause)) &&
    words.every((word) => textOf(result).includes(word));
}

// A merged run has more columns than fit on a screen, so its platforms are ordered like rows.
function orderColumns(results, weigh, combine) {
  const weights = new Map(columns.map(({platform}) => [platform, -1]));
  for (const result of results) {
    const {platform} = columns[result.column];
    weights.set(platform, combine(Math.max(weights.get(platform), 0), weigh(result)));
  }
  const weightOf = (column) => weights.get(columns[column].platform);
  return [...columns.keys()].sort((one, other) => weightOf(other) - weightOf(one));
}

function select(filters, textOf) {
  const matches = matcher(filters, textOf);
  const [, weigh, combine] = ORDERS.get(filters.order);
  const heavyFirst = (one, other) => other.weight - one.weight;
  const groups = [];
  const results = [];
  for (const target of targets) {
    const found = [];
    for (const row of target.rows) {
      const selected = row.cases.filter(matches);
      results.push(...selected);
      if (selected.length) found.push({row, weight: selected.reduce((sum, each) => combine(sum, weigh(each)), 0)});
    }
    if (!found.length) continue;
    const weight = found.reduce((sum, each) => combine(sum, each.weight), 0);
    groups.push({target, weight, rows: found.sort(heavyFirst).map(({row}) => row)});
  }
  return {
    count: results.length,
    groups: groups.sort(heavyFirst),
    columns: filters.device ? [Number(filters.device)] : orderColumns(results, weigh, combine),
  };
}

// Returns the number of cases that match, the columns to show, and for each target with a match,
// the rows that hold one.
// Output is searched last: one case holds that of its whole process, which names all the others.
export function runQuery(filters) {
  const found = select(filters, ownText);
  return found.count || !filters.search ? found : {...select(filters, textWithOutput), isInOutput: true};
}
