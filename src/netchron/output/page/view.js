// Pan and zoom the drawing: by its buttons, by key, by mouse and by touch.

const MAX_ZOOM = 40, ZOOM_STEP = 1.5, PAN_PIXELS = 60, CLICK_PIXELS = 5;
const canvas = byId("network");
const view = { x: 0, y: 0, zoom: 1, width: canvas.clientWidth, height: canvas.clientHeight };
const pixelsPerUnit = () => view.zoom * Math.max(1, Math.min(view.width, view.height) / 2 - 14);

function onScreen(node) {
  const scale = pixelsPerUnit();
  return [view.width / 2 + (drawing.x[node] - view.x) * scale, view.height / 2 - (drawing.y[node] - view.y) * scale];
}

const inView = ([x, y]) => x >= 0 && x <= view.width && y >= 0 && y <= view.height;

function moveView(changes) {
  Object.assign(view, changes);
  // A swipe scrolls the page, unless the drawing is zoomed in.
  canvas.classList.toggle("zoomed", view.zoom > 1);
  drawNetwork();
}

// Move the drawing by so many pixels, and zoom it about the point `around`.
function shift(right, down, factor = 1, around = [view.width / 2, view.height / 2]) {
  const zoom = clamp(view.zoom * factor, 1, MAX_ZOOM), pull = 1 - view.zoom / zoom, scale = pixelsPerUnit();
  moveView({
    x: clamp(view.x + (pull * (around[0] - view.width / 2) - right) / scale, -1, 1),
    y: clamp(view.y - (pull * (around[1] - view.height / 2) - down) / scale, -1, 1),
    zoom,
  });
}

// Move, and zoom out, only as far as it takes to see these nodes.
function bringIntoView(nodes) {
  if (nodes.map(onScreen).every(inView)) return drawNetwork();
  const middle = (values) => nodes.reduce((sum, node) => sum + values[node], 0) / nodes.length;
  Object.assign(view, { x: middle(drawing.x), y: middle(drawing.y) });
  while (view.zoom > 1 && !nodes.map(onScreen).every(inView)) view.zoom = Math.max(1, view.zoom / ZOOM_STEP);
  moveView({});
}

function reset() {
  Object.assign(view, { x: 0, y: 0, zoom: 1 });
  clearSearch();
  moveView({});
}

const MOVES = {
  ArrowLeft: () => shift(PAN_PIXELS, 0),
  ArrowRight: () => shift(-PAN_PIXELS, 0),
  ArrowUp: () => shift(0, PAN_PIXELS),
  ArrowDown: () => shift(0, -PAN_PIXELS),
  "+": () => shift(0, 0, ZOOM_STEP),
  "=": () => shift(0, 0, ZOOM_STEP),
  "-": () => shift(0, 0, 1 / ZOOM_STEP),
  0: reset,
};
for (const control of document.querySelectorAll("[data-key]")) control.onclick = MOVES[control.dataset.key];
byId("stage").onkeydown = (event) => {
  if (!MOVES[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  MOVES[event.key]();
};
document.addEventListener("keydown", ({ key }) => key === "Escape" && reset());

// One pointer drags, and two pinch. One that hardly moved has clicked.
const pointers = new Map(), pointOf = ({ offsetX, offsetY }) => [offsetX, offsetY];
const distance = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);
let travelled = 0;

canvas.onpointerdown = (event) => {
  if (event.button !== 0) return;
  travelled = pointers.size ? Infinity : 0;
  pointers.set(event.pointerId, pointOf(event));
  canvas.setPointerCapture(event.pointerId);
};
canvas.onpointermove = (event) => {
  const from = pointers.get(event.pointerId), to = pointOf(event);
  if (!from) return hover(to);
  pointers.set(event.pointerId, to);
  travelled += distance(from, to);
  const other = [...pointers.values()].find((point) => point !== to);
  if (other) shift(0, 0, distance(to, other) / Math.max(1, distance(from, other)), other);
  else if (travelled > CLICK_PIXELS && (view.zoom > 1 || event.pointerType === "mouse")) shift(to[0] - from[0], to[1] - from[1]);
};
canvas.onpointerup = (event) => {
  if (pointers.delete(event.pointerId) && travelled <= CLICK_PIXELS) chooseAt(pointOf(event), event.pointerType);
};
canvas.onpointercancel = ({ pointerId }) => pointers.delete(pointerId);
canvas.onpointerleave = () => hover(null);
canvas.onwheel = (event) => {
  if (!event.ctrlKey && !event.metaKey) return; // a pinch on a trackpad has Ctrl too
  event.preventDefault();
  shift(0, 0, Math.exp(-clamp(event.deltaY, -40, 40) / 100), pointOf(event));
};
