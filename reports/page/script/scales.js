// The measures of error, and how a value of each is shown in a small cell.

function shortUlps(ulps) {
  if (ulps === Infinity) return "∞";
  if (ulps > 0 && ulps < 0.95) return "<1";
  return ulps < 999.5 ? String(Math.round(ulps)) : `e${Math.floor(Math.log10(Math.round(ulps)))}`;
}

function shortAbsolute(error) {
  if (error === Infinity) return "∞";
  return error ? `e${Math.floor(Math.log10(error))}` : "0";
}

// By the case's member. The limits are fixed, so that a shade means the same in every map.
export const SCALES = {
  ulp: {label: "ULP", limits: [0, 1, 4, 64, 4096], short: shortUlps},
  abs: {label: "Absolute", limits: [0, 1e-9, 1e-6, 1e-4, 1e-2], short: shortAbsolute},
};

// The class for a value's shade: heat-0 for an exact result, up to heat-5.
export function heatClass(measure, value) {
  return `heat-${SCALES[measure].limits.filter((limit) => value > limit).length}`;
}
