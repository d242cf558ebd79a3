// The search, for a node by its name and for an edge by two names.

const MATCHES = 8;
// The letters that Unicode does not take apart into a plain one and an accent.
const LETTERS = { ł: "l", ø: "o", đ: "d", ð: "d", ħ: "h", ı: "i", ß: "ss", æ: "ae", œ: "oe", þ: "th", ς: "σ" };
const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase()
  .replace(/[^\0-\x7f]/gu, (letter) => LETTERS[letter] ?? letter);
const search = byId("search");
let folded = null;

// How well each node fits: 0 for the very name, 1 but for case and accents, 2 for a start, 3 for a part.
function fits(text) {
  folded ??= names.map(fold);
  const wanted = fold(text.trim()), found = new Map();
  folded.forEach((name, node) => {
    const start = name.indexOf(wanted);
    if (start >= 0) found.set(node, names[node] === text ? 0 : name === wanted ? 1 : start === 0 ? 2 : 3);
  });
  return found;
}

function findNodes(text) {
  const found = fits(text);
  return [...found.keys()].sort((one, other) => found.get(one) - found.get(other) || histories.counts[other] - histories.counts[one]);
}

// A name may hold a space or a comma too, so each such place is tried. A whole name means that node alone.
function findEdges(text) {
  const found = new Map(), [sources, targets] = histories.ends;
  for (const { 0: separator, index } of text.trim().matchAll(/\s*(?:->|[,;–—→-])\s*|\s+(?:(?:and|to|&)\s+)?/g)) {
    const halves = [text.trim().slice(0, index), text.trim().slice(index + separator.length)];
    if (halves.includes("")) continue;
    const [left, right] = halves.map(fits).map((nodes) => {
      const whole = [...nodes].filter(([, fit]) => fit < 2);
      return whole.length ? new Map(whole) : nodes;
    });
    sources.forEach((source, edge) => {
      const along = left.get(source) + right.get(targets[edge]), against = right.get(source) + left.get(targets[edge]) + 0.5;
      for (const fit of [along, against]) if (fit < (found.get(edge) ?? Infinity)) found.set(edge, fit);
    });
  }
  return [...found.keys()].sort((one, other) => found.get(one) - found.get(other));
}

function emptySearch() {
  search.value = "";
  byId("matches").replaceChildren();
}

// With nothing chosen, the panel shows the best-connected node.
function clearSearch() {
  emptySearch();
  marked = [];
  return describeNode(histories.counts.reduce((best, count, node, counts) => (count > counts[best] ? node : best), 0));
}

search.oninput = () => {
  if (!search.value.trim()) {
    clearSearch();
    return drawNetwork();
  }
  const nodes = findNodes(search.value);
  const [found, toButton, show] = nodes.length ? [nodes, nodeButton, showNode] : [findEdges(search.value), edgeButton, showEdge];
  const rest = found.length > MATCHES ? `and ${commas(found.length - MATCHES)} more` : "";
  const note = found.length ? rest : "No node in this page has such a name, and no edge joins two such nodes.";
  byId("matches").replaceChildren(...found.slice(0, MATCHES).map(toButton), note);
  if (found.length) return show(found[0]);
  panel.hidden = true;
  marked = [];
  drawNetwork();
};
search.disabled = false;
