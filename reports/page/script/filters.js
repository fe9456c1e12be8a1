// The controls above the table.
import {writeAddress} from "./address.js";
import {chooser, el, fill, switcher} from "./dom.js";
import {formatCount} from "./format.js";
import {cases, columns} from "./model.js";
import {NO_FILTERS, ORDERS, VIEWS, causesOf} from "./query.js";

// Returns the node, and `set(parameters)`, which takes anything with a `get(name)`.
export function filterBar(onChange) {
  const node = el("div.filters", {role: "search"});
  const results = cases.filter(Boolean);
  const causeIds = [...new Set(results.flatMap((result) => causesOf(result).map(({id}) => id)))].filter(Boolean).sort();
  const views = [...VIEWS].map(([value, [label, isShown]]) => [value, label, results.filter(isShown).length]);
  const options = {
    show: views.filter(([value, , count]) => count || !value).map(([value, label, count]) =>
      [value, [label, " ", el("small", null, formatCount(count))]]),
    device: [["", "Any"], ...columns.map(({label}, index) => [String(index), label])],
    cause: [["", "Any"], ...causeIds.map((id) => [id, id])],
    order: [...ORDERS].map(([value, [label]]) => [value, label]),
  };
  const filters = {...NO_FILTERS};

  const setter = (name) => (value) => {
    filters[name] = value;
    onChange(filters);
    writeAddress(filters);
  };

  function set(parameters) {
    for (const name of Object.keys(filters)) {
      const value = parameters.get(name) || "";
      filters[name] = !options[name] || options[name].some(([known]) => known === value) ? value : "";
    }
    const choose = (label, name) => chooser(label, options[name], filters[name], setter(name));
    fill(node,
      el("input", {
        type: "search",
        value: filters.search,
        placeholder: "Search names, messages, files and output",
        "aria-label": "Search cases",
        "aria-keyshortcuts": "/",
        oninput: ({target}) => setter("search")(target.value),
      }),
      columns.length > 1 && choose("Device", "device"),
      causeIds.length > 0 && choose("Cause", "cause"),
      choose("Order", "order"),
      switcher("Show", options.show, filters.show, setter("show")));
    onChange(filters);
  }

  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target.closest("input, select, dialog")) return;
    event.preventDefault();
    node.querySelector("input").select();
  });
  return {node, set};
}
