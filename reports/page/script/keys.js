// Makes a table one stop for the Tab key. Inside it, the arrow keys move between its buttons.

const STEPS = new Map([
  ["ArrowLeft", [0, -1]],
  ["ArrowRight", [0, 1]],
  ["ArrowUp", [-1, 0]],
  ["ArrowDown", [1, 0]],
  ["PageUp", [-10, 0]],
  ["PageDown", [10, 0]],
  ["Home", [0, -Infinity]],
  ["End", [0, Infinity]],
]);

function stepAlong(items, from, step) {
  return items[Math.max(0, Math.min(items.length - 1, items.indexOf(from) + step))];
}

// Rows have gaps, so a step up or down goes to the button in the nearest column.
function neighbour(table, button, [down, right]) {
  const rows = [...table.rows].filter((row) => row.querySelector("button"));
  const buttons = [...stepAlong(rows, button.closest("tr"), down).querySelectorAll("button")];
  if (!down) return stepAlong(buttons, button, right);
  const distance = (other) => Math.abs(other.parentElement.cellIndex - button.parentElement.cellIndex);
  return buttons.reduce((best, other) => (distance(other) < distance(best) ? other : best));
}

export function withArrowKeys(table) {
  const buttons = table.querySelectorAll("button");
  let stop = buttons[0];
  for (const button of buttons) button.tabIndex = button === stop ? 0 : -1;
  table.setAttribute("role", "grid");
  table.addEventListener("focusin", ({target}) => {
    if (!target.matches("button")) return;
    stop.tabIndex = -1;
    stop = target;
    stop.tabIndex = 0;
  });
  table.addEventListener("keydown", (event) => {
    if (!STEPS.has(event.key) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const next = neighbour(table, stop, STEPS.get(event.key));
    // By itself, a browser leaves a cell where it is while any of it shows.
    next.scrollIntoView({block: "nearest", inline: "nearest"});
    next.focus();
  });
  return table;
}
