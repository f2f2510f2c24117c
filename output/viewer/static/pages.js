// The gallery, a room, and a list of questions. All state is in the address, so it can be shared.
"use strict";

const ROOMS_PER_PAGE = 24;
const QUESTIONS_PER_PAGE = 50;
const FILTERS = {
  split: "Split", room_type: "Room", table: "Table", kind: "Kind", question_type: "Type", hops: "Hops",
};

const main = document.getElementById("page");
const form = document.getElementById("filters");
const readState = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
const roomKey = (entry) => `${entry.split}/${entry.room.id}`;

function address(changes) {
  const pairs = Object.entries({ ...readState(), ...changes }).filter(([, value]) => value != null);
  return `#${new URLSearchParams(pairs)}`;
}

function buildFilters(index) {
  const rows = [...index.facets, ...index.entries.map((e) => ({ split: e.split, room_type: e.room?.type }))];
  for (const [name, label] of Object.entries(FILTERS)) {
    const values = unique(rows.filter((row) => row[name] !== undefined).map((row) => String(row[name] ?? "none")));
    if (values.length < 2) continue;
    values.sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
    const leaves = name === "split" || name === "room_type" ? { room: null } : {};
    const change = ({ target }) => {
      location.hash = address({ [name]: target.value || null, page: null, question: null, ...leaves });
    };
    form.append(html("label", {}, label, html("select", { name, change },
      html("option", { value: "" }, "all"),
      values.map((value) => html("option", { value }, name === "room_type" ? spaced(value) : value)))));
  }
}

function stepper(before, middle, after) {
  const link = (rel, href, arrow, label) =>
    html("a", { rel, href, id: rel, class: "button", "aria-label": label }, arrow);
  return html("nav", {}, link("prev", before, "←", "Previous"), middle, link("next", after, "→", "Next"));
}

// The first item of the page that the address names, and the links to its neighbours.
function paging(state, items, perPage) {
  const last = Math.max(Math.ceil(items / perPage), 1);
  const page = Math.min(Math.max(parseInt(state.page, 10) || 1, 1), last);
  const to = (number) => address({ page: number, question: null });
  const change = ({ target }) => { location.hash = to(target.value); };
  const field = html("input", { id: "page-number", type: "number", min: 1, max: last, value: page, change });
  const middle = html("label", {}, "Page", field, `of ${last.toLocaleString("en")}`);
  return [(page - 1) * perPage, stepper(page > 1 && to(page - 1), middle, page < last && to(page + 1))];
}

const heading = (title, subtitle, ...more) =>
  html("div", { class: "heading" }, html("h1", {}, title), html("p", {}, subtitle), more);
const nothing = () => html("p", { class: "empty card" }, "No question passes these filters.");

function galleryPage(selection, state) {
  const [first, pager] = paging(state, selection.entries.length, ROOMS_PER_PAGE);
  const cards = selection.entries.slice(first, first + ROOMS_PER_PAGE).map((entry) => {
    const { id, type, pictures } = entry.room;
    const images = Object.values(pictures).map((name) => html("img", { src: pictureUrl(name), alt: "" }));
    return html("a", { class: "room card", id: `room/${roomKey(entry)}`, href: address({ room: roomKey(entry) }) },
      images.length > 0 && html("div", {}, images),
      html("p", {}, html("b", {}, spaced(type)), `${entry.split} ${id}`, html("span", {}, counted(entry.count, "question"))));
  });
  return [
    heading(counted(selection.entries.length, "room"), counted(selection.total, "question"), pager),
    cards.length ? html("div", { class: "gallery" }, cards) : nothing(),
  ];
}

// A list of questions, and the chosen one in full.
function browser(rows, state, room) {
  if (!rows.length) return nothing();
  const detail = html("div", {});
  const choose = (row) => {
    lightUp(null);
    items.forEach((item, i) => {
      item.setAttribute("aria-current", rows[i] === row);
      item.tabIndex = rows[i] === row ? 0 : -1;
    });
    detail.replaceChildren(questionPanel(row, room));
  };
  const items = rows.map((row) => {
    const click = () => {
      history.replaceState(null, "", address({ question: row.id }));
      choose(row);
    };
    return html("button", { click }, badges(row), html("span", { class: "gist" }, row.question || row.prompt));
  });
  choose(rows.find((row) => row.id === state.question) ?? rows[0]);
  return [html("div", { class: "list card", role: "group", "aria-label": "Questions" }, items), detail];
}

async function roomPage(entry, selection, state) {
  const { room, rows } = await loadRoom(entry);
  const place = selection.entries.findIndex((other) => other.room === entry.room);
  const to = (other) => other && address({ room: roomKey(other), question: null });
  const page = Math.floor(Math.max(place, 0) / ROOMS_PER_PAGE) + 1;
  const back = html("a", { id: "back", class: "button", href: address({ room: null, question: null, page }) }, "Gallery");
  const pictures = await Promise.all(Object.keys(room.pictures).reverse().map((view) => roomPicture(room, view)));
  const facts = `${entry.split} ${room.id} · ${room.width.toFixed(1)} × ${room.depth.toFixed(1)} m · ${room.source}`;
  return [
    heading(spaced(room.type), facts, stepper(to(selection.entries[place - 1]), back, to(selection.entries[place + 1]))),
    html("div", { class: "columns with-room" },
      browser(rows.filter(selection.keeps), state, room),
      html("aside", { class: "card" },
        pictures, html("p", { class: "objects" }, room.objects.map((thing) => nameTag(thing.name))))),
  ];
}

async function questionsPage(selection, state) {
  const [first, pager] = paging(state, selection.total, QUESTIONS_PER_PAGE);
  const rows = await loadQuestions(selection, first, QUESTIONS_PER_PAGE);
  return [heading(counted(selection.total, "question"), "", pager), html("div", { class: "columns" }, browser(rows, state))];
}

let shown = {};
let latestRequest = 0;

async function show(index) {
  const [state, request] = [readState(), ++latestRequest];
  const selection = select(index, state);
  const entry = index.hasRooms && index.entries.find((other) => roomKey(other) === state.room);
  const content = await (entry ? roomPage(entry, selection, state)
    : (index.hasRooms ? galleryPage : questionsPage)(selection, state));
  if (request !== latestRequest) return;
  const focused = document.activeElement.id;
  lightUp(null);
  main.replaceChildren(...content);
  for (const menu of form.elements) menu.value = state[menu.name] ?? "";
  scrollTo(0, 0);
  if (!form.contains(document.activeElement)) {
    (document.getElementById(`room/${shown.room}`) ?? document.getElementById(focused) ?? main)
      .focus({ preventScroll: Boolean(entry) || !shown.room });
  }
  main.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
  shown = state;
}

function stepQuestion(sibling) {
  const item = main.querySelector("[aria-current=true]")?.[sibling];
  item?.click();
  item?.focus();
}

function onKey(event) {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (target.matches("select, input")) {
    if (key === "Escape") main.focus({ preventScroll: true });
    return;
  }
  const follow = (id) => () => document.getElementById(id)?.click();
  const [next, last] = [() => stepQuestion("nextSibling"), () => stepQuestion("previousSibling")];
  const action = {
    ArrowLeft: follow("prev"), ArrowRight: follow("next"), Escape: follow("back"),
    j: next, J: next, k: last, K: last, "/": () => form.elements[0]?.focus(),
    ...(target.closest(".list") && { ArrowDown: next, ArrowUp: last }),
  }[key];
  if (action) {
    event.preventDefault();
    action();
  }
}

function showError(error) {
  main.replaceChildren(html("p", { class: "empty card", role: "alert" }, error.message));
}

loadIndex().then((index) => {
  buildFilters(index);
  addEventListener("hashchange", () => show(index).catch(showError));
  addEventListener("keydown", onKey);
  return show(index);
}).catch(showError);
