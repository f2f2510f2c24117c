// The constraint network, and a witness on its grid.
"use strict";

const ROOM = "room";
const COLOURS = 8;
const ROOMY_RING = 7; // With more objects than this, the network is drawn larger.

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

function arrow(from, to, label, kind, part) {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const degrees = Math.atan2(to.y - from.y, to.x - from.x) * 180 / Math.PI;
  const [x, y] = [from.x + (to.x - from.x) * part, from.y + (to.y - from.y) * part];
  const width = 7.4 * label.length + 12;
  return svg("g", { class: `edge ${kind}` },
    svg("g", { transform: `translate(${from.x} ${from.y}) rotate(${degrees})` },
      svg("line", { x1: 16, x2: length - 24 }),
      svg("path", { d: `M${length - 16} 0l-10 -4.5v9z` })),
    svg("rect", { x: x - width / 2, y: y - 10, width, height: 20, rx: 10 }),
    svg("text", { x, y }, label));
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
    return [name, { x: 132 * scale * Math.sin(angle), y: -122 * scale * Math.cos(angle) }];
  }));
}

// `marked` facts are drawn as the ones that clash.
function networkDiagram(row, facts, marked = []) {
  const cast = castOf(row);
  const scale = Math.max(1, cast.size / ROOMY_RING);
  const ring = ringOf(cast, row.facts, scale);
  const codes = (some) => some.map((fact) => bare(fact.relation)).join(" · ");
  const clash = (some) => (some.some((fact) => marked.some((other) => sameFact(fact, other))) ? "clash" : "");
  const between = (a, b) => facts.filter((fact) => fact.subject === a && fact.object === b);
  const edges = [];
  for (const [a, from] of ring) {
    for (const [b, to] of ring) {
      const [stated, asked] = [between(a, b), a === row.subject && b === row.object];
      const part = between(b, a).length ? 0.3 : 0.47;
      if (a === b || !(stated.length || asked)) continue;
      edges.push(arrow(from, to, codes(stated) || "?", asked ? "asked" : clash(stated), part));
    }
  }
  const nodes = [...ring].map(([name, { x, y }]) => {
    const inRoom = between(name, ROOM);
    const first = y > 0 ? y + 27 : y - (inRoom.length ? 41 : 26);
    return token(cast.get(name), x, y, 13,
      svg("text", { class: "label", x, y: first }, cast.get(name).label),
      svg("text", { class: `unary ${clash(inRoom)}`, x, y: first + 15 }, codes(inRoom)));
  });
  const viewBox = [-200, -176, 400, 352].map((side) => side * scale).join(" ");
  const kind = scale > 1 ? "network crowded" : "network";
  return svg("svg", { class: kind, viewBox, role: "img", "aria-label": "Constraint network" }, edges, nodes);
}

function gridDiagram(row, tiles) {
  const [cast, side, size] = [castOf(row), Math.round(Math.sqrt(row.d)), 312];
  const step = size / side;
  const lines = Array.from({ length: side + 1 }, (_, i) => svg("path", {
    class: i % (side / 3) ? "rule" : "rule third", d: `M${i * step} 0V${size}M0 ${i * step}H${size}`,
  }));
  const tokens = tiles.filter((tile) => cast.has(tile.name)).map((tile) => {
    // Objects that share a tile fan out round its centre.
    const sharers = tiles.filter((other) => other.column === tile.column && other.row === tile.row);
    const angle = 2 * Math.PI * sharers.indexOf(tile) / sharers.length;
    const [away, radius] = sharers.length > 1 ? [5 + sharers.length, 8] : [0, Math.max(8, Math.min(12, step * 0.44))];
    const x = (tile.column + 0.5) * step + away * Math.cos(angle);
    const y = size - (tile.row + 0.5) * step + away * Math.sin(angle);
    return token(cast.get(tile.name), x, y, radius, "heading" in tile && headingMark(tile.heading, x, y, radius));
  });
  const compass = [["N", size / 2, -11], ["E", size + 11, size / 2], ["S", size / 2, size + 12], ["W", -12, size / 2]];
  return svg("svg", { class: "grid", viewBox: "-44 -20 400 352", role: "img", "aria-label": "Witness on the grid" },
    svg("rect", { width: size, height: size }),
    lines,
    compass.map(([letter, x, y]) => svg("text", { class: "unary", x, y }, letter)),
    tokens);
}
