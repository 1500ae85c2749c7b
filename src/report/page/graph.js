// Draws a listing's control-flow graph in layers, with the hot path as straight as it can be.

const MAX_DRAWN_EDGES = 400;
const [NODE_HEIGHT, LAYER_HEIGHT, GAP, MARGIN] = [22, 56, 12, 22];

/** The blocks' nodes, with their links. Each way out but the continuation gets a node of its own, so that it stays near its block. */
function graphOf(listing) {
  const node = (name, more) => ({
    name,
    width: 18 + 6.8 * name.length,
    links: [],
    above: [],
    below: [],
    rank: 0,
    ...more,
  });
  const blocks = listing.blocks.map((block) => node(block.name, { block, width: 50 + 7 * block.name.length }));
  const byName = new Map(blocks.map((it) => [it.name, it]));
  const continuation = node("continue", { isEnd: true });
  for (const from of blocks) {
    for (const edge of [...from.block.edges].sort((a, b) => b.chance - a.chance || a.jumps - b.jumps)) {
      const short = edge.to.replace(/^_JIT_(EXIT_)?/, "").replace(/^(.{15}).{2,}/u, "$1…");
      const known = { block: byName.get(edge.to), continuation }[edge.kind];
      from.links.push({ from, to: known ?? node(short, { fullName: edge.to }), edge });
    }
  }
  return blocks;
}

/** Ranks each node below all that lead to it, but for loops. Returns the layers, the likelier sides to the left. */
function layersOf(blocks) {
  const [preorder, postorder] = [[], []];
  const visit = (node) => {
    node.isOpen = node.isSeen = true;
    preorder.push(node);
    for (const link of node.links) {
      link.isBack = link.to.isOpen;
      if (!link.to.isSeen) visit(link.to);
    }
    node.isOpen = false;
    postorder.push(node);
  };
  for (const node of blocks) if (!node.isSeen) visit(node);
  for (const node of postorder.reverse()) {
    for (const link of node.links) if (!link.isBack) link.to.rank = Math.max(link.to.rank, node.rank + 1);
  }
  // A link that spans layers passes through a narrow node in each.
  const layers = [];
  const place = (node) => (layers[node.rank] ??= []).push(node);
  const walk = (node) => {
    node.isPlaced = true;
    place(node);
    for (const link of node.links.filter((it) => it.to !== node)) {
      const [top, bottom] = link.isBack ? [link.to, node] : [node, link.to];
      link.path = [top];
      for (let rank = top.rank + 1; rank < bottom.rank; rank++)
        link.path.push({ rank, width: 0, above: [], below: [] });
      link.path.slice(1).forEach(place);
      link.path.push(bottom);
      link.path.slice(1).forEach((lower, index) => {
        const upper = link.path[index];
        const step = { upper, lower, link, weight: upper.name || lower.name ? 1 : 8 };
        upper.below.push(step);
        lower.above.push(step);
      });
      if (!link.to.isPlaced) walk(link.to);
    }
  };
  for (const node of preorder) if (!node.isPlaced) walk(node);
  return layers;
}

/** Marks the likeliest way down from the entry, which is drawn as one straight line. */
function markSpine(entry) {
  entry.isSpine = true;
  const onward = (node) => node.links.filter((link) => !link.isBack).sort((a, b) => b.edge.hot - a.edge.hot)[0];
  for (let link = onward(entry); link; link = onward(link.to)) {
    for (const part of [link, ...link.path]) part.isSpine = true;
  }
}

function crossings(layers) {
  let count = 0;
  for (const steps of layers.map((layer) => layer.flatMap((node) => node.below))) {
    for (const a of steps) for (const b of steps) count += a.upper.x < b.upper.x && a.lower.x > b.lower.x;
  }
  return count;
}

/** Sorts each layer by where its neighbours are, downwards and upwards, and keeps the order with the fewest crossings. */
function untangle(layers) {
  const number = (layer) => layer.forEach((node, index) => (node.x = index));
  layers.forEach(number);
  let best = { count: crossings(layers), layers: layers.map((layer) => [...layer]) };
  for (let sweep = 0; sweep < 8 && best.count > 0; sweep++) {
    const [side, end] = sweep % 2 ? ["above", "upper"] : ["below", "lower"];
    for (const layer of sweep % 2 ? layers : [...layers].reverse()) {
      let last = 0;
      for (const node of layer) {
        // A node without neighbours on that side stays beside the one before it.
        if (node[side].length) last = node[side].reduce((sum, step) => sum + step[end].x, 0) / node[side].length;
        node.barycenter = last;
      }
      number(layer.sort((a, b) => a.barycenter - b.barycenter));
    }
    const count = crossings(layers);
    if (count < best.count) best = { count, layers: layers.map((layer) => [...layer]) };
  }
  return best.layers;
}

/** Moves each node towards its neighbours. Nodes that would overlap move as one group, to the mean of their targets. */
function spread(layers) {
  for (const layer of layers) {
    layer.reduce((left, node) => (node.x = node.offset = left + node.width / 2) + node.width / 2 + GAP, 0);
  }
  for (let sweep = 0; sweep < 60; sweep++) {
    for (const layer of sweep % 2 ? [...layers].reverse() : layers) {
      const groups = [];
      for (const node of layer) {
        const [weight, target] = node.isSpine ? [1e9, 0] : [0.01, node.x];
        let group = { nodes: [node], weight, sum: weight * (target - node.offset) };
        for (const step of [...node.above, ...node.below]) {
          group.weight += step.weight;
          group.sum += step.weight * ((step.upper === node ? step.lower : step.upper).x - node.offset);
        }
        while (groups.length && groups.at(-1).sum / groups.at(-1).weight > group.sum / group.weight) {
          const left = groups.pop();
          group = {
            nodes: left.nodes.concat(group.nodes),
            weight: left.weight + group.weight,
            sum: left.sum + group.sum,
          };
        }
        groups.push(group);
      }
      for (const group of groups) for (const node of group.nodes) node.x = group.sum / group.weight + node.offset;
    }
  }
}

/** Puts all the narrow nodes of a long link in one line, if there is room. */
function straighten(link, layers) {
  const bends = link.path?.slice(1, -1) ?? [];
  const neighbour = (node, side) => layers[node.rank][layers[node.rank].indexOf(node) + side];
  const limit = (node, side) => {
    const other = neighbour(node, side);
    return other ? other.x - side * (other.width / 2 + GAP / 2) : side * Infinity;
  };
  const [least, most] = [
    Math.max(...bends.map((node) => limit(node, -1))),
    Math.min(...bends.map((node) => limit(node, 1))),
  ];
  const mean = bends.reduce((sum, node) => sum + node.x, 0) / bends.length;
  if (least <= most) for (const node of bends) node.x = Math.max(least, Math.min(most, mean));
}

const middle = (node) => MARGIN + node.rank * LAYER_HEIGHT;

/** Where a step meets a node: the steps of one side stand next to each other, in the order of their other ends. */
function port(node, steps, step, end) {
  const order = [...steps].sort((a, b) => a[end].x - b[end].x);
  const spine = order.findIndex((it) => it.link.isSpine);
  const centre = spine < 0 ? (steps.length - 1) / 2 : spine;
  const room = Math.max(node.width / 2 - 8, 0) / Math.max(centre, steps.length - 1 - centre, 1);
  return node.x + (order.indexOf(step) - centre) * Math.min(room, spine < 0 ? 26 : 22);
}

function drawLink(link) {
  const { from, edge, path, isBack } = link;
  const half = NODE_HEIGHT / 2;
  let line, head, labelAt;
  if (path) {
    const steps = path.slice(0, -1).map((node) => node.below.find((step) => step.link === link));
    const points = steps.map((step) => [
      [port(step.upper, step.upper.below, step, "lower"), middle(step.upper) + half],
      [port(step.lower, step.lower.above, step, "upper"), middle(step.lower) - half],
    ]);
    if (isBack) points.reverse().forEach((pair) => pair.reverse());
    const [[x, y], way] = [points.at(-1)[1], isBack ? -1 : 1];
    head = `${x},${y} ${x - 4},${y - 6 * way} ${x + 4},${y - 6 * way}`;
    points.at(-1)[1] = [x, y - 5 * way];
    line = points.map(([[x0, y0], [x1, y1]], index) => {
      const y = (y0 + y1) / 2;
      return `${index ? "L" : "M"}${x0},${y0} C${x0},${y} ${x1},${y} ${x1},${y1}`;
    });
    const [[x0, y0], [x1]] = points[0];
    labelAt = [x0 + 0.35 * (x1 - x0), y0 + 12 * way];
  } else {
    const [x, y] = [from.x + from.width / 2, middle(from)];
    line = [`M${x},${y + 6} C${x + 16},${y + 12} ${x + 16},${y - 8} ${x + 5},${y - 5}`];
    head = `${x},${y - 5} ${x + 6},${y - 9} ${x + 6},${y - 1}`;
    labelAt = [x + 8, y + 17];
  }
  const hasOdds = from.links.length === 2 && edge.chance > 0 && edge.chance < 1;
  return svg(
    "g",
    { class: `edge${edge.hot ? " hot" : ""}${edge.jumps ? " jumps" : ""}` },
    svg("title", {}, `${from.name} → ${edge.to}: ${percent(edge.chance)}`),
    svg("path", { d: line.join(" ") }),
    svg("polygon", { points: head }),
    hasOdds && svg("text", { x: labelAt[0], y: labelAt[1] }, percent(edge.chance)),
  );
}

function drawNode(node, choose) {
  const { block, width } = node;
  const box = svg("rect", { x: -width / 2, y: -NODE_HEIGHT / 2, width, height: NODE_HEIGHT, rx: block ? 5 : 11 });
  const transform = `translate(${node.x},${middle(node)})`;
  if (!block) {
    const title = svg("title", {}, node.fullName ?? "the next stencil");
    return svg("g", { class: node.isEnd ? "node hot" : "node", transform }, title, box, svg("text", {}, node.name));
  }
  const click = () => choose(block.name);
  const keydown = (event) => ["Enter", " "].includes(event.key) && (event.preventDefault(), click());
  const share = block.frequency < 0.1 ? percent(block.frequency) : `${Math.round(block.frequency * 100)}%`;
  return svg(
    "g",
    {
      class: `node ${block.heat}`,
      transform,
      role: "button",
      tabindex: 0,
      "aria-label": `${block.name}, ${block.heat}`,
      click,
      keydown,
    },
    svg("title", {}, [block.why, ...block.lines.map((line) => line.text)].filter(Boolean).join("\n")),
    box,
    svg("text", {}, svg("tspan", { class: "name" }, block.name), svg("tspan", { class: "share", dx: 5 }, share)),
  );
}

/** `choose` gets the name of a block that is clicked. */
function drawGraph(listing, choose) {
  const count = listing.blocks.reduce((sum, block) => sum + block.edges.length, 0);
  if (count > MAX_DRAWN_EDGES) return html("p", {}, `${count} edges are too many to draw here. Use --format dot.`);
  const blocks = graphOf(listing);
  const layers = untangle(layersOf(blocks));
  const links = blocks.flatMap((node) => node.links).sort((a, b) => a.edge.hot - b.edge.hot);
  markSpine(blocks[0]);
  spread(layers);
  for (const link of [...links, ...links]) straighten(link, layers);
  const left = Math.min(...layers.map((layer) => layer[0].x - layer[0].width / 2)) - MARGIN;
  const width = Math.max(...layers.map((layer) => layer.at(-1).x + layer.at(-1).width / 2)) + MARGIN - left;
  const height = 2 * MARGIN + (layers.length - 1) * LAYER_HEIGHT;
  const picture = svg(
    "svg",
    { viewBox: `${left} 0 ${width} ${height}`, width, role: "group", "aria-label": "Control-flow graph" },
    links.map(drawLink),
    layers
      .flat()
      .filter((node) => node.name)
      .map((node) => drawNode(node, choose)),
  );
  // It shrinks to fit, as long as it can be read.
  Object.assign(picture.style, { maxWidth: "100%", minWidth: `${0.7 * width}px` });
  return picture;
}
