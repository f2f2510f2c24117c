// The filters, the room and the question are kept in the address, so that it can be shared.
"use strict";

function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text; // A lone percent sign stands for itself.
  }
}

// Unlike in a form's query, a plus is a plus: ids have them, and are pasted as they are.
function readState() {
  const pairs = location.hash.slice(1).split("&").map((pair) => pair.match(/^(\w+)=(.+)$/s)).filter(Boolean);
  return Object.fromEntries(pairs.map(([, name, value]) => [name, decoded(value)]));
}

function address(changes, state = readState()) {
  const encoded = (value) => encodeURIComponent(value).replace(/%2[BF]/g, decodeURIComponent);
  const pairs = Object.entries({ ...state, ...changes }).filter(([, value]) => value != null);
  return `#${pairs.map(([name, value]) => `${name}=${encoded(value)}`).join("&")}`;
}
