// The slider, its Play button, and the words under them.

const PLAY_SECONDS = 15;
const play = byId("play");
let frame = null;

function describeMoment() {
  const step = slider.valueAsNumber;
  const { edges, given, nodes, ended, start, stop, tied, times } = Object.fromEntries(
    Object.entries(steps).map(([name, values]) => [name, values[step]]),
  );
  const time = times && data.timeWord + times, share = `${percent(edges / edgeCount)} of the history`;
  const order = tied < edges ? ", in an estimated order" : "";
  const when = !time ? `At ${share}`
    : edges < stop ? `Partway through ${time}: ${commas(edges - start)} of its ${commas(stop - start)} edges${order}`
    : `By ${time}, at ${share}`;
  byId("when").replaceChildren(...keepDates(when));
  byId("counts").textContent = `${counted(edges, "edge")} among ${counted(nodes, "node")}: `
    + `${commas(given)} given, ${commas(edges - given)} estimated${ended ? `, ${commas(ended)} ended` : ""}`;
  slider.setAttribute("aria-valuetext", when);
  canvas.closest("figure").dataset.name = `network ${time ?? `${edges} edges`}`;
  describeAbsence();
}

function goTo(step) {
  slider.value = step;
  drawNetwork();
}

function pause() {
  cancelAnimationFrame(frame);
  frame = null;
  play.textContent = "Play";
}

// Playing goes by the clock, so a slow machine skips steps and takes no longer.
play.onclick = () => {
  if (frame !== null) return pause();
  const last = Number(slider.max), first = slider.valueAsNumber % last || 0, began = performance.now();
  const perSecond = Math.max(3, last / PLAY_SECONDS);
  const advance = () => {
    const step = Math.min(last, first + Math.floor(((performance.now() - began) / 1000) * perSecond));
    if (step !== slider.valueAsNumber) goTo(step);
    if (step === last) pause();
    else frame = requestAnimationFrame(advance);
  };
  play.textContent = "Pause";
  advance();
};
slider.oninput = () => {
  pause();
  drawNetwork();
};
