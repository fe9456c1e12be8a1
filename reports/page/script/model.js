// The results, read from what data.c wrote and arranged as targets, their rows and columns.

const data = JSON.parse(document.getElementById("data").textContent);

// Worst first. A pass is "flaky" after a retry, and "idle" if it launched no kernel.
export const MARKS = ["failed", "error", "flaky", "idle", "skipped", "passed"];

export const columns = data.columns;
// By their index in results.json; a check is null.
export const cases = data.cases;
// Each has a name and rows. A row has a target, a name and a sparse array of cases, by column.
export const targets = [];

export function isBad(result) {
  return result.status === "failed" || result.status === "error";
}

export function fullName(row) {
  return row.name === row.target.name ? row.name : `${row.target.name}/${row.name}`;
}

export function worse(one, other) {
  return !one || MARKS.indexOf(other.mark) < MARKS.indexOf(one.mark) ? other : one;
}

function markOf(result) {
  if (result.status !== "passed") return result.status;
  if (result.flaky) return "flaky";
  return result.launches === 0 ? "idle" : "passed";
}

const causesSeen = [];

function resolveCause(holder) {
  if (typeof holder.cause === "number") holder.cause = causesSeen[holder.cause];
  else if (holder.cause) causesSeen.push(holder.cause);
}

// Names that differ only in bytes that are not text look alike here, but keep a row each.
function rowFor(target, name, column) {
  let row = target.rowsByName.get(name);
  if (!row || row.cases[column]) {
    row = {target, name, cases: []};
    target.rowsByName.set(name, row);
    target.rows.push(row);
  }
  return row;
}

function arrange() {
  const targetsByName = new Map();
  let target;
  cases.forEach((result, index) => {
    if (!result) return;
    if (result.target !== undefined) {
      target = targetsByName.get(result.target) || {name: result.target, rows: [], rowsByName: new Map()};
      if (!target.rows.length) targets.push(target);
      targetsByName.set(target.name, target);
    }
    result.index = index;
    result.mark = markOf(result);
    result.findings = result.findings || [];
    resolveCause(result);
    result.findings.forEach(resolveCause);
    result.row = rowFor(target, result.name === undefined ? target.name : result.name, result.column);
    result.row.cases[result.column] = result;
    result.row.isWholeTarget = result.name === undefined;
  });
}

arrange();
