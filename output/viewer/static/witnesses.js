// The forms of a witness: headings on the grid, and boxes.
"use strict";

const PANEL = 184; // The side of each of the two views of boxes.

// A pointer on the rim of an object's token. Headings run clockwise from north.
function headingMark(heading, x, y, radius) {
  return svg("path", {
    class: "heading", d: `M0 ${-radius - 8}l6 9h-12z`, transform: `translate(${x} ${y}) rotate(${90 * heading})`,
  });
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
  return svg("g", { transform: `translate(${left} 72)` },
    drawn.map(({ member, ...frame }) => svg("g", { class: `box colour-${member.place % COLOURS}` }, svg("rect", frame))),
    tokens,
    svg("text", { class: "unary", x: PANEL / 2, y: PANEL + 22 }, title));
}

function boxDiagram(row, boxes) {
  const cast = castOf(row);
  return svg("svg", { class: "boxes", viewBox: "0 0 400 352", role: "img", "aria-label": "Witness as boxes" },
    boxPanel(cast, boxes, ["south", "north"], 8, "from above"),
    boxPanel(cast, boxes, ["bottom", "top"], 208, "from the south"));
}

// By the field of a witness that is filled: how to draw it, and what to call it.
const WITNESS_FORMS = {
  tiles: [gridDiagram, "placement"],
  poses: [gridDiagram, "placement"],
  boxes: [boxDiagram, "arrangement of boxes"],
  scenario: [networkDiagram, "scenario"],
};
