// A floor plan with a question's cameras, and its answer where that is a place. Units are metres.
"use strict";

const PLAN_MARGIN = 0.45;
const ROUNDING = 0.02; // Answers have two decimals.

const onPlan = ({ x, z }) => `${x},${-z}`;
const posed = (thing) => `translate(${onPlan(thing)}) rotate(${thing.yaw})`;
const apart = (a, b) => Math.hypot(a.x - b.x, a.z - b.z);

// The room's objects after an edit, such as a frame's: its `changes`, less its `hidden`.
function objectsAfter(objects, { changes, hidden }) {
  const things = new Map([...objects, ...listOf(changes)].map((thing) => [thing.id, thing]));
  return [...things.values()].filter((thing) => !listOf(hidden).includes(thing.id));
}

// Where the pictures cannot tell, the witness is the objects that differ in a second room.
const secondRoomOf = (row) => listOf(row.witness).filter((thing) => "size_x" in thing);

function footprint(thing, kind) {
  const { size_x: width, size_z: height } = thing;
  return svg("rect", { class: kind, x: -width / 2, y: -height / 2, width, height, transform: posed(thing), ...pointsAt(thing.name) },
    svg("title", {}, thing.name));
}

function seenFrom(camera, right, ahead) {
  const [sin, cos] = [Math.sin, Math.cos].map((f) => f(camera.yaw * Math.PI / 180));
  return { x: camera.x + right * cos + ahead * sin, z: camera.z - right * sin + ahead * cos };
}

// The answer's places, as right and ahead. No column says from which camera, so it is any from
// which they all land on the question's objects, or else on other cameras.
function measured(row, frames, things) {
  const texts = { position: [row.answer.join()], map: row.answer }[row.question_type] ?? [];
  const places = texts.map((text) => text.split(":").pop().split(",").map(Number));
  const targets = things.length ? things : frames;
  const landed = (camera) => places.map(([right, ahead]) => seenFrom(camera, right, ahead));
  const fits = (camera) => landed(camera).every((place) => targets.some((target) => apart(target, place) < ROUNDING));
  const camera = places.length && [frames[0], frames.at(-1), ...frames].find(fits);
  if (!camera) return [];
  return places.map(([right, ahead]) => ({ camera, corner: seenFrom(camera, 0, ahead), place: seenFrom(camera, right, ahead) }));
}

function answerMarks(row, frames, things, unit) {
  const [a, b] = listOf(row.objects).map((name) => things.find((thing) => thing.name === name));
  const isDistance = row.question_type === "number" && a && b && Math.abs(apart(a, b) - row.answer[0]) < ROUNDING;
  const paths = isDistance ? [[a, b]] : measured(row, frames, things).map(({ camera, corner, place }) => [camera, corner, place]);
  return paths.map((path) => svg("g", { class: "measure" },
    svg("polyline", { points: (paths.length > 1 ? [path[0], path.at(-1)] : path).map(onPlan).join(" ") }),
    svg("circle", { cx: path.at(-1).x, cy: -path.at(-1).z, r: 0.9 * unit })));
}

function cone(frame, unit) {
  const half = frame.field_of_view * Math.PI / 360;
  const [across, ahead] = [12 * unit * Math.sin(half), 12 * unit * Math.cos(half)];
  return svg("path", { class: "cone", d: `M0 0L${-across} ${-ahead}A${12 * unit} ${12 * unit} 0 0 1 ${across} ${-ahead}z`, transform: posed(frame) });
}

function building(room, unit, furniture) {
  const parts = room.rooms;
  const label = ({ middle, room_type }) => planText(middle, spaced(room_type), 0.6 * unit, "room-name");
  return [
    parts.map((part) => svg("polygon", { class: "walls", points: part.floor.map(onPlan).join(" ") })),
    room.openings.map((hole) => svg("line", {
      class: hole.type === "window" ? "window" : "doorway", x1: -hole.size_x / 2, x2: hole.size_x / 2, transform: posed(hole),
    })),
    furniture,
    parts.length > 1 && parts.map(label),
  ];
}

// Browsers set tiny type badly, so it is set large and scaled down.
const planText = (place, text, unit, kind) =>
  svg("text", { class: kind, transform: `translate(${onPlan(place)}) scale(${unit / 2.6})` }, text);

// `show(i)` turns it to a frame, and `choose(i)` is called for a camera that is clicked.
function planOf(row, room, frames, isWalk, choose) {
  const side = Math.max(room.width, room.depth) + 2 * PLAN_MARGIN;
  const unit = side / 80;
  const named = (thing) => listOf(row.objects).includes(thing.name);
  const everywhere = [...frames.flatMap((frame) => listOf(frame.changes)), ...room.objects].filter(named);
  const [furniture, view] = [svg("g", {}), svg("g", {})];
  const cameras = frames.map((frame, i) => {
    const isEvidence = listOf(row.evidence).includes(i);
    const attributes = { class: isEvidence ? "camera evidence" : "camera", click: () => choose(i) };
    const dot = (radius) => svg("circle", { cx: frame.x, cy: -frame.z, r: radius * unit }, svg("title", {}, `Picture ${i + 1}`));
    if (frame.field_of_view == null) return null;
    if (isWalk && i > 0 && i < frames.length - 1) return svg("g", attributes, dot(isEvidence ? 1.1 : 0.45));
    return svg("g", attributes,
      svg("path", { d: `M0 ${-4.6 * unit}l${1.9 * unit} ${3 * unit}h${-3.8 * unit}z`, transform: posed(frame) }),
      dot(2.5),
      planText(frame, i + 1, (i < 99 ? 0.6 : 0.45) * unit));
  });
  const box = [(room.width - side) / 2, (-room.depth - side) / 2, side, side];
  const plan = svg("svg", { class: "plan", viewBox: box.join(" "), role: "img", "aria-label": "Plan with the cameras" },
    building(room, unit, furniture),
    secondRoomOf(row).map((thing) => footprint(thing, "thing other")),
    isWalk && svg("polyline", { class: "track", points: frames.map(onPlan).join(" ") }),
    view,
    answerMarks(row, frames, everywhere, unit),
    cameras.toReversed());
  let drawnEdit;
  plan.show = (i) => {
    const frame = frames[i];
    view.replaceChildren(...(frame.field_of_view == null ? [] : [cone(frame, unit)]));
    const edit = JSON.stringify([frame.changes, frame.hidden]);
    if (edit === drawnEdit) return;
    drawnEdit = edit;
    const things = objectsAfter(room.objects, frame).sort((a, b) => a.y - b.y);
    const kindOf = (thing) => (named(thing) ? "thing named" : `thing ${thing.placement === "floor" ? "" : "small"}`);
    const leftOut = objectsAfter(room.objects, { changes: frame.changes }).filter((thing) => named(thing) && !things.includes(thing));
    furniture.replaceChildren(
      ...things.map((thing) => footprint(thing, kindOf(thing))), ...leftOut.map((thing) => footprint(thing, "thing left-out")));
  };
  return plan;
}
