// Loading chunks, and choosing among the index's entries.
"use strict";

const FILES = document.body.dataset.files;
const CHUNKS_KEPT = 40;
const chunks = new Map();

// Each chunk's script calls this.
function receive(payload) {
  document.currentScript.payloads.push(payload);
}

function inflate(payload) {
  const bytes = Uint8Array.from(atob(payload), (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).json();
}

function runScript(src) {
  return new Promise((resolve, reject) => {
    const script = html("script", { src, load: () => resolve(script.payloads), error: reject });
    script.payloads = [];
    document.head.append(script);
    script.remove();
  });
}

function loadChunk(name) {
  if (!chunks.has(name)) {
    if (chunks.size >= CHUNKS_KEPT) chunks.delete(chunks.keys().next().value);
    const src = `${FILES}/chunks/${name}.js`;
    const read = async () => {
      const payloads = await runScript(src);
      if (!payloads.length) throw new Error("empty");
      return Promise.all(payloads.map(inflate));
    };
    chunks.set(name, read().catch(() => {
      chunks.delete(name); // So that the next visit asks again.
      throw new Error(`${src} could not be loaded.`);
    }));
  }
  return chunks.get(name);
}

let relations = {};

// A code's `phrase` and `guides`, where it is one of roomspace's own calculi.
const relationOf = (row, code) => (row.refutation ? relations[row.view ?? "top_down"]?.[code] : undefined);

async function loadIndex() {
  const [index] = await loadChunk("index");
  index.entries = index.entries.map(([split, chunk, room, counts], number) => ({ number, split, chunk, room, counts }));
  relations = index.relations;
  return index;
}

function crc32(text) {
  let crc = ~0;
  for (const byte of new TextEncoder().encode(text)) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc >>> 0;
}

// The row with this id and its entry, or undefined.
async function findQuestion(index, id) {
  const pairs = await loadChunk(`ids.${crc32(id) % index.idChunks}`);
  const entry = index.entries[pairs.flat().find(([other]) => other === id)?.[1]];
  if (!entry) return undefined;
  const parts = await loadChunk(entry.chunk);
  const rows = parts.filter((part) => part.table !== "scenes").flatMap((part) => part.rows);
  return { entry, rows, row: rows.find((row) => row.id === id) };
}

const pictureUrl = (name) => `${FILES}/pictures/${name}`;
const fits = (wanted, value) => wanted === undefined || wanted === String(value ?? "none");

// The entries that pass the filters, each with its number of passing questions.
function select(index, state) {
  const names = Object.keys(index.facets[0] ?? {});
  const passes = index.facets.map((facet) => names.every((name) => fits(state[name], facet[name])));
  const admits = (entry) => fits(state.split, entry.split) && fits(state.room_type, entry.room?.type);
  const entries = [];
  for (const entry of index.entries.filter(admits)) {
    const count = entry.counts.reduce((sum, [facet, rows]) => sum + passes[facet] * rows, 0);
    if (count || passes.every(Boolean)) entries.push({ ...entry, count });
  }
  const total = entries.reduce((sum, entry) => sum + entry.count, 0);
  return { entries, total, admits, keeps: (row) => passes[row._facet] };
}

async function loadRoom(entry) {
  const { frameChunk, id } = entry.room;
  const [parts, frameParts] = await Promise.all([loadChunk(entry.chunk), frameChunk ? loadChunk(frameChunk) : []]);
  const rowsOf = (some) => some.flatMap((part) => part.rows).filter((row) => row.scene_id === id);
  const frames = new Map(rowsOf(frameParts).map((frame) => [frame.frame_id, frame]));
  return {
    room: { ...entry.room, ...rowsOf(parts.filter((part) => part.table === "scenes"))[0], frames },
    rows: rowsOf(parts.filter((part) => part.table !== "scenes")),
  };
}

// Passing questions from number `first` on, each with its entry. Only their chunks are loaded.
async function loadQuestions(selection, first, wanted) {
  const pairs = [];
  for (const entry of selection.entries) {
    if (first < entry.count && pairs.length < wanted) {
      const rows = (await loadChunk(entry.chunk)).flatMap((part) => part.rows);
      pairs.push(...rows.filter(selection.keeps).slice(first).map((row) => [row, entry]));
    }
    first = Math.max(first - entry.count, 0);
  }
  return new Map(pairs.slice(0, wanted));
}
