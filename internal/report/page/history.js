const plots = [
  { metric: "passRate", title: "Pass rate", format: percent, top: 1 },
  { metric: "tokens", title: "Tokens a case", format: (n) => (n >= 1000 ? `${number(n / 1000)}k` : number(n)) },
  { metric: "rounds", title: "Rounds a case", format: number },
  { metric: "judge", title: "Judge score", format: number },
];

function historySection(histories) {
  const select = el("select", { "aria-label": "Skill" }, histories.map((history) => el("option", history.skill)));
  // It opens on the skill that was worked on last.
  const lastAt = histories.map((history) => history.series.map((s) => s.points.at(-1).at).sort().at(-1) ?? "");
  select.selectedIndex = lastAt.indexOf([...lastAt].sort().at(-1));
  const tiles = el("div.tiles");
  const problem = el("p.toned.fair");
  const draw = () => {
    const history = histories[select.selectedIndex];
    tiles.replaceChildren(...plots.map((plot) => plotCard(plot, history.series)));
    problem.textContent = visible(history.problem ?? "");
  };
  select.addEventListener("input", draw);
  draw();
  return section("History", select, problem, tiles);
}

function plotCard(plot, all) {
  const series = all.filter((s) => s.metric === plot.metric);
  // A model keeps its color from one plot to the next.
  const labels = distinct(all.filter((s) => (s.metric === "judge") === (plot.metric === "judge")).map((s) => s.label));
  const colorOf = (s) => `s${labels.indexOf(s.label) % 6}`;
  const keys = series.map((s) => el(`span.key.${colorOf(s)}`, `${s.label} `, el("b", plot.format(s.points.at(-1).value))));
  return el("div.card.plot", el("h3", plot.title),
    series.length ? [drawing(plot, series, colorOf), el("div.line", keys)] : el("p.soft", "Nothing is recorded yet."));
}

/** Draws entries at even steps in the order of time, since they come in bursts. */
function drawing({ title, format, top }, series, colorOf) {
  const [left, right, upper, lower] = [36, 252, 8, 112];
  const points = series.flatMap((s) => s.points);
  const times = distinct(points.map((p) => p.at)).sort();
  const highest = top ?? roundUp(points.reduce((most, p) => Math.max(most, p.value), 1));
  const x = (p) => left + 4 + (right - left - 4) * (times.length > 1 ? times.indexOf(p.at) / (times.length - 1) : 0.5);
  const y = (value) => lower - ((lower - upper) * value) / highest;
  const oneDay = times[0].slice(0, 10) === times.at(-1).slice(0, 10);
  const tick = (time) => time.slice(0, oneDay ? 16 : 10).replace("T", " ");
  return el("svg", { viewBox: "0 0 260 132", role: "img", "aria-label": `${title} over time` },
    [0, highest / 2, highest].map((value) => [
      el("line", { x1: left, x2: right, y1: y(value), y2: y(value) }),
      el("text", { x: left - 5, y: y(value) + 3, "text-anchor": "end" }, format(value)),
    ]),
    el("text", { x: left, y: 128 }, tick(times[0])),
    el("text", { x: right, y: 128, "text-anchor": "end" }, tick(times.at(-1))),
    series.map((s) => [
      el(`polyline.${colorOf(s)}`, { points: s.points.map((p) => `${x(p)},${y(p.value)}`).join(" ") }),
      s.points.map((p) => el(`circle.${colorOf(s)}`, { cx: x(p), cy: y(p.value), r: times.length > 30 ? 1.2 : 2.6 },
        el("title", `${s.label}: ${format(p.value)} at ${p.at}`))),
    ]),
  );
}

function roundUp(value) {
  const unit = 10 ** Math.floor(Math.log10(value));
  return unit * [1, 2, 3, 4, 5, 6, 8, 10].find((factor) => unit * factor >= value);
}
