// Looks for one simple condition that holds for every failure of a sweep and for no pass.

const MOST_VALUES_NAMED = 3;
const USUAL_WIDTHS = [1024, 512, 256, 128, 64, 32, 16, 8, 4, 2];

// Each yields candidates as [words, test of a point's values].
function* oneValue(axes, failures) {
  for (const {name, position} of axes) {
    const value = failures[0][position];
    yield [`${name} = ${value}`, (values) => values[position] === value];
  }
}

function* ranges(axes, failures) {
  for (const {name, position, values: all} of axes.filter((axis) => axis.isNumeric)) {
    const failing = new Set(failures.map((values) => values[position]));
    const sorted = all.filter((value) => failing.has(value));
    const [least, most] = [sorted[0], sorted[sorted.length - 1]];
    yield [`${name} ≥ ${least}`, (values) => Number(values[position]) >= Number(least)];
    yield [`${name} ≤ ${most}`, (values) => Number(values[position]) <= Number(most)];
  }
}

function* relations(axes) {
  const numeric = axes.filter((axis) => axis.isNumeric);
  for (const {name, position} of numeric) {
    for (const other of numeric.filter((axis) => axis.position !== position)) {
      yield [`${name} is not a multiple of ${other.name}`, (values) => values[position] % values[other.position] > 0];
      yield [`${name} > ${other.name}`, (values) => Number(values[position]) > Number(values[other.position])];
      yield [`${name} ≠ ${other.name}`, (values) => values[position] !== values[other.position]];
    }
  }
}

function* tails(axes) {
  for (const {name, position} of axes.filter((axis) => axis.isNumeric)) {
    for (const width of USUAL_WIDTHS) {
      yield [`${name} is not a multiple of ${width}`, (values) => values[position] % width > 0];
    }
  }
}

function* fewValues(axes, failures) {
  for (const {name, position, values: all} of axes) {
    const failing = new Set(failures.map((values) => values[position]));
    if (failing.size > MOST_VALUES_NAMED) continue;
    const listed = all.filter((value) => failing.has(value)).join(" or ");
    yield [`${name} = ${listed}`, (values) => failing.has(values[position])];
  }
}

// Returns the condition in words, or null. A case that was skipped or could not start says nothing.
export function failurePattern(sweep, column) {
  const valuesWhere = (status) => sweep.points
    .filter(({row}) => row.cases[column] && row.cases[column].status === status).map(({values}) => values);
  const [failures, passes] = [valuesWhere("failed"), valuesWhere("passed")];
  if (failures.length < 2 || !passes.length) return null;
  for (const candidates of [oneValue, ranges, relations, tails, fewValues]) {
    for (const [words, holds] of candidates(sweep.axes, failures)) {
      if (failures.every(holds) && !passes.some(holds)) return words;
    }
  }
  return null;
}
