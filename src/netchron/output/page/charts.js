// The charts that do not change: the timeline, the hidden dates, and the structure.

function plotPeriods(chart, { numbers, starts, spans, given, estimated }) {
  const total = (counts) => counts.reduce((sum, count) => sum + count);
  const hovertemplate = "%{customdata}: %{y:,.0f}", customdata = spans.map(plain);
  const bars = (name, y, color) => ({ name, x: numbers, y, type: "bar", marker: { color }, customdata, hovertemplate });
  const traces = [bars("given", given, GIVEN), bars("estimated", estimated, ESTIMATED)];
  const key = [["box", GIVEN, `Date given (${commas(total(given))})`], ["box", ESTIMATED, `Estimated (${commas(total(estimated))})`]];
  if (total(given) && total(estimated)) {
    const y = given.map((count) => count * (1 + total(estimated) / total(given)));
    const marker = { symbol: "line-ew-open", color: INK, size: Math.min(30, (0.6 * chart.clientWidth) / numbers.at(-1)), line: { width: 2 } };
    traces.push({ name: "if fair", x: numbers, y, mode: "markers", marker, customdata, hovertemplate });
    key.push(["line", INK, "All edges, if the dated ones were a fair sample"]);
  }
  const ticks = [];
  numbers.forEach((number, period) => {
    if (!period || number - numbers[ticks.at(-1)] > numbers.at(-1) / (isNarrow(chart) ? 2.8 : 7)) ticks.push(period);
  });
  const xaxis = axis(data.timeWord === "age " ? "Age" : "Time", {
    tickvals: ticks.map((period) => numbers[period]),
    ticktext: ticks.map((period) => tickText(starts[period])),
    tickangle: 0, ticks: "outside", showgrid: false,
  });
  return plot(chart, traces, { barmode: "stack", bargap: 0.1, xaxis, yaxis: axis("New edges", { rangemode: "tozero" }) }, key);
}

function plotTrial(chart, { hidden, restored, median_hidden, median_restored }) {
  const dots = { color: ESTIMATED, size: hidden.length < 200 ? 8 : 5, opacity: hidden.length < 800 ? 0.5 : 0.3 };
  const traces = [
    { x: hidden, y: restored, mode: "markers", marker: dots, cliponaxis: false },
    { x: [0, 1], y: [0, 1], mode: "lines", line: { color: INK, width: 1, dash: "dash" } },
    { x: median_hidden, y: median_restored, mode: "lines+markers", line: { color: RED } },
  ];
  const layout = { xaxis: historyAxis("Hidden date", chart), yaxis: historyAxis("Restored date", chart), hovermode: false };
  return plot(chart, traces, layout, [["dot", ESTIMATED, "Hidden edge"], ["line", RED, "Median"], ["dashes", INK, "Perfect"]]);
}

function plotCurve(chart, measure) {
  const withBand = (name, curve, color, dash) => {
    const x = curve.edges.map((count) => count / edgeCount), [low, high] = ["low", "high"].map((side) => curve[`${measure}_${side}`]);
    const edge = { x, mode: "lines", line: { width: 0 }, hoverinfo: "skip" };
    return [
      { ...edge, y: low },
      { ...edge, y: high, fill: "tonexty", fillcolor: `${color}33` },
      { x, y: curve[measure], name, mode: x.length < 10 ? "lines+markers" : "lines", line: { color, dash, width: 2 } },
    ];
  };
  const [colour, name] = data.isReal ? [GIVEN, "By your dates"] : [ESTIMATED, "Estimated"];
  const traces = [...withBand("Random", data.curves.random, GREY, "dash"), ...withBand(name, data.curves.own, colour)];
  const yaxis = axis(chart.closest("figure").querySelector(".title").textContent, { tickformat: ",~r" });
  const key = [["line", colour, name], ["dashes", GREY, "Random order"], ["box", `${data.isReal ? GREY : colour}33`, "80% band"]];
  return plot(chart, traces, { xaxis: historyAxis("Edges formed", chart), yaxis, hovermode: "x" }, key);
}

if (data.periods) plotPeriods(byId("periods"), data.periods);
if (data.trial) plotTrial(byId("trial"), data.trial);
for (const chart of document.querySelectorAll("[data-curve]")) plotCurve(chart, chart.dataset.curve);
