// A question's frames: one at a time beside the plan, and all of them in a strip.
"use strict";

const LEAST_WALK = 6; // Frames.
const LONGEST_STEP = 2; // Metres.
const FRAME_MILLISECONDS = 450;

function framesOf(row, room) {
  const frames = listOf(row.frame_ids).map((id) => room?.frames.get(id));
  return frames.length > 0 && frames.length === row._pictures.length && frames.every(Boolean) ? frames : null;
}

const isWalk = (frames) => frames.length >= LEAST_WALK
  && frames.slice(1).every((frame, i) => frame.y === frames[i].y && apart(frame, frames[i]) <= LONGEST_STEP);

// A region lies in the first picture. It is stored as that picture's size, and then runs of pixels
// that are outside and inside by turns.
function regionOf(row) {
  const [size, runs] = row.region.split(":");
  const [width, height] = size.split("x").map(Number);
  const image = new ImageData(width, height);
  const [pixels, [tint]] = [new Uint32Array(image.data.buffer), new Uint32Array(Uint8Array.of(40, 230, 130, 130).buffer)];
  let start = 0;
  runs.split(" ").map(Number).forEach((run, i) => {
    if (i % 2) pixels.fill(tint, start, start + run);
    start += run;
  });
  const canvas = html("canvas", { class: "region", width, height });
  const context = canvas.getContext("2d");
  context.putImageData(image, 0, 0);
  context.arc(row.answer[0] * width, row.answer[1] * height, width / 90, 0, 2 * Math.PI);
  Object.assign(context, { lineWidth: width / 200, strokeStyle: "white" }).stroke();
  return canvas;
}

function player(count, current, choose) {
  let timer = null;
  const stop = () => {
    timer = clearInterval(timer);
    button.textContent = "Play";
  };
  const click = () => {
    if (timer) return stop();
    if (current() === count - 1) choose(0);
    button.textContent = "Pause";
    timer = setInterval(() => {
      if (button.isConnected) choose(current() + 1);
      if (!button.isConnected || current() === count - 1) stop();
    }, FRAME_MILLISECONDS);
  };
  const button = html("button", { class: "button", id: "play", click }, "Play");
  const input = () => {
    stop();
    choose(slider.value - 1);
  };
  const slider = html("input", { type: "range", min: 1, max: count, "aria-label": "Picture", input });
  return { slider, controls: html("div", { class: "player" }, button, slider) };
}

function framesPanel(row, room, frames) {
  const [walk, evidence, last] = [isWalk(frames), listOf(row.evidence), frames.length - 1];
  const region = row.question_type === "point" && row.region && regionOf(row);
  let current;
  const choose = (i) => {
    current = Math.min(i, last);
    const [name, title] = [row._pictures[current], `Picture ${current + 1} of ${frames.length}`];
    picture.show(name, title, frames[current].mask, objectsAfter(room.objects, frames[current]));
    Object.assign(caption, { href: pictureUrl(name), textContent: title + (evidence.includes(current) ? " · evidence" : "") });
    plan.show(current);
    thumbnails.forEach((button, other) => button.setAttribute("aria-pressed", other === current));
    if (region) region.hidden = current !== 0;
    if (!walk) return;
    slider.value = current + 1;
    strip.scrollLeft = thumbnails[current].offsetLeft - (strip.clientWidth - thumbnails[current].clientWidth) / 2;
  };
  const caption = html("a", {});
  const picture = litPicture({ "data-view": "frame" }, caption, region);
  const plan = planOf(row, room, frames, walk, choose);
  const thumbnails = row._pictures.map((name, i) => {
    const [kind, label] = evidence.includes(i) ? ["evidence", `Picture ${i + 1}, evidence`] : [null, `Picture ${i + 1}`];
    return html("button", { class: kind, "aria-label": label, tabindex: walk && -1, click: () => choose(i) },
      html("img", { src: pictureUrl(name), alt: "", loading: "lazy" }), html("span", {}, i + 1));
  });
  const strip = html("div", { class: "strip" }, thumbnails);
  const evidenceLinks = evidence.length > 0 && html("span", { class: "evidence" },
    "★", evidence.map((i) => html("button", { "aria-label": `Evidence: picture ${i + 1}`, click: () => choose(i) }, i + 1)));
  const { slider, controls } = player(frames.length, () => current, choose);
  choose(region || walk ? 0 : evidence[0] ?? 0);
  return [
    html("div", { class: "stage" }, picture,
      html("figure", { class: "picture", "data-view": "plan" }, plan, html("figcaption", {}, html("span", {}, "North is up"), evidenceLinks))),
    last > 0 && html("div", { class: "more" }, walk && controls, strip),
  ];
}

function otherRoomOf(row, room) {
  const frames = framesOf(row, room);
  if (!frames || !secondRoomOf(row).length) return null;
  const before = objectsAfter(room.objects, frames[0]);
  const lines = secondRoomOf(row).map((thing) => {
    const old = before.find((other) => other.id === thing.id) ?? thing;
    const changes = [
      apart(old, thing) > ROUNDING && `stands ${apart(old, thing).toFixed(2)} m from where it does here`,
      Math.abs(old.size_y - thing.size_y) > ROUNDING && `is ${thing.size_y.toFixed(2)} m tall, not ${old.size_y.toFixed(2)} m`,
    ];
    return html("li", {}, "The ", nameTag(thing.name), ` ${changes.filter(Boolean).join(", and ") || "is as drawn"}.`);
  });
  return [
    html("h3", {}, "A second room", html("small", {}, "Dashed on the plan. It gives the same pictures and another answer")),
    html("ul", { class: "other-room" }, lines),
  ];
}
