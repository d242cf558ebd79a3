// The page's data, and what all scripts share. Users' text reaches the page only as text.

const byId = (id) => document.getElementById(id);

function unpack(id) {
  const text = atob(byId(id).textContent), bytes = new Uint8Array(text.length);
  for (let place = 0; place < text.length; place++) bytes[place] = text.charCodeAt(place);
  return new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("gzip")));
}

const data = JSON.parse(byId("data").textContent), histories = await unpack("histories").json();
const { steps, drawing } = data;
const { names } = histories; // the drawn nodes are the first of them
const edgeCount = steps.edges.at(-1);

const INK = "#1c2530", GREY = "#8a95a3", LINE = "#e9edf2", RED = "#d62f4b";
const GIVEN = "#d98a00", ESTIMATED = "#0072b2";
const FONT = getComputedStyle(document.body).fontFamily;

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

const button = (onclick, ...children) => make("button", { type: "button", className: "link", onclick }, ...children);
const commas = (number) => number.toLocaleString("en");
const counted = (number, noun) => `${commas(number)} ${noun}${number === 1 ? "" : "s"}`;
const percent = (share) => `${Math.round(100 * share)}%`;
const clamp = (value, low, high) => Math.min(high, Math.max(low, value));
const shorten = (text, most) => ([...text].length > most ? `${[...text].slice(0, most - 1).join("")}…` : text);

// A browser would break a line at a date's hyphens.
const keepDates = (text) => text.split(/(\d{4}-\d\d-\d\d)/)
  .map((part, place) => (place % 2 ? make("span", { className: "date" }, part) : part));

for (const element of document.querySelectorAll(".sentence")) element.replaceChildren(...keepDates(element.textContent));
