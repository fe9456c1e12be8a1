// The dialog that tells all that is known of one case, on each device.
import {writeAddress} from "./address.js";
import {copyButton} from "./copy.js";
import {el, fill, switcher} from "./dom.js";
import {formatCount, formatError, formatSeconds} from "./format.js";
import {sign} from "./marks.js";
import {columns, fullName, isBad} from "./model.js";

const dialog = el("dialog", {
  "aria-labelledby": "case-name",
  onclose: () => dialog.open || writeAddress({case: ""}),
  // Its content covers it, so this is a click on the backdrop.
  onmousedown: ({target}) => target === dialog && dialog.close(),
});
document.body.append(dialog);

function causeView(cause, mark, hintBefore) {
  const excerpt = document.getElementById(`excerpt-${cause.excerpt}`);
  return el(`div.finding.${mark}`, null,
    cause.id && el(`h3.sign.${mark}`, null, mark === "accepted" ? `accepted: ${cause.id}` : cause.id),
    el("p.headline", null, cause.headline),
    excerpt ? excerpt.content.cloneNode(true) : cause.place && el("p", null, el("code", null, cause.place)),
    cause.details && el("pre.details", null, cause.details),
    cause.hint && cause.hint !== hintBefore && el("p.remedy", null, el("strong", null, "Remedy: "), cause.hint));
}

// A case's own cause is often one of its findings too.
function causeViews({cause, findings, mark}) {
  const repeats = ({cause: found}) => cause && ["id", "headline", "place"].every((key) => found[key] === cause[key]);
  const all = [{cause, severity: mark}, ...findings.filter((finding) => !repeats(finding))];
  return all.filter((each) => each.cause).map((each, index, shown) =>
    causeView(each.cause, each.severity, index ? shown[index - 1].cause.hint : null));
}

function factsView(result) {
  const rerun = result.rerun && el("code", null, result.rerun);
  const fact = (name, value) => [el("dt", null, name), el("dd", null, value)];
  return el("dl.facts", null,
    fact("Status", sign(result.mark,
      !result.flaky ? result.status : isBad(result) ? "failed in some runs" : "passed on a retry")),
    result.change && fact("Change", [result.change, " ", el("small", null, result.changeDetail)]),
    fact("Device", [columns[result.column].label, " ", el("small", null, columns[result.column].kind)]),
    result.status !== "skipped" && fact("Time", formatSeconds(result.seconds)),
    result.launches !== undefined && fact("Launches", result.launches ? formatCount(result.launches) : "none"),
    result.ulp !== undefined &&
      fact("Largest error", `${formatError(result.ulp)} ULP, ${formatError(result.abs)} absolute`),
    rerun && [el("dt", null, "Rerun"), el("dd.command", null, rerun, copyButton(rerun))]);
}

function caseView(result) {
  return [
    factsView(result),
    causeViews(result),
    result.output && [el("h3", null, "Output"), el("pre.output", {tabindex: 0}, result.output)],
    result.outputLeftOut && el("p.aside", null, "The run printed too much for one page: see results.json."),
  ];
}

export function openCase(result) {
  const view = el("div.case");
  const show = (shown) => {
    fill(view, caseView(shown));
    writeAddress({case: shown.index});
  };
  const onDevices = result.row.cases.filter(Boolean);
  const options = onDevices.map((other) => [other, sign(other.mark, columns[other.column].label)]);
  fill(dialog, el("div", null,
    el("header", null,
      el("h2", {id: "case-name"}, fullName(result.row)),
      el("button", {autofocus: "", onclick: () => dialog.close()}, "Close")),
    onDevices.length > 1 && switcher("Device", options, result, show),
    view));
  show(result);
  if (!dialog.open) dialog.showModal();
}

// A button that opens a case.
export function caseButton(spec, result, attributes, ...content) {
  return el(`button${spec}`, {...attributes, onclick: () => openCase(result)}, content);
}
