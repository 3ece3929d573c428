package report

import (
	"bufio"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

//go:embed page
var pageFiles embed.FS

// The policy lets the page's own style and script run, and nothing load.
const pageShell = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; base-uri 'none'; style-src '%s'; script-src '%s'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>skillcheck</title>
<style>%s</style>
<body>
<noscript>This report is drawn by a script inside the page. Allow it to run.</noscript>
<script type="application/json" id="data">%s</script>
<script>%s</script>
</html>
`

// pageData is what the script in page/ draws.
type pageData struct {
	Version  string                 `json:"version"`
	Verdict  string                 `json:"verdict"`
	Parts    []pagePart             `json:"parts"`
	Findings []pageFinding          `json:"findings"`
	Faults   []result.Fault         `json:"faults"`
	Rules    map[string]result.Help `json:"rules"`
	Hosts    *result.Hosts          `json:"hosts"`
	Tests    []result.Case          `json:"tests"`
	Models   []result.Model         `json:"models"`
	History  []result.History       `json:"history"`
}

type pagePart struct {
	Title   string `json:"title"`
	Tally   string `json:"tally"`
	Verdict string `json:"verdict"`
}

type pageFinding struct {
	result.Finding
	// Marked is the stretch of Source, in characters, that Carets lie under.
	Marked [2]int `json:"marked"`
}

func writeHTML(w *bufio.Writer, doc result.Document, style Style) error {
	page, err := newPageData(doc, style)
	if err != nil {
		return err
	}
	data, err := json.Marshal(page) // It escapes "<", so that no text can end the element.
	css, script := pageFile("style.css"), "'use strict';\n"
	for _, name := range []string{"dom", "hosts", "findings", "cases", "history", "main"} {
		script += pageFile(name + ".js")
	}
	digest := func(text string) string {
		sum := sha256.Sum256([]byte(text))
		return "sha256-" + base64.StdEncoding.EncodeToString(sum[:])
	}
	fmt.Fprintf(inertWriter{w, `#\u0023[`}, pageShell, digest(css), digest(script), css, data, script)
	return err
}

// pageFile returns a file as a browser hashes it, whatever line ends git gave it.
func pageFile(name string) string {
	text, _ := pageFiles.ReadFile("page/" + name) // It is embedded.
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

func newPageData(doc result.Document, style Style) (*pageData, error) {
	overviews, err := overviewsOf(doc)
	page := &pageData{
		Version: style.Version, Verdict: verdictOf(doc, style), Findings: []pageFinding{}, Rules: map[string]result.Help{},
	}
	if report, ok := doc.(*result.Report); ok {
		page.Hosts, page.History = report.Hosts, report.History
	}
	var findings []result.Finding
	for _, o := range overviews {
		page.Parts = append(page.Parts, pagePart{o.title, o.tally, verdictOf(o.doc, style)})
		maps.Copy(page.Rules, o.Rules)
		switch doc := o.doc.(type) {
		case *result.Hosts:
			if page.Hosts == nil {
				page.Hosts = &result.Hosts{Hosts: doc.Hosts}
			}
			page.Hosts.Skills = append(page.Hosts.Skills, doc.Skills...)
		case *result.Test:
			// A case shows its own findings.
			page.Tests, o.Checks = append(page.Tests, doc.Tests...), result.Checks{Findings: warningsOf(doc)}
		}
		findings, page.Faults = append(findings, o.Findings...), append(page.Faults, o.Faults...)
	}
	// Two commands can report the same finding.
	result.SortFindings(findings)
	findings = slices.CompactFunc(findings, func(a, b result.Finding) bool {
		return a.Rule == b.Rule && a.Path == b.Path && a.Line == b.Line && a.Column == b.Column && a.Message == b.Message
	})
	for _, f := range gravestFirst(findings) {
		marked := [2]int{charactersIn(f.Source, strings.Index(f.Carets, "^")), charactersIn(f.Source, len(f.Carets))}
		f.Carets, f.Edits = "", nil
		page.Findings = append(page.Findings, pageFinding{f, marked})
	}
	all := result.Test{Tests: page.Tests}
	all.Summarize(style.Strict)
	page.Models = all.Models
	return page, err
}

// charactersIn returns how many characters of text fill some cells of a terminal.
func charactersIn(text string, cells int) (n int) {
	for _, c := range text {
		cells -= source.Width(string(c))
		if cells < 0 {
			break
		}
		n++
	}
	return n
}
