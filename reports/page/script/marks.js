// How a result is shown: always a symbol and a word, so that colour is never needed.
import {el} from "./dom.js";

export const MARK_WORDS = {
  failed: "failed",
  error: "error",
  flaky: "flaky",
  idle: "no launch",
  skipped: "skipped",
  passed: "passed",
};

export function hasWarning(result) {
  return result.findings.some((finding) => finding.severity === "warning");
}

export function sign(mark, text = MARK_WORDS[mark]) {
  return el(`span.sign.${mark}`, null, text);
}

// The text beside a result's symbol: its cause, or else that of a warning.
export function remarkOn(result) {
  if (result.status !== "passed") return result.cause && result.cause.id;
  const warning = result.findings.find((finding) => finding.severity === "warning");
  if (warning) return `warning: ${warning.cause.id}`;
  return result.flaky && result.launches === 0 ? MARK_WORDS.idle : undefined;
}
