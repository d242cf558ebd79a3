// One node's history, in the panel.

const LISTED = 500;

function partnerRow(node, edge) {
  const row = read(histories.edges, edge), [source, target] = endsOf(edge);
  const arrow = !drawing.directed ? "" : source === node ? "→ " : "← ";
  return tableRow([arrow, nodeButton(source === node ? target : source)], opener(() => showEdge(edge), ...whenCell(row)), bar(row));
}

// Without all its edges, the milestones of its growth stand in for them.
function plotDegree(node, edges, first) {
  const count = histories.counts[node], isWhole = edges.length === count, rows = edges.map((edge) => read(histories.edges, edge));
  const rising = (own) => own.map(({ at }, before) => [at, before + 1]);
  const trace = (points, color) => {
    const path = [[first, 0], ...points, [1, points.at(-1)[1]]];
    return {
      x: path.map(([x]) => x), y: path.map(([, y]) => y), mode: "lines", hoverinfo: "x+y",
      line: { color, width: 2, shape: isWhole ? "hv" : "linear" }, fill: "tozeroy", fillcolor: `${color}22`,
    };
  };
  const all = isWhole ? rising(rows)
    : histories.milestones.map(({ share, percents }) => [Math.max(first, percents[node] / 100), Math.ceil(share * count)]);
  const given = isWhole ? rising(rows.filter(({ dated }) => dated)) : steps.given.at(-1) === edgeCount ? all : [];
  const curves = [
    given.length < all.length && [all, ESTIMATED, "With the estimated edges"],
    given.length > 0 && [given, GIVEN, "Date given"],
  ].filter(Boolean);
  const yaxis = axis("Its edges", { rangemode: "tozero", dtick: count < 6 ? 1 : undefined });
  const key = curves.map(([, colour, label]) => ["line", colour, label]);
  return plot(panelChart, curves.map(([points, colour]) => trace(points, colour)), { xaxis: historyAxis("", panelChart), yaxis }, key);
}

function describeNode(node, edges = edgesOf(node)) {
  const row = read(histories.nodes, node), count = histories.counts[node], listed = edges.slice(0, LISTED);
  fillPanel({
    name: names[node],
    story: keepDates(`${whenSentence("first appeared", row)} It ends with ${counted(count, "edge")}.`),
    heading: "Edge with",
    rows: listed.map((edge) => partnerRow(node, edge)),
    note: listed.length < count ? `The page lists ${commas(listed.length)} of its edges. The restored table has them all.` : "",
  });
  return plotDegree(node, edges, row.at);
}

function showNode(node) {
  const edges = edgesOf(node);
  describeNode(node, edges);
  mark([node], edges);
}
