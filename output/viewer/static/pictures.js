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
  for (const canvas of document.querySelectorAll("canvas")) canvas.paint?.();
}

// The attributes of anything that stands for an object. A tap ends with a click, after any blur.
function pointsAt(name) {
  const [on, off] = [() => lightUp(name), () => litName === name && lightUp(null)];
  return { "data-name": name, mouseenter: on, focus: on, click: on, mouseleave: off, blur: off };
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

// A picture in which objects light up. `show` changes it for another.
function litPicture(attributes, caption, ...overlays) {
  let [mask, things, latest] = [null, [], null];
  const point = ({ offsetX, offsetY }) => {
    if (!mask) return;
    const scale = mask.width / canvas.clientWidth;
    const id = mask.ids[Math.floor(offsetY * scale) * mask.width + Math.floor(offsetX * scale)];
    lightUp(things.find((thing) => thing.id === id)?.name ?? null);
  };
  const canvas = html("canvas", { mouseleave: () => lightUp(null), mousemove: point, click: point });
  const [image, note] = [html("img", {}), html("span", { class: "note" })];
  canvas.paint = () => {
    const thing = mask && things.find((other) => other.name === litName);
    canvas.getContext("2d").clearRect(0, 0, canvas.width, canvas.height);
    note.textContent = thing ? litName + (spotlight(canvas, mask, thing.id) ? "" : " (out of sight)") : "";
  };
  const figure = html("figure", { class: "picture", ...attributes },
    html("div", {}, image, overlays, canvas), html("figcaption", {}, caption, note));
  figure.show = async (name, alt, maskUrl, objects) => {
    [mask, things, latest] = [null, objects, maskUrl];
    Object.assign(image, { src: pictureUrl(name), alt });
    const read = await readMask(maskUrl);
    if (latest !== maskUrl) return;
    const { width, height } = mask = read;
    for (const element of [image, canvas]) Object.assign(element, { width, height });
    figure.style.setProperty("--shape", width / height);
    canvas.paint();
  };
  return figure;
}

async function roomPicture(room, view) {
  const figure = litPicture({ "data-view": view }, html("span", {}, VIEW_NAMES[view]));
  const alt = `The ${spaced(room.type)}: ${VIEW_NAMES[view].toLowerCase()}`;
  await figure.show(room.pictures[view], alt, room.masks[view], room.objects);
  return figure;
}

function objectList(room) {
  const names = new Map(room.objects.map((thing) => [thing.id, thing.name]));
  const tags = (ids) => html("p", { class: "objects" }, ids.map((id) => nameTag(names.get(id))));
  if (listOf(room.rooms).length < 2) return tags([...names.keys()]);
  return room.rooms.map((part) => html("details", {}, html("summary", {}, spaced(part.room_type)), tags(part.objects)));
}

// Each kind of panel has a `stage`, which stays on screen with the question, and may have `more`.
async function roomPanel(room) {
  const pictures = await Promise.all(Object.keys(room.pictures).reverse().map((view) => roomPicture(room, view)));
  return [
    pictures.length > 0 && html("div", { class: "stage" }, pictures),
    html("div", { class: "more" }, objectList(room)),
  ];
}

// For a row whose pictures are its own, and have no masks.
function ownPanel(row) {
  const plain = (name, caption) => html("figure", { class: "picture" },
    html("a", { href: pictureUrl(name) }, html("img", { src: pictureUrl(name), alt: caption })),
    html("figcaption", {}, caption));
  const names = listOf(row._pictures);
  const pictures = names.map((name, i) => plain(name, names.length > 1 ? `Picture ${i + 1}` : "The question's picture"));
  if (row._drawing) pictures.push(plain(row._drawing, "Drawn with its answer"));
  return pictures.length ? [html("div", { class: "stage own" }, pictures)] : null;
}
