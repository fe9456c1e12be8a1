// The section with a card for each sweep.
import {chooser, el, fill, reveal, switcher} from "./dom.js";
import {counted, formatCount} from "./format.js";
import {alikeColumns, deviceMap, legend} from "./heat_map.js";
import {sign} from "./marks.js";
import {pager} from "./pager.js";
import {SCALES} from "./scales.js";
import {layOut, sweeps, widestAxis} from "./sweep_grid.js";

const MOST_ACROSS = 40;
const MOST_DOWN = 32;
const SWEEPS_ON_A_PAGE = 20;
const MOST_OPEN_SWEEPS = 3;

function sweepView(sweep) {
  const maps = el("div");
  let across = widestAxis(sweep);
  let measure = null;
  const update = () => {
    const grid = layOut(sweep, across, MOST_ACROSS, MOST_DOWN);
    fill(maps,
      el("div.maps", null, alikeColumns(sweep, measure).map((alike) => deviceMap(sweep, grid, alike, measure))),
      legend(sweep, grid, measure));
  };
  const measures = Object.entries(SCALES).map(([name, {label}]) => [name, `${label} error`]);
  const controls = el("div.filters", null,
    sweep.results.some((result) => result.ulp !== undefined) &&
      switcher("Show by", [[null, "Status"], ...measures], measure, (chosen) => {
        measure = chosen;
        update();
      }),
    sweep.axes.length > 1 &&
      chooser("Across", sweep.axes.map(({name}, index) => [index, name]), sweep.axes.indexOf(across), (index) => {
        across = sweep.axes[index];
        update();
      }));
  update();
  return el("div.panel", null, controls, maps);
}

// Its maps are drawn when it is first opened.
function sweepCard(sweep, isOpen) {
  const shape = sweep.axes.map(({name, values}) => `${name} (${formatCount(values.length)})`).join(" × ");
  const drawOnce = () => card.open && card.children.length === 1 && card.append(sweepView(sweep));
  const card = el("details.sweep.card", {open: isOpen ? "" : null, ontoggle: drawOnce},
    el("summary", null,
      el("h3", null, sweep.target.name), " ",
      el("span.headline", null, shape), " ",
      sweep.failures
        ? sign("failed", `${formatCount(sweep.failures)} of ${formatCount(sweep.results.length)} failed`)
        : el("small", null, counted(sweep.results.length, "case"))));
  drawOnce();
  return card;
}

export function showSweeps() {
  if (!sweeps.length) return;
  const pages = pager(SWEEPS_ON_A_PAGE, "Sweeps", (shown) =>
    shown.map((sweep, index) => sweepCard(sweep, index < (sweep.failures ? MOST_OPEN_SWEEPS : 1))));
  pages.show(sweeps);
  reveal("sweeps", pages.node);
}
