package report

import (
	"fmt"
	"testing"

	"github.com/skillcheck/skillcheck/internal/result"
)

func TestPage(t *testing.T) {
	b := startBrowser(t)
	for _, check := range []func(*browser){pageKeepsText, pageShowsEachPart, pageFollowsTheTheme, pageDrawsLittleOfMuch, pageClaimsNoVerdict, pageOpensOnTheLastHistory} {
		check(b)
		b.expectQuiet()
	}
}

func countOf(selector string) string {
	return fmt.Sprintf("document.querySelectorAll(%q).length", selector)
}

func textIn(selector string) string {
	return fmt.Sprintf("document.querySelector(%q).textContent", selector)
}

func pageKeepsText(b *browser) {
	elements := func(text string) string {
		b.open(render(b.t, "html", sample(text), Style{}))
		for range 2 { // A case holds steps, which open too.
			b.eval(`for (const d of document.querySelectorAll("details")) { d.open = true; d.dispatchEvent(new Event("toggle")); }`)
		}
		return b.eval(`[...document.querySelectorAll("*")].map((e) => e.tagName).sort().join()`).Str
	}
	if want, got := elements("plain/plain/plain/plain"), elements(hostile); got != want {
		b.t.Errorf("got the elements\n%s, want\n%s", got, want)
	}
	b.expect(textIn("#cases .step pre")+".slice(0, 55)", `</script><img src=x onerror=alert(1)> <!-- ]]> &amp; "'`)
	b.expect(`/[\x1b\u202e]/.test(document.querySelector("main").textContent)`, "false")
	b.expect(countOf("main a"), "0")
}

func pageShowsEachPart(b *browser) {
	b.open(render(b.t, "html", sample("plain"), Style{}))
	b.expect(`[...document.querySelectorAll("h2")].map((h) => h.textContent).join()`, "Unchecked,Hosts,Findings,Cases,Models,History")
	b.expect(textIn("h1"), "Some checks could not be done")
	b.expect(textIn("#hosts td .pill"), "dropped")
	b.expect(textIn("#findings mark"), "na")
	b.expect(textIn("#models tbody tr"), "plain / plainfailedpassed")
	b.expect(countOf("#history circle"), "8")
	// The failed assertion stands to the right of the step that it points at.
	b.expect(textIn(".step.blamed b"), "shell")
	b.call("Emulation.setDeviceMetricsOverride", object{"width": 1200, "height": 800, "deviceScaleFactor": 1, "mobile": false})
	b.expect(`{
		const [step, miss] = [".step.blamed", ".assertion"].map((s) => document.querySelector(s).getBoundingClientRect());
		step.top === miss.top && step.right <= miss.left
	}`, "true")
}

func pageFollowsTheTheme(b *browser) {
	const isDark = `parseInt(getComputedStyle(document.body).backgroundColor.slice(4)) < 128`
	b.open(render(b.t, "html", sample("plain"), Style{}))
	for _, scheme := range []string{"light", "dark"} {
		b.call("Emulation.setEmulatedMedia", object{"features": []object{{"name": "prefers-color-scheme", "value": scheme}}})
		b.expect(isDark, fmt.Sprint(scheme == "dark"))
	}
	b.expect(`document.querySelector("nav button").click(); `+isDark, "false")
}

func pageDrawsLittleOfMuch(b *browser) {
	b.open(render(b.t, "html", large(1000), Style{}))
	b.t.Logf("1,000 skills are laid out after %.0f ms", b.eval("document.body.offsetHeight; performance.now()").Num)
	b.expect(countOf("*")+" < 2000", "true")
	set := func(selector, assignment string) {
		b.eval(fmt.Sprintf(`{ const e = document.querySelector(%q); e.%s; e.dispatchEvent(new Event("input")); }`, selector, assignment))
	}
	b.eval(`document.querySelector("#findings button").click()`)
	b.expect(textIn("#findings [role=status]"), "212 of 5,000")
	set("#findings input", `value = "FOX skill-0999"`)
	b.expect(countOf("#findings .item"), "5")
	set("#findings select", "selectedIndex = 1")
	b.expect(textIn("#findings .item code:not(.end)"), "skills/skill-0999/SKILL.md:5:3")
	set("#hosts input", `value = "absent"`)
	b.expect(textIn("#hosts [role=status]"), "Nothing matches.")
}

// Without a result of hosts, the table has the harm that findings name, and nothing else.
func pageClaimsNoVerdict(b *browser) {
	b.open(render(b.t, "html", lintOf(nil, result.Checks{Findings: []result.Finding{
		{Severity: "warning", Path: "a/SKILL.md", Effect: map[string]string{"codex": result.Dropped}},
		{Severity: "warning", Path: "b/SKILL.md", Effect: map[string]string{"qwen": result.Damaged}},
	}}), Style{}))
	b.expect(textIn("#hosts tbody"), "adropped–b–damaged")
}

func pageOpensOnTheLastHistory(b *browser) {
	history := func(skill, at string) result.History {
		return result.History{Skill: skill, Series: []result.Series{{Metric: "passRate", Points: []result.Point{{At: at}}}}}
	}
	report := sample("plain")
	report.History = []result.History{history("a", "2026-01-01T09:00:00Z"), history("b", "2026-01-02T10:30:00Z"), {Skill: "c", Series: []result.Series{}}}
	b.open(render(b.t, "html", report, Style{}))
	b.expect(`document.querySelector("#history select").value`, "b")
	b.expect(textIn("#history text:last-of-type"), "2026-01-02 10:30")
}
