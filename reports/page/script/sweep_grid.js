// Finds the sweeps among the targets by their cases' names, such as "n=33,threads=256", and lays
// one out as a grid. It knows nothing of the document.
import {columns, isBad, targets} from "./model.js";

// A value may hold commas, as in "T=pair<int,int>". Returns [axis, value] pairs, or null.
function parseName(name) {
  const parts = name.split(/,(?=[A-Za-z_]\w*=)/).map((part) => /^([A-Za-z_]\w*)=(.*)$/s.exec(part));
  return parts.every(Boolean) ? parts.map(([, axis, value]) => [axis, value]) : null;
}

function makeAxis(name, points, position) {
  const values = [...new Set(points.map((point) => point.values[position]))];
  const isNumeric = values.every((value) => value.trim() && Number.isFinite(Number(value)));
  if (isNumeric) values.sort((one, other) => one - other);
  return {name, position, values, isNumeric, places: new Map(values.map((value, place) => [value, place]))};
}

function sweepOf(target) {
  const named = target.rows.map((row) => ({row, pairs: parseName(row.name)})).filter(({pairs}) => pairs);
  if (named.length < 2) return null;
  const shape = ({pairs}) => pairs.map(([axis]) => axis).join();
  const firstShape = shape(named[0]);
  const points = named.filter((each) => shape(each) === firstShape)
    .map(({row, pairs}) => ({row, values: pairs.map(([, value]) => value)}));
  const axes = named[0].pairs.map(([name], position) => makeAxis(name, points, position))
    .filter((axis) => axis.values.length > 1);
  if (!axes.length) return null;
  const results = points.flatMap(({row}) => row.cases.filter(Boolean));
  return {
    target,
    points,
    axes,
    results,
    failures: results.filter(isBad).length,
    columns: [...columns.keys()].filter((column) => points.some(({row}) => row.cases[column])),
  };
}

// Those with failures come first.
export const sweeps = targets.map(sweepOf).filter(Boolean)
  .sort((one, other) => Math.sign(other.failures) - Math.sign(one.failures));

export function widestAxis({axes}) {
  return axes.reduce((one, other) => (other.values.length > one.values.length ? other : one));
}

// Puts the points into at most `most` bands by their values on `axes`. Where there are more
// combinations than that, neighbours share a band.
function makeBands(points, axes, most) {
  const placesOf = (point) => axes.map((axis) => axis.places.get(point.values[axis.position]));
  const compare = (one, other) => one.map((place, index) => place - other[index]).find(Boolean) || 0;
  const distinct = new Map(points.map(placesOf).map((places) => [places.join(), places]));
  const combinations = [...distinct.values()].sort(compare);
  const width = Math.ceil(combinations.length / most);
  const bandByKey = new Map(combinations.map((places, index) => [places.join(), Math.floor(index / width)]));
  return {
    // The values at which each band starts.
    labels: combinations.filter((_, index) => index % width === 0)
      .map((places) => places.map((place, index) => axes[index].values[place])),
    bandOf: (point) => bandByKey.get(placesOf(point).join()),
    isMerged: width > 1,
  };
}

// One axis runs across, and all the others down. `cells[y][x]` lists the rows that fall there.
export function layOut(sweep, across, mostAcross, mostDown) {
  const downAxes = sweep.axes.filter((axis) => axis !== across);
  const x = makeBands(sweep.points, [across], mostAcross);
  const y = makeBands(sweep.points, downAxes, mostDown);
  const cells = y.labels.map(() => x.labels.map(() => []));
  for (const point of sweep.points) cells[y.bandOf(point)][x.bandOf(point)].push(point.row);
  return {across, downAxes, x: x.labels, y: y.labels, cells, isMerged: x.isMerged || y.isMerged};
}
