// Numbers as people read them.

const grouped = new Intl.NumberFormat("en-US");

export function formatCount(count) {
  return grouped.format(count);
}

export function counted(count, noun) {
  return `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;
}

export function formatSeconds(seconds) {
  if (seconds < 0.001) return "<1 ms";
  if (seconds < 0.9995) return `${Math.round(seconds * 1000)} ms`;
  if (seconds < 59.95) return `${seconds.toFixed(1)} s`;
  const whole = Math.round(seconds);
  return `${Math.floor(whole / 60)} min ${whole % 60} s`;
}

export function formatError(error) {
  if (error === Infinity) return "∞";
  if (error < 1e6 && Number.isInteger(error)) return formatCount(error);
  if (error >= 0.01 && error < 1e6) return formatCount(Number(error.toPrecision(3)));
  return error.toExponential(1).replace("+", "");
}
