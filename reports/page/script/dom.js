// Builds elements. Strings only ever become text, so nothing from a test can act as markup.

// el("td.number", {title: "x", onclick: f}, "text", [more, children]). Attributes that are null or
// undefined are left out, as are children that are not nodes, text or numbers.
export function el(spec, attributes, ...children) {
  const [tag, ...classes] = spec.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes || {})) {
    if (typeof value === "function") node.addEventListener(name.slice(2), value);
    else if (value !== null && value !== undefined) node.setAttribute(name, value);
  }
  return fill(node, children);
}

// Replaces the children of a node.
export function fill(node, ...children) {
  const isContent = (child) => child instanceof Node || ["string", "number"].includes(typeof child);
  node.replaceChildren(...children.flat(Infinity).filter(isContent));
  return node;
}

// Shows a section that the page keeps hidden until it has content, and the link to it.
export function reveal(id, ...content) {
  const section = document.getElementById(id);
  section.append(...content);
  section.hidden = document.querySelector(`nav a[href="#${id}"]`).hidden = false;
}

// A labelled list to choose from; `options` are [value, text].
export function chooser(label, options, chosen, onChoice) {
  const list = el("select", {onchange: () => onChoice(list.value)},
    options.map(([value, text]) => el("option", {value}, text)));
  list.value = chosen;
  return el("label.chooser", null, el("span", null, label), list);
}

// Buttons of which one is pressed; `options` are [value, content].
export function switcher(label, options, chosen, onChoice) {
  const buttons = options.map(([value, content], index) => el("button", {
    "aria-pressed": value === chosen,
    onclick: () => {
      buttons.forEach((button, other) => button.setAttribute("aria-pressed", other === index));
      onChoice(value);
    },
  }, content));
  return el("div.switcher", {role: "group", "aria-label": label}, buttons);
}

export function columnHeading({platform, id, kind}) {
  return el("th", {scope: "col"}, platform && el("div.platform", null, platform), id, " ", el("small", null, kind));
}
