// What the other scripts share. Text only ever enters the page as a text node or as an attribute's value.

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value !== undefined) node.setAttribute(name, value);
  }
  for (const child of children.flat(2)) if (child) node.append(child);
  return node;
}

const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const data = (id) => JSON.parse(document.getElementById(id).textContent);
const percent = (share) => `${Math.round(share * 1000) / 10}%`;

const COSTS = [
  { key: "bytes", name: "Bytes", digits: 0 },
  { key: "instructions", name: "Instructions run", digits: 1 },
  { key: "taken_jumps", name: "Jumps taken", digits: 2 },
];

const TOPICS = {
  frame: "Frame on the hot path",
  "wide-hole": "Wide hole",
  spill: "Spill around calls",
  opaque: "Opaque instruction",
  kept: "Kept as it is",
};

/** The class for a figure that went from `before` to `after`, as far as its digits show. */
function trend(before, after, digits) {
  if (before.toFixed(digits) === after.toFixed(digits)) return "";
  return after < before ? "good" : "bad";
}

/** Buttons of which one is pressed. Calls `choose` with its index, at once and on each change. */
function switcher(label, names, first, choose) {
  const press = (chosen) => {
    buttons.forEach((button, index) => button.setAttribute("aria-pressed", index === chosen));
    choose(chosen);
  };
  const buttons = names.map((name, index) => html("button", { click: () => press(index) }, name));
  press(first);
  return html("div", { class: "switch", role: "group", "aria-label": label }, buttons);
}
