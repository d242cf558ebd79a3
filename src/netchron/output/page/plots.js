// Plotly, set up so that a swipe over a chart scrolls the page.

document.head.append(make("script", {}, await unpack("library").text()));

// Plotly reads tags and TeX in any text.
const plain = (text) => text.replace(/[&<>$]/g, (sign) => `&#${sign.charCodeAt(0)};`);
const tickText = (time) => plain(time).replace(/ (?=\d\d:)/, "<br>");
const isNarrow = (chart) => chart.clientWidth < 480;

function plot(chart, traces, layout, key) {
  const shared = {
    font: { family: FONT, size: 12, color: INK },
    margin: { l: 50, r: 10, t: 10, b: 30 },
    showlegend: false,
    dragmode: false,
  };
  setKey(chart, key);
  return Plotly.react(chart, traces, { ...shared, ...layout }, { responsive: true, displayModeBar: false });
}

function axis(title, settings) {
  return {
    title: { text: title, standoff: 8, font: { size: 12 } },
    gridcolor: LINE, zeroline: false, automargin: true, fixedrange: true, ticklabelstandoff: 4,
    ...settings,
  };
}

// Shares of the history, with the time that each was reached where there is one.
function historyAxis(title, chart) {
  const shares = isNarrow(chart) ? [0.2, 0.5, 0.8] : [0.1, 0.3, 0.5, 0.7, 0.9];
  const label = (share) => {
    const time = steps.times[steps.edges.findIndex((count) => count >= share * edgeCount)];
    return percent(share) + (time ? `<br>${tickText(time)}` : "");
  };
  return axis(title, { tickvals: shares, ticktext: shares.map(label), tickangle: 0, range: [0, 1.01], hoverformat: ".0%" });
}
