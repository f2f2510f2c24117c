// The gallery, a room, and a list of questions.
"use strict";

const ROOMS_PER_PAGE = 24;
const QUESTIONS_PER_PAGE = 50;
const FILTERS = {
  split: "Split", room_type: "Room", table: "Table", kind: "Kind", question_type: "Type",
  level: "Level", hops: "Hops",
};

const main = document.getElementById("page");
const form = document.getElementById("filters");
const search = document.getElementById("search");
const roomKey = (entry) => `${entry.split}/${entry.room.id}`;

let opened = {}; // The `entry` of the room and the `row` that are on the page, if any.

// What is open stays open, for as long as it passes.
function setFilter(index, name, value) {
  const selection = select(index, { ...readState(), [name]: value || undefined });
  const { entry, row } = opened;
  const admitted = entry && selection.admits(entry);
  const question = admitted && row && selection.keeps(row) ? row.id : null;
  location.hash = address({ [name]: value || null, page: null, question, room: admitted && entry.room ? roomKey(entry) : null });
}

function buildFilters(index) {
  const rows = [...index.facets, ...index.entries.map((e) => ({ split: e.split, room_type: e.room?.type }))];
  for (const [name, label] of Object.entries(FILTERS)) {
    const values = unique(rows.filter((row) => row[name] !== undefined).map((row) => String(row[name] ?? "none")));
    if (values.length < 2) continue;
    values.sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
    const change = ({ target }) => setFilter(index, name, target.value);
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
const notice = (text, ...more) => html("p", { class: "notice card", role: "alert" }, text, more);
const linkButton = (href, text) => html("a", { class: "button", href }, text);

function scenesCounted(entries) {
  const houses = entries.filter((entry) => entry.room.type === "house").length;
  const rooms = entries.length - houses;
  return [(rooms || !houses) && counted(rooms, "room"), houses && counted(houses, "house")].filter(Boolean).join(" and ");
}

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
    heading(scenesCounted(selection.entries), counted(selection.total, "question"), pager),
    cards.length ? html("div", { class: "gallery" }, cards) : nothing(),
  ];
}

// A list of questions, the chosen one in full, and its pictures. A row without any has the room's.
function browser({ rows, all, chosen, entryOf, room, pictures }) {
  const [detail, aside] = [html("div", { class: "detail" }, nothing()), html("aside", { class: "card" })];
  const choose = (row) => {
    lightUp(null);
    items.forEach((item, i) => {
      item.setAttribute("aria-current", rows[i] === row);
      item.tabIndex = rows[i] === row ? 0 : -1;
    });
    const frames = row && framesOf(row, room);
    const panel = frames ? framesPanel(row, room, frames) : (row && ownPanel(row)) ?? pictures;
    columns.className = `columns ${frames ? "with-frames" : panel ? "with-pictures" : ""}`;
    aside.replaceChildren(...(panel ?? []).filter(Boolean));
    if (row) detail.replaceChildren(questionPanel(row, room, all));
    columns.opened = { entry: entryOf(row), row };
  };
  const items = rows.map((row) => {
    const click = () => {
      history.replaceState(null, "", address({ question: row.id }));
      main.querySelector(".notice")?.remove();
      choose(row);
      opened = columns.opened;
      revealQuestion();
    };
    const thumbnail = row._drawing && html("img", { src: pictureUrl(row._drawing), alt: "", loading: "lazy" });
    return html("button", { click }, thumbnail, badges(row), html("span", { class: "gist" }, gistOf(row)));
  });
  const list = html("div", { class: "list card", role: "group", "aria-label": "Questions" }, items);
  const columns = html("div", {}, items.length > 0 && list, html("div", { class: "chosen" }, detail, aside));
  choose(rows.find((row) => row.id === chosen?.id) ?? rows[0]);
  return columns;
}

// Scrolls just far enough for the question's own words to be on screen, under its pictures.
function revealQuestion() {
  const [chosen, words] = [main.querySelector(".chosen"), main.querySelector(".question > :is(h2, pre)")];
  if (!words) return;
  const { top, bottom } = words.getBoundingClientRect();
  const hidden = (words.matches("h2") ? bottom + 90 : top + 200) - innerHeight;
  const isStacked = getComputedStyle(chosen.parentNode).display !== "grid";
  const toTop = chosen.getBoundingClientRect().top;
  if (isStacked || hidden > 0 || toTop < 0) scrollBy(0, Math.max(hidden, isStacked || toTop < 0 ? toTop : 0));
}

async function roomPage(entry, selection, chosen) {
  const { room, rows: all } = await loadRoom(entry);
  const place = selection.entries.findIndex((other) => other.room === entry.room);
  const to = (other) => other && address({ room: roomKey(other), question: null });
  const page = Math.floor(Math.max(place, 0) / ROOMS_PER_PAGE) + 1;
  const back = html("a", { id: "back", class: "button", href: address({ room: null, question: null, page }) }, "Gallery");
  const size = `${room.width.toFixed(1)} × ${room.depth.toFixed(1)} m`;
  const parts = listOf(room.rooms).length > 1 && counted(room.rooms.length, "room");
  const facts = [`${entry.split} ${room.id}`, parts, size, room.source].filter(Boolean).join(" · ");
  const rows = all.filter((row) => selection.keeps(row) || row.id === chosen?.id);
  return [
    heading(spaced(room.type), facts, stepper(to(selection.entries[place - 1]), back, to(selection.entries[place + 1]))),
    browser({ rows, all, chosen, entryOf: () => entry, room, pictures: await roomPanel(room) }),
  ];
}

// The page that holds the question that was `found`, or else the one that the address names.
async function questionsPage(selection, state, found) {
  let { page } = state;
  if (found) {
    const earlier = selection.entries.filter((entry) => entry.number < found.entry.number);
    const inChunk = found.rows.slice(0, found.rows.indexOf(found.row)).filter(selection.keeps);
    page = Math.floor(earlier.reduce((sum, entry) => sum + entry.count, inChunk.length) / QUESTIONS_PER_PAGE) + 1;
  }
  const [first, pager] = paging({ page }, selection.total, QUESTIONS_PER_PAGE);
  const entries = await loadQuestions(selection, first, QUESTIONS_PER_PAGE);
  if (found && !passes(selection, found)) entries.set(found.row, found.entry);
  const rows = [...entries.keys()];
  return [
    heading(counted(selection.total, "question"), "", pager),
    browser({ rows, all: rows, chosen: found?.row, entryOf: (row) => entries.get(row) }),
  ];
}

const passes = (selection, { entry, row }) => selection.admits(entry) && selection.keeps(row);

const lostPage = (title, text) =>
  [heading(title, ""), notice(text, linkButton(address({ room: null, question: null }), "Show the dataset"))];

async function pageFor(index, state) {
  const selection = select(index, state);
  const found = state.question && await findQuestion(index, state.question);
  if (state.question && !found) return lostPage("No such question", `No question has the id “${state.question}”.`);
  const entry = index.hasRooms && (found?.entry ?? index.entries.find((other) => roomKey(other) === state.room));
  if (state.room && !found && !entry) return lostPage("No such room", `There is no room “${state.room}”.`);
  const [title, ...rest] = await (entry ? roomPage(entry, selection, found?.row)
    : index.hasRooms ? galleryPage(selection, state) : questionsPage(selection, state, found));
  const warning = found && !passes(selection, found)
    && notice("This question does not pass the filters.", linkButton(address({ question: found.row.id }, {}), "Clear them"));
  return [title, warning, ...rest].filter(Boolean);
}

function scrollListTo(item) {
  item.parentNode.scrollTop = item.offsetTop - (item.parentNode.clientHeight - item.clientHeight) / 2;
}

let latestRequest = 0;

async function show(index) {
  const [state, request] = [readState(), ++latestRequest];
  const content = await pageFor(index, state).catch((error) => errorPage(error, () => show(index)));
  if (request !== latestRequest) return;
  const [focused, left] = [document.activeElement.id, opened.entry?.room && roomKey(opened.entry)];
  lightUp(null);
  main.replaceChildren(...content);
  opened = content.at(-1).opened ?? {};
  for (const menu of form.elements) menu.value = state[menu.name] ?? "";
  scrollTo(0, 0);
  const isFiltering = form.contains(document.activeElement);
  if (!isFiltering) {
    const card = document.getElementById(`room/${left}`);
    (card ?? document.getElementById(focused) ?? main).focus({ preventScroll: !card });
  }
  const item = main.querySelector("[aria-current=true]");
  if (item) scrollListTo(item);
  if (state.question && !isFiltering && !main.querySelector(".notice")) revealQuestion();
}

function stepQuestion(sibling) {
  const item = main.querySelector("[aria-current=true]")?.[sibling];
  item?.click();
  item?.focus({ preventScroll: true });
  if (item) scrollListTo(item);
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
  const toSearch = () => search.elements[0].focus();
  const action = {
    ArrowLeft: follow("prev"), ArrowRight: follow("next"), Escape: follow("back"),
    j: next, J: next, k: last, K: last, "/": () => form.elements[0]?.focus(),
    i: toSearch, I: toSearch,
    ...(target.closest(".list") && { ArrowDown: next, ArrowUp: last }),
  }[key];
  if (action) {
    event.preventDefault();
    action();
  }
}

function errorPage(error, retry) {
  return [heading("Not loaded", ""), notice(error.message, html("button", { class: "button", click: retry }, "Try again"))];
}

function onSearch(event) {
  event.preventDefault();
  const field = search.elements[0];
  const question = field.value.trim().replace(/^(["'])(.*)\1$/, "$2");
  if (!question) return;
  field.blur();
  location.hash = address({ question, room: null, page: null });
}

function start() {
  loadIndex().then((index) => {
    buildFilters(index);
    addEventListener("hashchange", () => show(index));
    return show(index);
  }, (error) => main.replaceChildren(...errorPage(error, start)));
}

addEventListener("keydown", onKey);
search.addEventListener("submit", onSearch);
start();
