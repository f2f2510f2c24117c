// One question: its story, answer, proof and other columns.
"use strict";

const SHOWN_ELSEWHERE = new Set([
  "prompt", "story", "question", "choices", "answer", "explanation", "witness", "refutation", "reasoning",
  "_facet", "_pictures", "_drawing",
]);
const SHOWN_AS_BADGES = new Set(["id", "task", "kind", "question_type", "view", "level", "hops"]);

// Answers whose two numbers belong together.
const PAIRS = {
  position: (right, ahead) => `${right} m right, ${ahead} m ahead`,
  point: (across, down) => `${across} across, ${down} down`,
};
// Three or more lines together, each of several short tokens and no word.
const BOARD = /((?:^(?!.*\p{L}{4})(?: *\S+ ){3}.*\n){3,})/mu;

const isFact = (fact) => ["subject", "relation", "object"].every((key) => typeof fact?.[key] === "string");
const hasNetwork = (row) => Array.isArray(row.facts) && row.facts.length > 0 && row.facts.every(isFact);

// From the words in a row's text to the room's names.
function namesIn(row, room) {
  if (hasNetwork(row)) return new Map([...castOf(row).values()].map(({ label, name }) => [label, name]));
  return new Map(room ? listOf(row.objects).map((name) => [name, name]) : []);
}

function withNames(text, names) {
  const words = [...names.keys()].filter(Boolean).sort((a, b) => b.length - a.length);
  if (!words.length) return String(text);
  const literal = words.map((word) => word.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"));
  const pattern = new RegExp(`(?<![\\p{L}\\d])(${literal.join("|")})(?![\\p{L}\\d])`, "u");
  return String(text).split(pattern).map((part, i) => (i % 2 ? nameTag(names.get(part), part) : part));
}

function badges(row) {
  const hops = typeof row.hops === "number" && counted(row.hops, "hop");
  const level = typeof row.level === "number" && row.kind !== `level${row.level}` && `level ${row.level}`;
  return html("span", { class: "badges" },
    html("b", {}, row.kind),
    [row.question_type, row.view && spaced(row.view), level, hops].map((text) => text && html("span", {}, text)));
}

// A row's line in the list: its question, or else its short columns, which tell it from the rest.
function gistOf(row) {
  const told = ([name, value]) => !SHOWN_ELSEWHERE.has(name) && !SHOWN_AS_BADGES.has(name) && value != null
    && [value].flat().every((part) => typeof part !== "object") && /^.{1,60}$/.test(value);
  const columns = Object.entries(row).filter(told).map(([name, value]) => `${name} ${[value].flat().join(", ")}`);
  return row.question || columns.join(" · ") || row.prompt;
}

function figure(drawing, caption) {
  return html("figure", { class: "diagram" }, html("div", {}, drawing), html("figcaption", {}, caption));
}

function inWords(row, fact) {
  const cast = castOf(row);
  const the = (name) => ["the ", cast.has(name) ? nameTag(name, cast.get(name).label) : name];
  const [before, after] = (relationOf(row, fact.relation)?.phrase ?? `“${fact.relation}” of {b}`).split("{b}");
  return [the(fact.subject), " is ", before, the(fact.object), after, "."];
}

// Lines that are set out in columns, as a board is, must not wrap.
function promptOf(row) {
  const parts = String(row.prompt).split(BOARD);
  return html("pre", {}, parts.map((text, i) => (i % 2 ? html("span", { class: "board" }, text) : text)));
}

// The network, beside the proof for one choice. A yes/no row has a single proof.
function proofOf(row, choice) {
  const code = listOf(row.choice_codes)[choice];
  const find = (proofs) => listOf(proofs).find((proof) => code === undefined || proof.relation === code);
  const [witness, refutation] = [find(row.witness), find(row.refutation)];
  const subject = code === undefined ? "this" : `“${row.choices[choice]}”`;
  const figures = [
    figure(networkDiagram(row, row.facts, refutation?.facts), "The network. An arrow from a to b says what a is to b."),
  ];
  const form = Object.keys(WITNESS_FORMS).find((name) => witness?.[name]?.length);
  if (form) {
    const [draw, noun] = WITNESS_FORMS[form];
    const sight = guidesOf(row).length ? " Point at an object to turn the line of sight to it." : "";
    figures.push(figure(draw(row, witness[form]), `A witness: one ${noun} in which ${subject} holds.${sight}`));
  } else if (refutation) {
    const facts = refutation.facts.map((fact) =>
      html("li", {}, html("span", {}, inWords(row, fact)), html("code", {}, bare(fact.relation))));
    figures.push(figure(html("ul", { class: "refutation" }, facts), `A refutation: these facts rule ${subject} out.`));
  }
  return figures;
}

function answerOf(row) {
  const choices = listOf(row.choices);
  const answer = PAIRS[row.question_type] && !choices.length ? [PAIRS[row.question_type](...row.answer)] : listOf(row.answer);
  const proof = hasNetwork(row) && html("div", { class: "proof" });
  const pickable = proof && listOf(row.choice_codes).length > 0;
  const pick = (picked) => {
    if (pickable) chips.forEach((chip, i) => chip.setAttribute("aria-pressed", i === picked));
    if (proof) proof.replaceChildren(...proofOf(row, picked));
  };
  const chips = unique([...choices, ...answer]).map((text, i) => {
    const right = answer.includes(text);
    const attributes = { class: right ? "choice right" : "choice", click: pickable && (() => pick(i)) };
    return html(pickable ? "button" : "span", attributes, right && html("i", { "aria-label": "right:" }, "✓"), text);
  });
  pick(Math.max(choices.indexOf(answer[0]), 0));
  return [
    html("h3", {}, "Answer", pickable && html("small", {}, "Pick a choice to see its proof")),
    html("div", { class: "choices" }, chips),
    proof,
  ];
}

function columnsOf(row) {
  const shown = ([name, value]) => !SHOWN_ELSEWHERE.has(name) && value !== null && value.length !== 0;
  return html("dl", {}, Object.entries(row).filter(shown).map(([name, value]) => [
    html("dt", {}, name),
    html("dd", {}, typeof value === "string" ? value : JSON.stringify(value)),
  ]));
}

function twinsOf(row, rows) {
  const twins = rows.filter((other) => row.group && other.group === row.group && other !== row);
  const link = (twin) => html("a", { class: "choice", href: address({ question: twin.id }) }, listOf(twin.answer).join(", "));
  return twins.length > 0 && [
    html("h3", {}, twins.length > 1 ? "Twins" : "Twin", html("small", {}, "Alike, but with another answer")),
    html("div", { class: "choices twins" }, twins.map(link)),
  ];
}

// `rows` are those that its twins are among.
function questionPanel(row, room, rows) {
  const names = namesIn(row, room);
  const told = row.question && (row.story || room);
  const reliedOn = !hasNetwork(row) && names.size > 0;
  const folded = (title, text) => text && html("details", {},
    html("summary", {}, title), html("p", { class: "story" }, withNames(text, names)));
  return html("article", { class: "question card" },
    html("div", { class: "labels" }, badges(row), html("code", { class: "id" }, row.id)),
    told && row.story && html("p", { class: "story" }, withNames(row.story, names)),
    told ? html("h2", {}, withNames(row.question, names)) : promptOf(row),
    reliedOn && html("p", { class: "objects" }, "Relies on", [...names.keys()].map((name) => nameTag(name))),
    answerOf(row),
    room && otherRoomOf(row, room),
    twinsOf(row, rows),
    folded("Explanation", row.explanation),
    folded("Reasoning", row.reasoning),
    told && html("details", {}, html("summary", {}, "Whole prompt"), promptOf(row)),
    html("details", {}, html("summary", {}, "Other columns"), columnsOf(row)));
}
