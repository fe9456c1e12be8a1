// Shows a long list a page at a time, which keeps the document small however many cases there are.
import {el, fill} from "./dom.js";
import {formatCount} from "./format.js";

// `draw` makes the content for some items. Returns the node, and `show(items, keepPlace)`.
export function pager(size, noun, draw) {
  let items = [];
  let first = 0;
  const content = el("div");
  const place = el("span");
  const previous = el("button", {onclick: () => turn(-size)}, "Previous");
  const next = el("button", {onclick: () => turn(size)}, "Next");
  const controls = el("div.pager", null, place, previous, next);

  function update() {
    const end = Math.min(first + size, items.length);
    fill(content, draw(items.slice(first, end)));
    fill(place, `${noun} ${formatCount(first + 1)} to ${formatCount(end)} of ${formatCount(items.length)}`);
    // A button that was really disabled would lose the focus.
    previous.setAttribute("aria-disabled", first === 0);
    next.setAttribute("aria-disabled", end === items.length);
    controls.hidden = items.length <= size;
  }

  function turn(step) {
    if (first + step < 0 || first + step >= items.length) return;
    first += step;
    update();
    controls.scrollIntoView({block: "nearest"});
  }

  function show(all, keepPlace) {
    items = all;
    if (!keepPlace || first >= all.length) first = 0;
    update();
  }

  return {node: el("div", null, content, controls), show};
}
