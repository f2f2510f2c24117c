// The constraint network.
"use strict";

const ROOM = "room";
const COLOURS = 8;
const ROOMY_RING = 7; // With more objects than this, the ring starts larger.
const GROWTH = 1.07; // The ring grows by this until no label covers another,
const MOST_GROWTHS = 24; // or this often.
const LEAST_SCALE = 0.58; // A network that would shrink further scrolls instead.
const [LINE_HEIGHT, LONGEST_LINE] = [15, 11]; // In pixels, and in letters.
const ALONG_EDGE = [0.47, 0.38, 0.58, 0.3, 0.66, 0.23, 0.74, 0.16, 0.82];
const [NAME_FONT, CODE_FONT] = ["14px system-ui, sans-serif", "600 12px ui-monospace, Menlo, Consolas, monospace"];

const ruler = new OffscreenCanvas(1, 1).getContext("2d");

const bare = (code) => String(code).split(":").pop();
const sameFact = (a, b) => ["subject", "relation", "object"].every((key) => a[key] === b[key]);

// The objects of a question, in the order that numbers and colours them.
function castOf(row) {
  const named = [row.subject, row.object, ...row.facts.flatMap((fact) => [fact.subject, fact.object])];
  const aliases = new Map((row.aliases ?? []).map(({ name, alias }) => [name, alias]));
  const names = unique(named).filter((name) => name != null && name !== ROOM);
  return new Map(names.map((name, place) => [name, { name, place, label: aliases.get(name) ?? name }]));
}

function token(member, x, y, radius, ...more) {
  return svg("g", { class: `token colour-${member.place % COLOURS}`, ...pointsAt(member.name) },
    svg("title", {}, member.label),
    svg("circle", { cx: x, cy: y, r: radius }),
    svg("text", { class: "number", x, y, "font-size": radius * 1.15 }, member.place + 1),
    more);
}

function widthOf(text, font) {
  ruler.font = font;
  return ruler.measureText(text).width;
}

const wrapped = (text) => text.match(new RegExp(`\\S.{0,${LONGEST_LINE - 1}}(?= |$)|\\S+`, "g")) ?? [];

// Boxes are given by their middles.
const overlap = (a, b) =>
  Math.abs(a.x - b.x) < (a.width + b.width) / 2 + 2 && Math.abs(a.y - b.y) < (a.height + b.height) / 2 + 2;

function arrow({ from, to, lines, kind, box }) {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const degrees = Math.atan2(to.y - from.y, to.x - from.x) * 180 / Math.PI;
  const { x, y, width, height } = box;
  return [
    svg("g", { class: `arrow ${kind}`, transform: `translate(${from.x} ${from.y}) rotate(${degrees})` },
      svg("line", { x1: 16, x2: length - 24 }),
      svg("path", { d: `M${length - 16} 0l-10 -4.5v9z` })),
    svg("g", { class: `edge ${kind}` },
      svg("rect", { x: x - width / 2, y: y - height / 2, width, height, rx: 9 }),
      lines.map((line, i) => svg("text", { x, y: y + (i - (lines.length - 1) / 2) * LINE_HEIGHT }, line))),
  ];
}

// Objects round a ring, in the order of a walk along the facts, so that few edges cross.
function ringOf(cast, facts, scale) {
  const order = new Set();
  const visit = (name) => {
    if (order.has(name) || !cast.has(name)) return;
    order.add(name);
    for (const { subject, object } of facts) {
      if (subject === name) visit(object);
      if (object === name) visit(subject);
    }
  };
  for (const name of cast.keys()) visit(name);
  return new Map([...order].map((name, place) => {
    const angle = 2 * Math.PI * place / order.size;
    const [east, south] = [Math.sin(angle), -Math.cos(angle)];
    return [name, { x: 124 * scale * east, y: 122 * scale * south, east, south }];
  }));
}

// Gives each node and edge a `box` for its label. Returns them all, and whether they are apart.
function placeLabels(nodes, edges, ring) {
  const boxes = [...ring.values()].map(({ x, y }) => ({ x, y, width: 30, height: 30 }));
  let apart = true;
  const place = (owner, spots) => {
    const free = spots.find((spot) => !boxes.some((box) => overlap(box, spot)));
    apart &&= Boolean(free);
    boxes.push(owner.box = free ?? spots[0]);
  };
  for (const node of nodes) {
    const { x, y, east, south } = Object.assign(node, ring.get(node.name));
    const { width, height } = node;
    const outside = { x, y: y + (south > 0 ? 1 : -1) * (18 + height / 2), width, height };
    const beside = { x: x + Math.sign(east) * (18 + width / 2), y, width, height };
    const aslant = { ...outside, x: x + Math.sign(east) * (width / 2 - 10) };
    place(node, Math.abs(east) > 0.35 && nodes.length > ROOMY_RING ? [beside, aslant] : [outside, aslant, beside]);
  }
  for (const edge of edges) Object.assign(edge, { from: ring.get(edge.a), to: ring.get(edge.b) });
  const lengthOf = ({ from, to }) => Math.hypot(to.x - from.x, to.y - from.y);
  for (const edge of edges.toSorted((a, b) => lengthOf(a) - lengthOf(b))) {
    const { from, to, width, height } = edge;
    // Of two arrows between one pair, each has its label on its own half.
    const parts = ALONG_EDGE.filter((part) => !edge.hasOpposite || part < 0.4);
    const at = (part, axis) => from[axis] + (to[axis] - from[axis]) * part;
    const on = parts.map((part) => ({ x: at(part, "x"), y: at(part, "y"), width, height }));
    // Where an arrow is too short to hold its label, the label touches it from one side.
    const [axis, shift] = Math.abs(to.x - from.x) > Math.abs(to.y - from.y) ? ["y", height / 2] : ["x", width / 2];
    place(edge, [...on, ...[1, -1].flatMap((side) => on.map((spot) => ({ ...spot, [axis]: spot[axis] + side * shift })))]);
  }
  return { boxes, apart };
}

// `marked` facts are drawn as the ones that clash.
function networkDiagram(row, facts, marked = []) {
  const cast = castOf(row);
  const codes = (some) => some.map((fact) => bare(fact.relation));
  const clash = (some) => (some.some((fact) => marked.some((other) => sameFact(fact, other))) ? "clash" : "");
  const between = (a, b) => facts.filter((fact) => fact.subject === a && fact.object === b);
  const nodes = [...cast.values()].map(({ name, label }) => {
    const [inRoom, kind] = [codes(between(name, ROOM)).join(" · "), clash(between(name, ROOM))];
    const width = Math.max(widthOf(label, NAME_FONT), widthOf(inRoom, CODE_FONT)) + 4;
    return { name, label, inRoom, kind, width, height: inRoom ? 35 : 18 };
  });
  const edges = [];
  for (const a of cast.keys()) {
    for (const b of cast.keys()) {
      const [stated, asked] = [between(a, b), a === row.subject && b === row.object];
      if (a === b || !(stated.length || asked)) continue;
      const joined = codes(stated).join(" · ") || "?";
      const lines = joined.length > LONGEST_LINE ? codes(stated).flatMap(wrapped) : [joined];
      const width = Math.max(...lines.map((line) => widthOf(line, CODE_FONT))) + 12;
      const [kind, hasOpposite] = [asked ? "asked" : clash(stated), between(b, a).length > 0];
      edges.push({ a, b, lines, kind, hasOpposite, width, height: lines.length * LINE_HEIGHT + 5 });
    }
  }
  let layout;
  for (let growths = 0; !layout?.apart && growths <= MOST_GROWTHS; growths++) {
    const scale = Math.max(1, Math.sqrt(cast.size / ROOMY_RING)) * GROWTH ** growths;
    layout = placeLabels(nodes, edges, ringOf(cast, row.facts, scale));
  }
  const reach = (least, axis, size) => Math.max(least, ...layout.boxes.map((box) => Math.abs(box[axis]) + box[size] / 2 + 6));
  const [across, down] = [reach(200, "x", "width"), reach(176, "y", "height")];
  const arrows = edges.map(arrow);
  const tokens = nodes.map(({ name, label, inRoom, kind, x, y, box }) => token(cast.get(name), x, y, 13,
    svg("text", { class: "label", x: box.x, y: box.y - (inRoom ? 8 : 0) }, label),
    inRoom && svg("text", { class: `unary ${kind}`, x: box.x, y: box.y + 9 }, inRoom)));
  const attributes = { viewBox: [-across, -down, 2 * across, 2 * down].join(" "), role: "img", "aria-label": "Constraint network" };
  const drawing = svg("svg", { class: across > 250 ? "network crowded" : "network", ...attributes },
    arrows.map(([line]) => line), arrows.map(([, label]) => label), tokens);
  drawing.style.minWidth = `${2 * across * LEAST_SCALE}px`;
  return drawing;
}
