// The table of stencils, and what is open. The address names the open stencil, so that it can be linked to.

const [main, filters, table] = ["main", "#filters", "#stencils"].map((selector) => document.querySelector(selector));
const [rows, byKey] = [table.tBodies[0], new Map()];
const stencils = data("summary");
const collator = new Intl.Collator("en", { numeric: true });
const cost = (key) => (stencil) => stencil.after?.[key] ?? -1;
const COLUMNS = [
  { name: "Stencil", title: "A dot marks advice" },
  { name: "Bytes", title: "Bytes up to the continuation", value: cost("bytes") },
  { name: "Instrs", title: "Instructions that a run is expected to take", value: cost("instructions") },
  { name: "Jumps", title: "Jumps that a run is expected to take", value: cost("taken_jumps") },
  { name: "Gain", title: "Fewer instructions and taken jumps", value: (stencil) => stencil.gain },
];
let [sorted, shown, current] = [stencils, [], undefined];

function rowOf(stencil) {
  const { before, after, gain, name } = stencil;
  const figure = ({ key, digits }) =>
    after
      ? html(
          "td",
          { class: trend(before[key], after[key], digits), title: `was ${before[key].toFixed(digits)}` },
          after[key].toFixed(digits),
        )
      : html("td", {}, "–");
  const href = `#${encodeURIComponent(stencil.key)}`;
  const style = `${stencil.advice.length ? "advised" : ""} ${stencil.proved ? "" : "bad"}`;
  stencil.link = html(
    "a",
    { href, tabindex: -1, class: style },
    name.split(/(?<=[^_]_)/).map((part) => [part, html("wbr")]),
  );
  const title = [name, stencil.file, ...stencil.advice.map((topic) => TOPICS[topic])].join("\n");
  const gained = html("td", { class: trend(0, -gain, 2) || "faint" }, `${Math.round(gain * 100)}%`);
  const click = (event) => event.target !== stencil.link && (stencil.link.click(), stencil.link.focus());
  return html("tr", { click }, html("td", { title }, stencil.link), COSTS.map(figure), gained);
}

/** Of all the rows, the Tab key stops at one. */
function setTabStop() {
  const stop = shown.includes(current) ? current : shown[0];
  for (const stencil of stencils)
    if ((stencil.link.tabIndex === 0) !== (stencil === stop)) stencil.link.tabIndex = stencil === stop ? 0 : -1;
}

function filter() {
  const { text, advice, bytes, jumps, gain } = filters.elements;
  const words = text.value.toLowerCase().split(/\s+/);
  const reaches = (input, value) => input.value === "" || value >= input.valueAsNumber;
  shown = sorted.filter(
    (stencil) =>
      words.every((word) => stencil.name.toLowerCase().includes(word)) &&
      (advice.value === "" || stencil.advice.includes(advice.value)) &&
      reaches(bytes, stencil.after?.bytes) &&
      reaches(jumps, stencil.after?.taken_jumps) &&
      reaches(gain, Math.round(stencil.gain * 100)),
  );
  rows.replaceChildren(
    fill(
      document.createDocumentFragment(),
      {},
      shown.map((stencil) => stencil.row),
    ),
  );
  const total = `${stencils.length} stencil${stencils.length === 1 ? "" : "s"}`;
  document.getElementById("count").textContent = shown.length < stencils.length ? `${shown.length} of ${total}` : total;
  document.getElementById("nothing").hidden = shown.length > 0;
  setTabStop();
}

/** A first click puts names in order, and the greatest figures first. */
function sortBy({ value, cell }) {
  const was = cell.getAttribute("aria-sort");
  const rises = was ? was === "descending" : !value;
  for (const column of COLUMNS) column.cell.removeAttribute("aria-sort");
  cell.setAttribute("aria-sort", rises ? "ascending" : "descending");
  const compare = value ? (a, b) => value(a) - value(b) : (a, b) => collator.compare(a.name, b.name);
  sorted = [...stencils].sort(rises ? compare : (a, b) => compare(b, a));
  filter();
}

function overview() {
  const total = (side) =>
    Object.fromEntries(
      COSTS.map(({ key }) => [key, stencils.reduce((sum, stencil) => sum + (stencil[side]?.[key] ?? 0), 0)]),
    );
  const [before, after] = [total("before"), total("after")];
  const work = (cost) => cost.instructions + cost.taken_jumps;
  const fallen = stencils.filter((stencil) => !stencil.proved).length;
  const verdict = html(
    "span",
    { class: `verdict ${fallen ? "bad" : "good"}` },
    fallen ? `${fallen} proved only in a less optimized form` : "✓ All proved",
  );
  const topic = ({ value, text }) => {
    const click = () => ((filters.elements.advice.value = value), filter());
    const count = stencils.filter((stencil) => stencil.advice.includes(value)).length;
    return html("li", {}, html("b", {}, text), " in ", html("button", { class: "link", click }, `${count} of them`));
  };
  const keys = [
    ["/", "Filter"],
    ["↑ ↓", "Open the previous or the next stencil"],
    ["Enter", "Go into the stencil"],
    ["Esc", "Go back to the table"],
  ];
  return html(
    "article",
    {},
    html(
      "header",
      { class: "title" },
      html("h2", {}, `${stencils.length} stencil${stencils.length === 1 ? "" : "s"}`),
      verdict,
    ),
    figures(before, after, work(before) > 0 ? 1 - work(after) / work(before) : 0),
    html("ul", { class: "advice" }, [...filters.elements.advice.options].slice(1).map(topic)),
    html("p", {}, "Open a stencil to see what happened to it."),
    html(
      "dl",
      { class: "keys" },
      keys.map(([key, use]) => [html("dt", {}, html("kbd", {}, key)), html("dd", {}, use)]),
    ),
  );
}

function open(stencil) {
  const previous = current;
  previous?.row.removeAttribute("aria-current");
  current = stencil;
  current?.row.setAttribute("aria-current", "true");
  document.body.classList.toggle("open", Boolean(current));
  document.title = current ? `${current.name} · stencilopt` : "stencilopt";
  main.replaceChildren(current ? detail(data(`stencil-${current.index}`)) : overview());
  main.scrollTo(0, 0);
  setTabStop();
  current?.row.scrollIntoView({ block: "nearest" });
  // In a narrow window, the part that had the focus is now hidden.
  if (!table.checkVisibility()) main.focus();
  else if (!current) previous?.link.focus();
}

function step(from, distance) {
  const next =
    shown[Math.max(0, Math.min(shown.length - 1, shown.findIndex((stencil) => stencil.link === from) + distance))];
  next?.link.focus();
  if (next && main.checkVisibility()) location.replace(next.link.href);
}

function onKey(event) {
  const { key, target } = event;
  const distance = { ArrowDown: 1, ArrowUp: -1, PageDown: 20, PageUp: -20, End: Infinity, Home: -Infinity }[key];
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (rows.contains(target) && distance) step(target, distance);
  else if (rows.contains(target) && key === "Enter" && target === current?.link) main.focus();
  else if (target === filters.elements.text && ["ArrowDown", "Enter"].includes(key)) step(undefined, 0);
  else if (target === document.body && key === "ArrowDown") step(current?.link, 1);
  else if (key === "Escape" && !table.checkVisibility()) location.hash = "";
  else if (key === "Escape" && main.contains(target)) (current ?? shown[0])?.link.focus();
  else if (key === "/" && !target.matches("input") && table.checkVisibility()) filters.elements.text.select();
  else return;
  event.preventDefault();
}

stencils.forEach((stencil, index) => {
  Object.assign(stencil, {
    index,
    key: byKey.has(`#${encodeURIComponent(stencil.name)}`) ? `${stencil.name}/${index}` : stencil.name,
  });
  stencil.row = rowOf(stencil);
  byKey.set(stencil.link.getAttribute("href"), stencil);
});
for (const column of COLUMNS) {
  column.cell = html(
    "th",
    { scope: "col", title: column.title },
    html("button", { click: () => sortBy(column) }, column.name),
  );
  table.tHead.rows[0].append(column.cell);
}
for (const [value, name] of Object.entries(TOPICS)) {
  if (stencils.some((stencil) => stencil.advice.includes(value)))
    filters.elements.advice.append(html("option", { value }, name));
}
fill(filters, { input: filter, submit: (event) => event.preventDefault() }, []);
addEventListener("keydown", onKey);
addEventListener("hashchange", () => open(byKey.get(location.hash)));
filter();
if (stencils.length === 1 && !location.hash) location.replace(stencils[0].link.href);
open(byKey.get(location.hash));
