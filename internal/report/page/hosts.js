const gravity = ["dropped", "unknown", "damaged", "loads"];

function hostsSection({ hosts, skills }) {
  const worst = (skill) => gravity.find((verdict) => Object.values(skill.hosts).some((cell) => cell.verdict === verdict));
  const sorted = skills.toSorted((a, b) => gravity.indexOf(worst(a)) - gravity.indexOf(worst(b)));
  const filters = [searchBox("Filter skills", (skill) => skill.path), picker("Any verdict", skills, worst)];
  const head = ["Skill", ...hosts.map((host) => [host.title, el("small", host.version)])];
  return tableSection("Hosts", head, sorted, filters, (skill) => [
    skillCell(skill),
    ...hosts.map((host) => verdictCell(skill.hosts[host.name])),
  ]);
}

function skillCell(skill) {
  const folders = skill.path.split("/").slice(0, -1);
  const causes = distinct(Object.values(skill.hosts).flatMap((cell) => cell.causes ?? []).map((cause) => cause.message));
  return [
    el("span.soft", folders.slice(0, -1).map((folder) => `${folder}/`)),
    el("b", folders.at(-1) ?? "."),
    causes.map((cause) => el("small", cause)),
  ];
}

function verdictCell(cell) {
  if (!cell) return el("span.soft", { title: "No finding was reported for this host" }, "–");
  if (cell.verdict === "loads") return el("span.pill.good", cell.manual ? "✓ manual" : "✓ loads");
  return pill(cell.verdict, { title: (cell.causes ?? []).map((cause) => `line ${cause.line}: ${cause.message}`).join("\n") });
}

/** Returns what findings alone tell of the hosts: the harm, and never that a skill loads. */
function hostsFromFindings(findings) {
  const skills = new Map();
  for (const finding of findings) {
    for (const [host, verdict] of Object.entries(finding.effect ?? {}).filter(([, effect]) => gravity.includes(effect))) {
      if (!skills.has(finding.path)) skills.set(finding.path, { path: finding.path, hosts: Object.create(null) });
      const cell = (skills.get(finding.path).hosts[host] ??= { verdict, causes: [] });
      if (gravity.indexOf(verdict) < gravity.indexOf(cell.verdict)) cell.verdict = verdict;
      cell.causes.push(finding);
    }
  }
  const names = distinct([...skills.values()].flatMap((skill) => Object.keys(skill.hosts))).sort();
  return { hosts: names.map((name) => ({ name, title: name })), skills: [...skills.values()] };
}
