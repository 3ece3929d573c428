function drawPage(data) {
  const hosts = data.hosts ?? hostsFromFindings(data.findings);
  const sections = [
    data.faults?.length && faultsSection(data.faults),
    hosts.skills?.length && hostsSection(hosts),
    data.findings.length && findingsSection(data.findings, data.rules),
    data.tests?.length && casesSection(data.tests),
    data.models?.length && modelsSection(data.models, data.tests),
    data.history?.length && historySection(data.history),
  ].filter(Boolean);

  const tile = (part) => el("div.card", el("div.line", el("b", part.title), el("span.end", pill(part.verdict))), el("p.soft", part.tally));
  const tiles = el("div.tiles");
  const rest = paged(tiles, data.parts, [], tile);
  const links = sections.map((s) => el("a", { href: `#${s.id}` }, s.querySelector("h2").textContent));
  const headline = { passed: "All checks passed", failed: "Some checks failed", incomplete: "Some checks could not be done" };
  document.title = `skillcheck: ${data.verdict}`;
  document.body.append(
    el("nav", el("div", el("b", "skillcheck"), links, themeButton())),
    el("main", el(`h1.toned.${toneOf(data.verdict)}`, headline[data.verdict]), tiles, rest, sections, el("footer.soft", `skillcheck ${data.version}`)),
  );
}

function themeButton() {
  const button = el("button", { "aria-label": "Switch between light and dark" }, "◐ Theme");
  const root = document.documentElement;
  button.addEventListener("click", () => {
    const isDark = root.className ? root.className === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    root.className = isDark ? "light" : "dark";
  });
  return button;
}

drawPage(JSON.parse(document.getElementById("data").textContent));
