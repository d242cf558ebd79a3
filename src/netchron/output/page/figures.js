// What every figure has: a key, and a button that saves it as a picture.

const PICTURE_WIDTH = 720, MARGIN = 16, LINE_HEIGHT = 20;

const MARKS = {
  none: () => "",
  line: (colour) => shape("path", { d: "M0,7H22", stroke: colour, "stroke-width": 2.5 }),
  dashes: (colour) => shape("path", { d: "M0,7H22", stroke: colour, "stroke-width": 2, "stroke-dasharray": "4 3" }),
  box: (colour) => shape("rect", { x: 4, y: 1, width: 14, height: 12, rx: 2, fill: colour }),
  dot: (colour) => shape("circle", { cx: 11, cy: 7, r: 4, fill: colour }),
};

// Each entry is a mark, a colour and a label.
function setKey(chart, entries) {
  chart.closest("figure").querySelector(".key").replaceChildren(...entries.map(([mark, colour, label]) => (
    make("li", {}, shape("svg", { width: 22, height: 14 }, MARKS[mark](colour)), make("bdi", {}, ...keepDates(label)))
  )));
}

async function drawingOf(chart) {
  const size = { width: chart.clientWidth, height: chart.clientHeight };
  if (chart instanceof SVGElement) return shape("svg", size, ...chart.cloneNode(true).children);
  const svg = await Plotly.toImage(chart, { ...size, format: "svg", imageDataOnly: true });
  return new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
}

function wrap(text, most) {
  return text.match(new RegExp(`\\S.{0,${most}}(?=\\s|$)|\\S+`, "gu")) ?? [];
}

// The figure's title, the lines that say what it shows, the chart and its key.
async function picture(figure) {
  const chart = figure.querySelector(".chart"), width = Math.max(PICTURE_WIDTH, chart.clientWidth) + 2 * MARGIN;
  const parts = [];
  let y = MARGIN / 2;
  const write = (text, attributes) => {
    y += LINE_HEIGHT;
    // XML cannot hold control characters.
    parts.push(shape("text", { x: MARGIN, y, fill: INK, ...attributes }, text.replace(/\p{Cc}/gu, " ")));
  };
  const title = `${figure.querySelector(".title").textContent} · ${data.title}`;
  for (const line of wrap(title, 70)) write(line, { "font-size": 17, "font-weight": 600 });
  for (const { textContent } of figure.querySelectorAll(".subtitle")) for (const line of wrap(textContent, 100)) write(line);
  parts.push(shape("g", { transform: `translate(${(width - chart.clientWidth) / 2}, ${y + MARGIN})` }, await drawingOf(chart)));
  y += MARGIN + chart.clientHeight;
  for (const entry of figure.querySelectorAll(".key li")) {
    write(entry.textContent, { x: MARGIN + 30 });
    parts.push(shape("g", { transform: `translate(${MARGIN}, ${y - 12})` }, entry.firstChild.cloneNode(true)));
  }
  const paper = shape("rect", { width: "100%", height: "100%", fill: "#fff" });
  return shape("svg", { width, height: y + MARGIN, "font-family": FONT, "font-size": 13 }, paper, ...parts);
}

for (const save of document.querySelectorAll(".save")) {
  save.onclick = async () => {
    const figure = save.closest("figure");
    const words = `${data.title.replace(/(\.[a-z]\w*)+$/, "")} ${figure.dataset.name}`.match(/[\p{L}\p{N}]+/gu);
    const svg = new XMLSerializer().serializeToString(await picture(figure));
    const href = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
    make("a", { href, download: `${shorten(words.join("-"), 120)}.svg` }).click();
  };
}
