// A room's pictures, and lighting up an object wherever it shows or is named.
"use strict";

const VIEW_NAMES = { top_down: "From above", north_facing: "Looking north" };
const VEIL = [16, 22, 34, 140];
const RIM = [255, 196, 46, 255];

let litName = null;

function lightUp(name) {
  if (name === litName) return;
  litName = name;
  for (const element of document.querySelectorAll("[data-name]")) {
    element.classList.toggle("lit", element.dataset.name === name);
  }
  for (const canvas of document.querySelectorAll("canvas")) canvas.paint(name);
}

// The attributes of anything that stands for an object.
function pointsAt(name) {
  const [on, off] = [() => lightUp(name), () => lightUp(null)];
  return { "data-name": name, mouseenter: on, focus: on, mouseleave: off, blur: off };
}

function nameTag(name, text = name) {
  return html("span", { class: "name", tabindex: 0, ...pointsAt(name) }, text);
}

async function readMask(url) {
  const image = html("img", { src: url });
  await image.decode();
  const { width, height } = image;
  const context = new OffscreenCanvas(width, height).getContext("2d");
  context.drawImage(image, 0, 0);
  const bytes = context.getImageData(0, 0, width, height).data;
  const ids = new Uint16Array(width * height);
  for (let i = 0; i < ids.length; i++) {
    ids[i] = bytes[4 * i] + 256 * ((bytes[4 * i + 1] - bytes[4 * i]) & 255);
  }
  return { ids, width, height };
}

// Dims all but one object, and draws a rim round it. Returns whether the object shows at all.
function spotlight(canvas, { ids, width, height }, id) {
  const image = new ImageData(width, height);
  const pixels = new Uint32Array(image.data.buffer);
  const [veil, rim] = new Uint32Array(Uint8Array.from([...VEIL, ...RIM]).buffer);
  const reach = Math.ceil(width / 250);
  const inside = [];
  pixels.fill(veil);
  for (let i = 0; i < ids.length; i++) if (ids[i] === id) inside.push(i);
  for (const i of inside) {
    const column = i % width;
    const [left, right] = [Math.min(reach, column), Math.min(reach, width - 1 - column)];
    for (let row = i - reach * width; row <= i + reach * width; row += width) {
      if (row >= 0) pixels.fill(rim, row - left, row + right + 1);
    }
  }
  for (const i of inside) pixels[i] = 0;
  canvas.getContext("2d").putImageData(image, 0, 0);
  return inside.length > 0;
}

async function roomPicture(room, view) {
  const mask = await readMask(room.masks[view]);
  const note = html("span", { class: "note" });
  const canvas = html("canvas", {
    width: mask.width,
    height: mask.height,
    mouseleave: () => lightUp(null),
    mousemove: ({ offsetX, offsetY }) => {
      const scale = mask.width / canvas.clientWidth;
      const id = mask.ids[Math.floor(offsetY * scale) * mask.width + Math.floor(offsetX * scale)];
      lightUp(room.objects.find((thing) => thing.id === id)?.name ?? null);
    },
  });
  canvas.paint = (name) => {
    const thing = room.objects.find((other) => other.name === name);
    canvas.getContext("2d").clearRect(0, 0, mask.width, mask.height);
    note.textContent = thing ? name + (spotlight(canvas, mask, thing.id) ? "" : " (out of sight)") : "";
  };
  const { width, height } = mask;
  const alt = `The ${spaced(room.type)}: ${VIEW_NAMES[view].toLowerCase()}`;
  return html("figure", { class: "picture", "data-view": view },
    html("div", {}, html("img", { src: pictureUrl(room.pictures[view]), alt, width, height }), canvas),
    html("figcaption", {}, VIEW_NAMES[view], note));
}
