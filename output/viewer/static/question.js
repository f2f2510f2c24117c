// One question: its story, answer, proof and other columns.
"use strict";

const SHOWN_ELSEWHERE = new Set([
  "prompt", "story", "question", "choices", "answer", "explanation", "witness", "refutation",
  "_facet", "_pictures",
]);

const isFact = (fact) => ["subject", "relation", "object"].every((key) => typeof fact?.[key] === "string");
const hasNetwork = (row) => Array.isArray(row.facts) && row.facts.length > 0 && row.facts.every(isFact);
const listOf = (value) => (Array.isArray(value) ? value : []);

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
  return html("span", { class: "badges" },
    html("b", {}, row.kind),
    [row.question_type, row.view && spaced(row.view), hops].map((text) => text && html("span", {}, text)));
}

function figure(drawing, caption) {
  return html("figure", { class: "diagram" }, drawing, html("figcaption", {}, caption));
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
    figures.push(figure(draw(row, witness[form]), `A witness: one ${noun} in which ${subject} holds.`));
  } else if (refutation) {
    const cast = castOf(row);
    const tag = (name) => (cast.has(name) ? nameTag(name, cast.get(name).label) : name);
    const facts = refutation.facts.map((fact) =>
      html("li", {}, tag(fact.subject), " ", html("code", {}, bare(fact.relation)), " ", tag(fact.object)));
    figures.push(figure(html("ul", { class: "refutation" }, facts), `A refutation: these facts rule ${subject} out.`));
  }
  return figures;
}

function answerOf(row) {
  const [choices, answer] = [listOf(row.choices), listOf(row.answer)];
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

function questionPanel(row, room) {
  const names = namesIn(row, room);
  const told = row.question && (row.story || room);
  const reliedOn = !hasNetwork(row) && names.size > 0;
  return html("article", { class: "question card" },
    badges(row),
    listOf(row._pictures).map((name) => html("img", { src: pictureUrl(name), alt: "The question's picture" })),
    told && row.story && html("p", { class: "story" }, withNames(row.story, names)),
    told ? html("h2", {}, withNames(row.question, names)) : html("pre", {}, row.prompt),
    reliedOn && html("p", { class: "objects" }, "Relies on", [...names.keys()].map((name) => nameTag(name))),
    answerOf(row),
    row.explanation && html("details", {},
      html("summary", {}, "Explanation"), html("p", { class: "story" }, withNames(row.explanation, names))),
    told && html("details", {}, html("summary", {}, "Whole prompt"), html("pre", {}, row.prompt)),
    html("details", {}, html("summary", {}, "Other columns"), columnsOf(row)));
}
