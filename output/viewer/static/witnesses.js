// The forms of a witness: on the grid, and as boxes.
"use strict";

const PANEL = 170; // The side of each of the two views of boxes.
const GRID = 300;
const MOST_NUMBERS = 18; // A finer grid has every third tile numbered.
// Where whoever tells the story stands, in halves of the grid from its middle.
const STANDPOINTS = { north_facing: [0, 1], south_facing: [0, -1], east_facing: [-1, 0], west_facing: [1, 0] };

// A pointer on the rim of an object's token. Headings run clockwise from north.
function headingMark(heading, x, y, radius) {
  return svg("path", {
    class: "heading", d: `M0 ${-radius - 8}l6 9h-12z`, transform: `translate(${x} ${y}) rotate(${90 * heading})`,
  });
}

const guidesOf = (row) => unique([row.asked, ...listOf(row.choice_codes), ...row.facts.map((fact) => fact.relation)]
  .flatMap((code) => relationOf(row, code)?.guides ?? []));

// The line from the observer through a tile, the line across it, and the circle of what is close.
function sightLines(tile, [x, y], guides, isAsked) {
  const [east, south] = [x - GRID / 2, y - GRID];
  const [range, degrees] = [Math.hypot(east, south), Math.atan2(east, -south) * 180 / Math.PI];
  const attributes = { class: isAsked ? "sight asked" : "sight", "data-name": tile.name };
  return svg("g", { ...attributes, transform: `translate(${x} ${y}) rotate(${degrees})` },
    svg("line", { class: "along", y1: range, y2: -2 * GRID }),
    svg("line", { x1: -2 * GRID, x2: 2 * GRID }),
    guides.includes("range") && svg("ellipse", { rx: range, ry: range }));
}

function observer([east, south]) {
  const [x, y] = [GRID / 2 * (1 + east), GRID / 2 * (1 + south)];
  return svg("g", { class: "observer" }, svg("rect", { x: x - 15, y: y - 7, width: 30, height: 14, rx: 7 }), svg("text", { x, y }, "you"));
}

function gridDiagram(row, tiles) {
  const [cast, side, guides] = [castOf(row), Math.round(Math.sqrt(row.d)), guidesOf(row)];
  const step = GRID / side;
  const middle = (tile) => [(tile.column + 0.5) * step, GRID - (tile.row + 0.5) * step];
  const lines = Array.from({ length: side + 1 }, (_, i) => svg("path", {
    class: i % (side / 3) ? "rule" : "rule third", d: `M${i * step} 0V${GRID}M0 ${i * step}H${GRID}`,
  }));
  const numbers = [...Array(side).keys()].filter((i) => side <= MOST_NUMBERS || i % 3 === 0).map((i) => [
    svg("text", { class: "tick column", x: (i + 0.5) * step, y: GRID + 15 }, i),
    svg("text", { class: "tick row", x: -12, y: GRID - (i + 0.5) * step }, i),
  ]);
  const placed = tiles.filter((tile) => cast.has(tile.name));
  const tokens = placed.map((tile) => {
    // Objects that share a tile fan out round its centre.
    const sharers = tiles.filter((other) => other.column === tile.column && other.row === tile.row);
    const angle = 2 * Math.PI * sharers.indexOf(tile) / sharers.length;
    const [away, radius] = sharers.length > 1 ? [5 + sharers.length, 8] : [0, Math.max(8, Math.min(12, step * 0.44))];
    const [x, y] = [middle(tile)[0] + away * Math.cos(angle), middle(tile)[1] + away * Math.sin(angle)];
    return token(cast.get(tile.name), x, y, radius, "heading" in tile && headingMark(tile.heading, x, y, radius));
  });
  const sights = guides.length ? placed.map((tile) => sightLines(tile, middle(tile), guides, tile.name === row.object)) : [];
  const standpoint = STANDPOINTS[guides.length ? "north_facing" : row.view];
  const compass = [["N", GRID / 2, -14], ["E", GRID + 24, GRID / 2], ["S", GRID / 2, GRID + 29], ["W", -32, GRID / 2]];
  return svg("svg", { class: "grid", viewBox: "-50 -23 400 362", role: "img", "aria-label": "Witness on the grid" },
    svg("rect", { class: "floor", width: GRID, height: GRID }),
    lines,
    svg("svg", { width: GRID, height: GRID }, sights),
    numbers,
    compass.map(([letter, x, y]) => svg("text", { class: "unary", x, y }, letter)),
    standpoint && observer(standpoint),
    tokens);
}

// Only the order of the ends matters, so each axis is stretched to fill the panel.
function boxPanel(cast, boxes, [low, high], left, title) {
  const scale = (face) => PANEL / Math.max(...boxes.map((box) => box[face]));
  const [across, up] = [scale("east"), scale(high)];
  const drawn = boxes.filter((box) => cast.has(box.name)).map((box) => ({
    member: cast.get(box.name),
    x: box.west * across, width: (box.east - box.west) * across,
    y: PANEL - box[high] * up, height: (box[high] - box[low]) * up,
  }));
  const middles = drawn.map(({ x, y, width, height }) => [x + width / 2, y + height / 2]);
  const tokens = drawn.map(({ member }, i) => {
    const sharers = middles.filter((middle) => String(middle) === String(middles[i]));
    const shift = 17 * (sharers.indexOf(middles[i]) - (sharers.length - 1) / 2);
    return token(member, middles[i][0] + shift, middles[i][1], 8);
  });
  const ends = (faces) => unique(boxes.flatMap((box) => faces.map((face) => box[face])));
  return svg("g", { transform: `translate(${left} 72)` },
    ends(["west", "east"]).map((end) => svg("text", { class: "tick", x: end * across, y: PANEL + 11 }, end)),
    ends([low, high]).map((end) => svg("text", { class: "tick", x: -10, y: PANEL - end * up }, end)),
    drawn.map(({ member, ...frame }) => svg("g", { class: `box colour-${member.place % COLOURS}` }, svg("rect", frame))),
    tokens,
    svg("text", { class: "unary", x: PANEL / 2, y: PANEL + 32 }, title));
}

function boxDiagram(row, boxes) {
  const cast = castOf(row);
  return svg("svg", { class: "boxes", viewBox: "0 0 400 352", role: "img", "aria-label": "Witness as boxes" },
    boxPanel(cast, boxes, ["south", "north"], 22, "from above"),
    boxPanel(cast, boxes, ["bottom", "top"], 222, "from the south"));
}

// By the field of a witness that is filled: how to draw it, and what to call it.
const WITNESS_FORMS = {
  tiles: [gridDiagram, "placement"],
  poses: [gridDiagram, "placement"],
  boxes: [boxDiagram, "arrangement of boxes"],
  scenario: [networkDiagram, "scenario"],
};
