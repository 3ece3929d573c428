const columnOf = (test) => test.model || test.agent;

function casesSection(tests) {
  const order = ["errored", "failed", "stale", "passed"];
  const sorted = tests.toSorted((a, b) => order.indexOf(a.status) - order.indexOf(b.status));
  const filters = [searchBox("Filter cases", (t) => `${t.skill} ${t.name} ${columnOf(t)}`), picker("Any status", tests, (t) => t.status)];
  return listSection("Cases", sorted, filters, (test, i) => {
    const summary = el("summary.line", pill(test.status), el("span", el("span.soft", `${test.skill} / `), el("b", test.name)),
      el("code.soft", columnOf(test)), el("span.soft.end", costOf(test)));
    return disclosure("details.item.case", summary, () => caseBody(test), i < 3 && test.status !== "passed");
  });
}

function costOf({ metrics, regression, duration }) {
  const { tokensChange, roundsChange, askUserChange } = regression.details;
  const change = (by) => (by && by !== "+0%" ? ` (${by > 0 ? "+" : ""}${by})` : "");
  return [
    metrics.tokens != null && count(metrics.tokens, "token") + change(tokensChange),
    metrics.rounds != null && count(metrics.rounds, "round") + change(roundsChange),
    (metrics.askUserCount || askUserChange) && count(metrics.askUserCount, "question") + change(askUserChange),
    duration != null && seconds(duration),
  ].filter(Boolean).join(" · ");
}

/** Sets each miss beside the first event that it points at. The others are about the whole run, and stand beside the rest. */
function caseBody(test) {
  const events = test.trace?.events ?? [];
  const assertions = test.assertions ?? [];
  const misses = assertions.filter((a) => a.status !== "passed");
  const anchorOf = (a) => (a.events?.[0] < events.length ? a.events[0] : 0);
  const blamed = new Set(misses.flatMap((a) => a.events ?? []));
  const starts = distinct([0, ...misses.map(anchorOf)]).sort((a, b) => a - b);
  const general = [
    test.message && missBox(test.status, test.status, test.message, test.remedy),
    (test.findings ?? []).map((f) => missBox(f.severity, f.rule, f.message, f.detail)),
    (test.faults ?? []).map((f) => missBox("errored", f.rule, f.message)),
  ];
  const stretches = starts.map((start, i) => el("div.beside",
    el("div", events.length ? events.slice(start, starts[i + 1]).map((event, j) => step(event, blamed.has(start + j))) : el("p.soft", "There is no trace.")),
    el("div", misses.filter((a) => anchorOf(a) === start).map(assertionBox), start === 0 && general),
  ));
  const passed = assertions.filter((a) => a.status === "passed").map((a) => el("span.pill.good", { title: JSON.stringify(a.args ?? {}) }, `✓ ${a.id}`));
  return el("div.trace", stretches, el("div.line", passed, el("code.soft.end", `${test.path}:${test.line}`)));
}

function assertionBox(a) {
  const findings = a.findings ?? [];
  return missBox(a.status, a.id, a.message || findings[0]?.message,
    [findings[0]?.detail, ...findings.slice(1, 10).map((f) => f.message)].filter(Boolean).join("\n"));
}

function missBox(status, name, message, detail) {
  return el(`div.assertion.${toneOf(status)}`, el("b.toned", name), el("p", message), detail && el("pre", detail));
}

function step(event, blamed) {
  const isCall = event.type === "tool_call";
  const input = JSON.stringify(event.input ?? {}, null, 2);
  const gist = (isCall ? event.questions?.join(" ") || event.target || `${event.name} ${input}` : event.text) ?? "";
  const tone = blamed || event.failed || event.type === "error" ? "bad" : isCall ? "note" : "none";
  const summary = el("summary", el("b.toned", isCall ? event.tool : event.type), el("code", gist.slice(0, 200)),
    event.failed && pill("failed"), event.time != null && el("span.soft.end", seconds(event.time)));
  const whole = () => el("div", el("pre", isCall ? `${event.name} ${input}` : event.text), event.result && el("pre", event.result));
  return disclosure(`details.step.${tone}.${blamed ? "blamed" : ""}.${event.subagent ? "subagent" : ""}`, summary, whole);
}

function modelsSection(models, tests) {
  const rows = [...Map.groupBy(tests.filter(columnOf), (test) => `${test.path}\n${test.name}`).values()];
  const differs = (row) => distinct(row.map((test) => test.status)).length > 1;
  const head = models.map(({ name, passRate: rate, verdict }) => [
    name, " ", verdict && pill(verdict),
    el("small", rate.trials ? `${rate.hits} of ${rate.trials} pass (95%: ${percent(rate.low)} to ${percent(rate.high)})` : "no run came to a verdict"),
  ]);
  const filters = [picker("Any outcome", rows, (row) => (differs(row) ? "models differ" : "models agree"))];
  return tableSection("Models", ["Case", ...head], rows.toSorted((a, b) => differs(b) - differs(a)), filters, (row) => [
    [el("span.soft", `${row[0].skill} / `), el("b", row[0].name)],
    ...models.map((model) => {
      const test = row.find((t) => columnOf(t) === model.name);
      return test ? [pill(test.status), el("small", costOf(test))] : el("span.soft", "not run");
    }),
  ]);
}
