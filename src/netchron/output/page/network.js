// Draw the network as it stood at the slider's step.

const PALETTES = {
  known: [GIVEN, ESTIMATED],
  ordered: ["#3b2a7e", "#2b6ca3", "#1f9a8a", "#8fbb36", "#f29a1c"],
  categories: ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#8c510a", "#6a3d9a", "#b5b51e"],
};
const LABELS = 8, NO_COLOUR = "#b6bec9";
const slider = byId("slider"), colourChoice = byId("colouring");
const drawnKnots = histories.lists.drawn.map((edge) => knotsOf(histories.edges, edge));
const finalDegrees = drawing.x.map(() => 0);
for (const node of [...drawing.sources, ...drawing.targets]) finalDegrees[node]++;
const largestDegree = Math.max(10, drawing.x.length / 10, ...finalDegrees);

// The nodes of what is chosen: one for a node, two for an edge, and the members of a group.
let marked = [];
// What is in the picture, for the pointer to find.
let scene = null;

// An edge fades as it gets likelier that it had not formed yet.
function strengthOf(edge, step) {
  if (data.given[edge] && drawing.places[edge] < steps.tied[step]) return 1;
  const probability = formedBy(drawnKnots[edge], steps.edges[step] / edgeCount);
  return probability >= 0.9 ? 1 : probability >= 0.65 ? 0.55 : 0.25;
}

function sceneAt(step) {
  const formed = steps.edges[step], edges = [], nodes = new Map();
  for (let edge = 0; drawing.places[edge] < formed; edge++) {
    const ends = [drawing.sources[edge], drawing.targets[edge]], strength = strengthOf(edge, step);
    const stands = formed <= data.standsUntil[edge];
    if (stands) edges.push({ edge, ends, strength });
    for (const node of ends) {
      if (!nodes.has(node)) nodes.set(node, { node, degree: 0, strength: histories.nodes.dated[node] });
      const seen = nodes.get(node);
      seen.degree += stands ? 1 : 0;
      seen.strength = Math.max(seen.strength, strength);
    }
  }
  const points = drawing.x.map((_, node) => onScreen(node).map((value) => Math.round(10 * value) / 10));
  return { edges, points, nodes: [...nodes.values()].sort((one, other) => one.degree - other.degree) };
}

function radiusOf(degree) {
  const smallest = clamp(65 / Math.sqrt(drawing.x.length), 1.75, 5);
  return (smallest + 8.5 * (degree / largestDegree) ** 0.6) * clamp(Math.sqrt(pixelsPerUnit() / 270), 0.7, 1.6);
}

// Edges that look alike are one path, since an element for each would be slow.
function edgeShapes(colourOf) {
  const paths = new Map(), isMarked = (node) => marked.includes(node);
  for (const { edge, ends, strength } of scene.edges) {
    const isOwn = marked.length === 1 ? ends.some(isMarked) : ends.every(isMarked);
    const look = JSON.stringify([isOwn, data.given[edge], isOwn ? RED : colourOf(edge), strength]);
    paths.set(look, `${paths.get(look) ?? ""}M${scene.points[ends[0]]}L${scene.points[ends[1]]}`);
  }
  const crowding = Math.min(0.9, (42 * Math.sqrt(view.zoom)) / Math.sqrt(drawing.places.length)) * (marked.length ? 0.7 : 1);
  return [...paths.keys()].sort().map((look) => {
    const [isOwn, given, stroke, strength] = JSON.parse(look);
    return shape("path", {
      class: `edges ${given ? "given" : "estimated"}${isOwn ? " marked" : ""}`,
      d: paths.get(look),
      stroke,
      "stroke-width": isOwn || drawing.places.length < 500 ? 1.4 : 0.8,
      "stroke-opacity": isOwn ? Math.sqrt(strength) : strength * crowding,
      "stroke-dasharray": given ? "none" : "4 3",
    });
  });
}

// Name the marked nodes and the largest ones in view, where their labels do not run into each other.
function labelShapes(radii) {
  const largest = scene.nodes.map(({ node }) => node).filter((node) => inView(scene.points[node])).slice(-3 * LABELS);
  const labels = [];
  for (const node of [...marked.filter((node) => scene.points[node]), ...largest.reverse()]) {
    const text = shorten(names[node], 24), half = 3.5 * text.length, [x, y] = scene.points[node];
    const label = { node, text, half, x: clamp(x, half, view.width - half), y: Math.max(11, y - (radii.get(node) ?? 3) - 5) };
    const collides = (other) => Math.abs(label.y - other.y) < 16 && Math.abs(label.x - other.x) < half + other.half + 8;
    if (labels.length < LABELS && inView([x, y]) && !labels.some(collides)) labels.push(label);
  }
  const style = { "text-anchor": "middle", "font-size": 11, stroke: "#fff", "stroke-width": 3, "stroke-linejoin": "round", "paint-order": "stroke" };
  return labels.map(({ node, text, x, y }) => (
    shape("text", { x, y, fill: marked.includes(node) ? RED : INK, ...style }, text.replace(/\p{Cc}/gu, " "))
  ));
}

// A few ordered values get the ends of their palette, and not just its start.
function colourIn({ palette, labels }, code) {
  const stride = palette === "ordered" ? (PALETTES.ordered.length - 1) / Math.max(1, labels.length - 1) : 1;
  return PALETTES[palette][Math.round(code * stride)] ?? NO_COLOUR;
}

function drawNetwork() {
  const colouring = data.colourings[colourChoice.selectedIndex], colour = (code) => colourIn(colouring, code);
  scene = sceneAt(slider.valueAsNumber);
  const radii = new Map(scene.nodes.map(({ node, degree }) => [node, radiusOf(degree)]));
  const circle = (node, r, attributes) => shape("circle", { cx: scene.points[node][0], cy: scene.points[node][1], r, ...attributes });
  const dots = scene.nodes.map(({ node, strength }) => circle(node, radii.get(node), {
    class: "node", fill: colour(colouring.nodes[node]), "fill-opacity": strength,
  }));
  // A marked node that is not there yet has its ring alone.
  const rings = marked.filter((node) => scene.points[node]).map((node) => circle(node, (radii.get(node) ?? 3) + 2, {
    class: "marked", fill: "none", stroke: RED, "stroke-width": 2,
  }));
  canvas.replaceChildren(
    ...edgeShapes((edge) => colour(colouring.edges[edge])),
    shape("g", { stroke: "#fff", "stroke-width": 0.5 }, ...dots),
    ...rings,
    ...labelShapes(radii),
  );
  const kinds = [["line", "Date given"], ["dashes", "Estimated"]].map(([mark, label], code) => (
    [mark, colouring.palette === "known" ? colour(code) : INK, label]
  ));
  const colours = colouring.palette === "known" ? [] : colouring.labels.map((label, code) => ["box", colour(code), shorten(label, 40)]);
  if (colours.length) colours.unshift(["none", null, `${colouring.name}:`]);
  if (colouring.rest) colours.push(["box", NO_COLOUR, colouring.rest]);
  setKey(canvas, [...colours, ...kinds, ["dashes", `${INK}40`, "Faint: may not have formed yet"]]);
  describeMoment();
}

colourChoice.onchange = drawNetwork;
