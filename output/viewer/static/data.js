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

function loadChunk(name) {
  if (!chunks.has(name)) {
    if (chunks.size >= CHUNKS_KEPT) chunks.delete(chunks.keys().next().value);
    chunks.set(name, new Promise((resolve, reject) => {
      const src = `${FILES}/chunks/${name}.js`;
      const script = html("script", {
        src,
        load: () => resolve(Promise.all(script.payloads.map(inflate))),
        error: () => reject(new Error(`${src} is missing. Delete this site and write it again.`)),
      });
      script.payloads = [];
      document.head.append(script);
      script.remove();
    }));
  }
  return chunks.get(name);
}

async function loadIndex() {
  const [index] = await loadChunk("index");
  index.entries = index.entries.map(([split, chunk, room, counts]) => ({ split, chunk, room, counts }));
  return index;
}

const pictureUrl = (name) => `${FILES}/pictures/${name}`;
const fits = (wanted, value) => wanted === undefined || wanted === String(value ?? "none");

// The entries that pass the filters, each with its number of passing questions.
function select(index, state) {
  const names = Object.keys(index.facets[0] ?? {});
  const passes = index.facets.map((facet) => names.every((name) => fits(state[name], facet[name])));
  const entries = [];
  for (const entry of index.entries) {
    if (!fits(state.split, entry.split) || !fits(state.room_type, entry.room?.type)) continue;
    const count = entry.counts.reduce((sum, [facet, rows]) => sum + passes[facet] * rows, 0);
    if (count || passes.every(Boolean)) entries.push({ ...entry, count });
  }
  const total = entries.reduce((sum, entry) => sum + entry.count, 0);
  return { entries, total, keeps: (row) => passes[row._facet] };
}

async function loadRoom(entry) {
  const parts = await loadChunk(entry.chunk);
  const rowsOf = (some) => some.flatMap((part) => part.rows).filter((row) => row.scene_id === entry.room.id);
  return {
    room: { ...entry.room, ...rowsOf(parts.filter((part) => part.table === "scenes"))[0] },
    rows: rowsOf(parts.filter((part) => part.table !== "scenes")),
  };
}

// Passing questions from number `first` on. Only the chunks that hold them are loaded.
async function loadQuestions(selection, first, wanted) {
  const rows = [];
  for (const entry of selection.entries) {
    if (first < entry.count && rows.length < wanted) {
      const parts = await loadChunk(entry.chunk);
      rows.push(...parts.flatMap((part) => part.rows).filter(selection.keeps).slice(first));
    }
    first = Math.max(first - entry.count, 0);
  }
  return rows.slice(0, wanted);
}
