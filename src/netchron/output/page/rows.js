// Read the restored tables, and say of each time whether it is given or estimated.

const LEVELS = [0, 0.1, 0.5, 0.9, 1];
const endsOf = (edge) => histories.ends.map((ends) => ends[edge]);
const edgeName = (edge) => endsOf(edge).map((node) => names[node]).join(drawing.directed ? " → " : " – ");

function edgesOf(node) {
  const [sources, targets] = histories.ends, edges = [];
  sources.forEach((source, edge) => (source === node || targets[edge] === node) && edges.push(edge));
  return edges;
}

function spellRange(first, last, after) {
  if (first && last) return first === last ? first : `${first} to ${last}`;
  return first ? `${after} ${first}` : last && `by ${last}`;
}

// One row of the table of the nodes, the edges or the groups.
function read(table, row) {
  const share = (name) => table[name]?.[row] / histories.units, time = (name) => table.times[table[name]?.[row]];
  const [at, low, high] = ["position", "position_low", "position_high"].map(share);
  return {
    at, low, high,
    time: time("time"),
    interval: spellRange(time("time_low"), time("time_high"), "from") ?? `${percent(low)} to ${percent(high)}`,
    end: spellRange(time("end_low"), time("end_high"), "after"),
    dated: table.dated[row] === 1,
    doubt: share("doubt"),
    apparent: time("apparent_time"),
  };
}

// The positions by which an edge or a group has formed with each of the probabilities in LEVELS.
function knotsOf({ first, position_low, position, position_high, last }, row) {
  return [first, position_low, position, position_high, last]
    .map((column) => clamp(column[row], first[row], last[row]) / histories.units);
}

function formedBy(knots, share) {
  const next = knots.findIndex((knot) => knot > share);
  if (next <= 0) return next === 0 ? 0 : 1;
  return LEVELS[next - 1] + ((LEVELS[next] - LEVELS[next - 1]) * (share - knots[next - 1])) / (knots[next] - knots[next - 1]);
}

function whenSentence(verb, { at, time, interval, dated }) {
  const when = time ? data.timeWord + time : `${percent(at)} of the history`;
  if (!dated) return `We estimate that it ${verb} around ${when} (80% interval: ${interval === time ? "that time alone" : interval}).`;
  return `By your dates, it ${verb} ${/^\d{4}$/.test(when) ? "in" : /^\d{4}-\d\d-\d\d$/.test(when) ? "on" : "at"} ${when}.`;
}

const doubtSentence = ({ apparent, doubt }) => apparent
  && `The rest of the network suggests ${data.timeWord}${apparent}, and the probability that your date is wrong is ${percent(doubt)}.`;

function whenCell({ at, time, interval, end, dated, doubt }) {
  const basis = dated ? (doubt > 0.5 ? "given, but doubted" : "given") : interval === time ? "estimated" : `estimated (${interval})`;
  return [
    make("span", { className: dated ? "" : "estimate" }, ...keepDates(time ?? percent(at))), " ",
    make("small", {}, ...keepDates(basis + (end ? `, ended ${end}` : ""))),
  ];
}

function bar({ at, low, high, dated }) {
  const element = make("div", { className: dated ? "bar dated" : "bar", title: `${percent(low)} to ${percent(high)}` });
  element.style.cssText = `--at: ${at}; --low: ${low}; --high: ${high}`;
  return element;
}

const tableRow = (...cells) => make("tr", {}, ...cells.map((cell) => make("td", {}, ...[cell].flat())));

function fillTable(table, rows) {
  table.tBodies[0].replaceChildren(...rows);
  table.parentElement.scrollTop = 0;
}
