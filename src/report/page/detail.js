// One stencil: its figures, its advice, the listing and the graph.

/** A longer listing shows this many rows, and more on demand. */
const ROWS_AT_ONCE = 2000;
/** A broader graph goes above the listing. */
const MAX_WIDTH_BESIDE = 520;

function figures(before, after, gain) {
  const figure = (name, title, ...value) => html("div", { title }, html("dt", {}, name), html("dd", {}, value));
  const change = ({ key, name, digits }) => {
    const [old, now] = [before, after].map((cost) => cost[key].toFixed(digits));
    const result = html("b", { class: trend(before[key], after[key], digits) }, now);
    return figure(name, undefined, html("span", { class: "faint" }, `${old} → `), result);
  };
  const share = html("b", { class: trend(0, -gain, 3) }, percent(gain));
  return html(
    "dl",
    { class: "figures" },
    COSTS.map(change),
    figure("Gain", "Fewer instructions and taken jumps", share),
  );
}

function names(...groups) {
  const group = ([title, items, style]) =>
    items.length > 0 &&
    html(
      "p",
      { class: "names" },
      html("span", {}, title),
      items.map((item) => html("code", { class: style }, item)),
    );
  return groups.some(([, items]) => items.length > 0) && html("div", { class: "groups" }, groups.map(group));
}

function instruction(line, side, blocks, choose) {
  const [, mnemonic, operands] = line.text.match(/^(\S*) ?(.*)$/su);
  const parts = [`${mnemonic.padEnd(6)} `];
  let rest = line.goal ? operands.slice(0, -line.goal.length) : operands;
  for (const hole of line.holes ?? []) {
    const start = rest.indexOf(hole);
    if (start < 0) continue;
    parts.push(rest.slice(0, start), html("span", { class: "hole" }, hole));
    rest = rest.slice(start + hole.length);
  }
  const goal = blocks.has(line.goal)
    ? html("button", { class: "goal", tabindex: -1, click: () => choose(side, line.goal) }, line.goal)
    : html("span", { class: "goal" }, line.goal);
  const odds =
    line.odds !== undefined && html("span", { class: "odds", title: "Taken this often" }, percent(line.odds));
  const comment =
    side === "before" && line.comment && html("span", { class: "comment", title: line.comment }, line.comment);
  return html("div", {}, html("span", { class: "text" }, parts, rest, goal), comment, odds);
}

/** Before and after, side by side. Returns the element, and the function that goes to the rows that pass a test. */
function listingOf(before, form) {
  const listings = { before, after: form };
  const blockAt = (row, side) => row[side] && listings[side].blocks[row[side][0]];
  const lineAt = (row, side) => blockAt(row, side)?.lines[row[side][1]];
  const blocks = new Set([...before.blocks, ...form.blocks].map((block) => block.name));
  const [body, drawn] = [html("tbody"), []];
  const more = html(
    "button",
    { class: "link more", click: () => drawTo(drawn.length + ROWS_AT_ONCE) },
    "Show more rows",
  );
  let region;

  function code(row, side) {
    const [block, line] = [blockAt(row, side), lineAt(row, side)];
    if (!block) return html("td", { class: "code" });
    const isMoved = row.changes?.every((change) => ["moved", "set apart"].includes(change.what));
    const mark = !row.changes ? "" : isMoved ? "shifted" : side === "before" ? "old" : "new";
    const heading = () => [
      html("b", {}, `${block.name} ${block.heat}`),
      ` ${percent(block.frequency)} ${block.label ?? ""}`,
    ];
    return html(
      "td",
      { class: `code ${block.heat} ${mark}` },
      line ? instruction(line, side, blocks, choose) : heading(),
    );
  }

  function draw(row) {
    const [block, line] = [blockAt(row, "after"), lineAt(row, "before") ?? lineAt(row, "after")];
    if (block && block.region !== region) {
      region = block.region;
      const banner = html("td", { class: region, colspan: 2 }, region.toUpperCase());
      body.append(html("tr", { class: "banner" }, html("td", { colspan: 2 }), banner));
    }
    const changes = (row.changes ?? []).map(({ what, pass }, index, all) => [
      what === all[index - 1]?.what ? " and " : `${index ? ", " : ""}${what} by `,
      html("b", {}, pass),
    ]);
    const why = (lineAt(row, "after") ?? block)?.why;
    const notes = html("td", { class: "notes" }, changes, why && `${changes.length ? "; " : ""}${why}`);
    const number = html("td", { class: "number" }, line?.line?.toString());
    return body.appendChild(
      html("tr", { class: line ? "" : "heading" }, number, code(row, "before"), code(row, "after"), notes),
    );
  }

  function drawTo(end) {
    for (const row of form.rows.slice(drawn.length, end)) drawn.push(draw(row));
    more.hidden = drawn.length === form.rows.length;
  }

  function goTo(isWanted) {
    const found = form.rows.flatMap((row, index) => (isWanted(row) ? [index] : []));
    if (found.length === 0) return;
    drawTo(found.at(-1) + 1);
    body.querySelectorAll(".chosen").forEach((row) => row.classList.remove("chosen"));
    found.forEach((index) => drawn[index].classList.add("chosen"));
    drawn[found[0]].scrollIntoView({ block: "center" });
  }

  const choose = (side, name) => goTo((row) => blockAt(row, side)?.name === name);
  const chooseLine = (number) => goTo((row) => ["before", "after"].some((side) => lineAt(row, side)?.line === number));
  drawTo(ROWS_AT_ONCE);
  const titles = [
    ["number", ""],
    ["", "Before"],
    ["", "After"],
    ["notes", "Notes"],
  ];
  const head = html(
    "thead",
    {},
    html(
      "tr",
      {},
      titles.map(([style, title]) => html("th", { class: style }, title)),
    ),
  );
  const element = html("section", { "aria-label": "Listing" }, html("table", { class: "listing" }, head, body), more);
  return { element, choose, chooseLine };
}

function graphsOf(before, form, choose) {
  const picture = html("div");
  const show = (index) => {
    const [side, listing] = [
      ["before", before],
      ["after", form],
    ][index];
    picture.replaceChildren(drawGraph(listing, (name) => choose(side, name)));
  };
  const legend = [
    ["hot", "hot path"],
    ["", "runs on"],
    ["jumps", "jumps"],
  ];
  return html(
    "section",
    { class: "graph" },
    html("header", {}, html("h3", {}, "Control flow"), switcher("Graph", ["Before", "After"], 1, show)),
    html(
      "div",
      { class: "legend" },
      legend.map(([style, name]) => html("span", { class: style }, name)),
    ),
    picture,
  );
}

function detail(stencil) {
  const [costs, view] = [html("div"), html("div", { class: "form" })];
  let listing;
  const show = (index) => {
    const form = stencil.after[index];
    listing = listingOf(stencil.before, form);
    if (form.cost) costs.replaceChildren(figures(stencil.before.cost, form.cost, form.gain));
    const graph = form.cost && graphsOf(stencil.before, form, listing.choose);
    const isBroad = graph?.querySelector("svg")?.getAttribute("width") > MAX_WIDTH_BESIDE;
    const views = isBroad
      ? html("div", { class: "views" }, graph, listing.element)
      : html("div", { class: "views beside" }, listing.element, graph);
    view.replaceChildren(...[names(["When", form.conditions, "hole"]), views].filter(Boolean));
  };
  const forms = switcher(
    "Form",
    stencil.after.map((_, index) => (index ? `Variant ${index}` : "General form")),
    0,
    show,
  );
  const advice = ({ topic, line, finding, remedy }) => {
    const link = html("button", { class: "link", click: () => listing.chooseLine(line) }, `line ${line}`);
    return html(
      "li",
      {},
      html("b", {}, TOPICS[topic]),
      ", ",
      link,
      `. ${finding} `,
      html("span", { class: "faint" }, remedy),
    );
  };
  const isProved = stencil.proof.verdict === "proved";
  return html(
    "article",
    {},
    html("a", { class: "back", href: "#" }, "← All stencils"),
    html(
      "header",
      { class: "title" },
      html("h2", {}, stencil.name),
      html(
        "span",
        { class: `verdict ${isProved ? "good" : "bad"}` },
        isProved ? "✓ Proved" : "Proved only in a less optimized form",
      ),
      html("p", { class: "faint" }, [stencil.file, stencil.target, stencil.proof.why].filter(Boolean).join(" · ")),
    ),
    stencil.before.cost && costs,
    names(["Holes", stencil.holes, "hole"], ["Exits", stencil.exits, "link"]),
    stencil.advice.length > 0 && html("ul", { class: "advice", "aria-label": "Advice" }, stencil.advice.map(advice)),
    stencil.after.length > 1 && forms,
    view,
  );
}
