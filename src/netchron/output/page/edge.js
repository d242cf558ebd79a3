// One edge in the panel: when it may have formed, and the dated edges next to it.

const NEIGHBOURS = 30, NAMED_GROUPS = 3;

// Those that close a triangle with it come first, and then those at its smaller end.
function datedNeighbours(edge) {
  const ends = endsOf(edge).sort((one, other) => histories.counts[one] - histories.counts[other]);
  const sides = ends.map((node) => edgesOf(node)
    .filter((other) => other !== edge)
    .map((other) => ({ other, far: endsOf(other).find((end) => end !== node) })));
  const beyond = sides.map((side) => new Set(side.map(({ far }) => far)));
  const dated = sides.flat().filter(({ other }) => histories.edges.dated[other]);
  const closing = dated.filter(({ far }) => beyond.every((nodes) => nodes.has(far)));
  const inTriangle = new Set(closing.map(({ other }) => other));
  return { inTriangle, all: [...new Set([...inTriangle, ...dated.map(({ other }) => other)])] };
}

// The probability in each twentieth of the history.
function plotDistribution(table, row, neighbours) {
  const knots = knotsOf(table, row), parts = 20, colour = table.dated[row] ? GIVEN : ESTIMATED;
  const by = (part) => (part ? formedBy(knots, part / parts) : 0);
  const y = Array.from({ length: parts }, (_, part) => by(part + 1) - by(part)), top = Math.max(...y);
  const bars = { type: "bar", x: y.map((_, part) => (part + 0.5) / parts), y, marker: { color: colour }, hovertemplate: "%{y:.1%}<extra></extra>" };
  const dots = {
    mode: "markers", x: neighbours.map((other) => read(histories.edges, other).at), y: neighbours.map(() => -0.1 * top),
    marker: { color: GIVEN, size: 7, opacity: 0.6 }, hovertext: neighbours.map((other) => plain(edgeName(other))), hoverinfo: "text",
  };
  const yaxis = axis("Probability", { tickformat: ".0%", range: [-0.2 * top, 1.05 * top], tickvals: [0, top] });
  const key = [["box", colour, table.dated[row] ? "Its place, by your date" : "When it may have formed"], ...(neighbours.length ? [["dot", GIVEN, "Dated neighbour"]] : [])];
  return plot(panelChart, [bars, dots], { xaxis: historyAxis("", panelChart), yaxis, bargap: 0.1 }, key);
}

function showEdge(edge) {
  const row = read(histories.edges, edge), ends = endsOf(edge), { all, inTriangle } = datedNeighbours(edge);
  const sentences = [whenSentence("formed", row), doubtSentence(row), row.end && `It ended ${row.end}.`];
  const events = groupsOf(edge), named = events.slice(0, NAMED_GROUPS).flatMap((group) => [", ", groupButton(group)]).slice(1);
  const origin = named.length ? [` It comes from the group${events.length > 1 ? "s" : ""} `, ...named, events.length > NAMED_GROUPS ? " and others." : "."] : [];
  const neighbourRow = (other) => {
    const line = edgeRow(other);
    if (inTriangle.has(other)) line.cells[0].append(" ", make("small", {}, "in a triangle"));
    return line;
  };
  const found = all.length ? `It shares an end with ${counted(all.length, "dated edge")}. ` : "No dated edge shares an end with it. ";
  fillPanel({
    name: edgeName(edge),
    story: [...keepDates(sentences.filter(Boolean).join(" ")), " Its ends are ", nodeButton(ends[0]), " and ", nodeButton(ends[1]), ".", ...origin],
    heading: "Dated neighbour",
    rows: all.slice(0, NEIGHBOURS).map(neighbourRow),
    note: found
      + (all.length > NEIGHBOURS ? `The first ${NEIGHBOURS} are listed: those in a triangle with it, and then those at its smaller end. ` : "")
      + (histories.milestones ? "That counts only the edges that fit in the page. " : "")
      + "An estimate also draws on the structure, and on dates further off.",
  });
  plotDistribution(histories.edges, edge, all);
  mark(ends, [edge]);
}
