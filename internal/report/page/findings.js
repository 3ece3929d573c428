function findingsSection(findings, rules) {
  const filters = [
    searchBox("Filter findings", (f) => `${f.path} ${f.message} ${f.rule} ${f.source ?? ""}`),
    picker("Any severity", findings, (f) => f.severity),
    picker("Any rule", findings, (f) => f.rule),
  ];
  return listSection("Findings", findings, filters, (f) => el(`div.item.${toneOf(f.severity)}`,
    el("div.line", pill(f.severity), el("b", f.message), f.fixable && el("span.pill.none", "fixable"), el("code.soft.end", f.rule)),
    f.path && el("code.soft", `${f.path}:${f.line}:${f.column}`),
    f.source?.trim() && sourceLine(f),
    f.detail && el("pre", f.detail),
    ruleHelp(rules[f.rule]),
  ));
}

function sourceLine({ line, source, marked: [from, to] }) {
  const characters = [...source];
  const part = (start, end) => characters.slice(start, end).join("");
  return el("pre", el("span.gutter", String(line)), part(0, from), el("mark", part(from, to)), part(to));
}

function ruleHelp(help) {
  if (!help?.rationale) return null;
  const link = /^https?:\/\//.test(help.source) && el("a", { href: help.source, rel: "noreferrer" }, " Source");
  return disclosure("details.why", el("summary", "Why it matters"), () => el("p", help.rationale, link));
}

function faultsSection(faults) {
  return listSection("Unchecked", faults, [], (fault) => el("div.item",
    el("div.line", pill("errored"), el("b", `${fault.rule} could not run`), el("code.soft", fault.paths.slice(0, 3).join(", ")),
      fault.paths.length > 3 && el("span.soft", `and ${fault.paths.length - 3} more`)),
    el("pre", fault.message),
  ));
}
