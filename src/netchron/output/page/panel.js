// The panel beside the drawing, which shows what is chosen.

const panel = byId("panel"), panelChart = byId("panel-chart");
// The first drawn edge of what is chosen: -1 if the drawing lacks it.
let chosenEdge = -1;

function fillPanel({ name, story, heading, rows, note }) {
  panel.hidden = false;
  panel.querySelector("figure").dataset.name = name;
  byId("panel-name").textContent = name;
  byId("panel-story").replaceChildren(...story);
  byId("panel-rows").tHead.rows[0].cells[0].textContent = heading;
  fillTable(byId("panel-rows"), rows);
  byId("panel-note").textContent = note;
}

function mark(nodes, edges) {
  const own = new Set(edges);
  marked = nodes;
  chosenEdge = histories.lists.drawn.findIndex((edge) => own.has(edge));
  bringIntoView(nodes.filter((node) => node < drawing.x.length));
}

// Say why what is chosen cannot be seen.
function describeAbsence() {
  const formed = steps.edges[slider.valueAsNumber], place = drawing.places[chosenEdge];
  const jump = () => {
    pause();
    goTo(steps.edges.findIndex((count) => count > place));
    slider.focus();
  };
  const reason = !marked.length ? ""
    : chosenEdge < 0 ? "It is not in the drawing."
    : place >= formed ? "It is not there yet at the slider's time. "
    : marked.length > 1 && formed > data.standsUntil[chosenEdge] ? "It has ended by the slider's time. "
    : "";
  // While the history plays, a button that is made anew for each step could not be clicked.
  byId("absence").hidden = !reason;
  byId("absence-reason").textContent = reason;
  Object.assign(byId("absence-jump"), { hidden: chosenEdge < 0, onclick: jump });
}

// A button that shows something in the panel, and takes the reader there.
function opener(show, ...children) {
  return button(() => {
    show();
    byId("panel-name").focus();
  }, ...children);
}

const nodeButton = (node) => opener(() => showNode(node), make("bdi", { className: "name" }, names[node]));
const edgeButton = (edge) => opener(() => showEdge(edge), make("span", { className: "name" }, edgeName(edge)));

function edgeRow(edge) {
  const row = read(histories.edges, edge);
  return tableRow(edgeButton(edge), whenCell(row), bar(row));
}
