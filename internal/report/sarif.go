package report

import (
	"bufio"
	"cmp"
	"crypto/sha256"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/rules/engine"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// An object is a part of a SARIF log. The tests hold the whole to the standard's schema.
type object = map[string]any

// writeSARIF writes one run of SARIF 2.1.0, since GitHub refuses several of one tool.
func writeSARIF(w *bufio.Writer, doc result.Document, style Style) error {
	overviews, err := overviewsOf(doc)
	if err != nil {
		return err
	}
	run := sarifRun{style: style, rules: []object{}, results: []object{}, ruleIndex: map[string]int{}, seen: map[string]int{}}
	notifications := []object{}
	var all result.Checks
	for _, o := range overviews {
		all.Add(o.Checks)
		if lint, ok := o.doc.(*result.Lint); ok && len(lint.Waived) > 0 {
			waived := sarifMessage(waivedNote(lint))
			notifications = append(notifications, object{"level": "note", "message": waived})
		}
		for _, fault := range o.Faults {
			notifications = append(notifications, object{
				"level": "error", "message": sarifMessage(fault.Rule + " could not run on " + placesOf(fault) + ": " + fault.Message),
			})
		}
	}
	notifications = append(notifications, run.addAll(all)...)
	return encodeJSON(w, object{
		"$schema": "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json",
		"version": "2.1.0",
		"runs": []object{{
			"tool":       object{"driver": object{"name": "skillcheck", "version": style.Version, "rules": run.rules}},
			"columnKind": "unicodeCodePoints",
			"invocations": []object{{
				"executionSuccessful": doc.ExitCode(false) != result.ExitTrouble, "toolExecutionNotifications": notifications,
			}},
			"results": run.results,
		}},
	})
}

type sarifRun struct {
	style          Style
	rules, results []object
	ruleIndex      map[string]int
	// seen counts the findings that are alike but for their lines.
	seen map[string]int
}

// addAll adds the findings that GitHub would accept, and returns notifications on the rest. It
// refuses the whole file for one result without a place, or for more than mostResults.
func (r *sarifRun) addAll(checks result.Checks) (notifications []object) {
	const mostResults = 25_000
	var placed []result.Finding
	for _, finding := range checks.Findings {
		if finding.Path == "" {
			notifications = append(notifications, object{"level": "warning", "message": sarifMessage(textOf(finding))})
		} else {
			placed = append(placed, finding)
		}
	}
	if len(placed) > mostResults {
		const text = "only the %d gravest of %d findings are here, since GitHub refuses more; the format json has them all"
		message := sarifMessage(fmt.Sprintf(text, mostResults, len(placed)))
		notifications = append(notifications, object{"level": "warning", "message": message})
		placed = gravestFirst(placed)[:mostResults]
	}
	for _, finding := range placed {
		r.add(finding, checks.Rules[finding.Rule])
	}
	return notifications
}

func (r *sarifRun) add(f result.Finding, help result.Help) {
	if _, known := r.ruleIndex[f.Rule]; !known {
		r.ruleIndex[f.Rule], r.rules = len(r.rules), append(r.rules, sarifRule(f.Rule, help))
	}
	identity := fmt.Sprintf("%.8x", sha256.Sum256([]byte(f.Rule+"\x00"+r.style.fromRoot(f.Path)+"\x00"+f.Fingerprint)))
	r.seen[identity]++
	entry := object{
		"ruleId": f.Rule, "ruleIndex": r.ruleIndex[f.Rule], "message": sarifMessage(textOf(f)),
		"level": cmp.Or(map[engine.Severity]string{engine.Error: "error", engine.Warning: "warning"}[f.Severity], "note"),
		"locations": []object{{"physicalLocation": object{
			"artifactLocation": r.artifact(f.Path), "region": sarifRegion(f.Line, f.Column, f.EndLine, f.EndColumn),
		}}},
		// GitHub reads only primaryLocationLineHash, which upload-sarif adds beside this one.
		"partialFingerprints": object{"skillcheck/v1": fmt.Sprintf("%s:%d", identity, r.seen[identity])},
	}
	if len(f.Edits) > 0 {
		description := sarifMessage("What skillcheck lint --fix does.")
		entry["fixes"] = []object{{"description": description, "artifactChanges": r.changes(f.Edits)}}
	}
	r.results = append(r.results, entry)
}

func (r *sarifRun) changes(edits []result.Edit) []object {
	var files []string
	replacements := map[string][]object{}
	for _, e := range edits {
		if !slices.Contains(files, e.Path) {
			files = append(files, e.Path)
		}
		replacements[e.Path] = append(replacements[e.Path], object{
			"deletedRegion": sarifRegion(e.Line, e.Column, e.EndLine, e.EndColumn), "insertedContent": object{"text": e.Text},
		})
	}
	var changes []object
	for _, file := range files {
		changes = append(changes, object{"artifactLocation": r.artifact(file), "replacements": replacements[file]})
	}
	return changes
}

func (r *sarifRun) artifact(file string) object {
	return object{"uri": (&url.URL{Path: r.style.fromRoot(file)}).String(), "uriBaseId": "%SRCROOT%"}
}

func sarifRule(id string, help result.Help) object {
	summary := cmp.Or(help.Summary, id)
	rule := object{
		"id":               id,
		"shortDescription": object{"text": summary},
		"fullDescription":  object{"text": cmp.Or(help.Rationale, summary)},
		"help": object{
			"text": strings.TrimSpace(summary+"\n"+help.Rationale) + "\n\nFor examples, run: skillcheck explain " + id,
		},
	}
	if link, err := url.Parse(help.Source); err == nil && (link.Scheme == "https" || link.Scheme == "http") {
		rule["helpUri"] = link.String()
	}
	return rule
}

func sarifRegion(line, column, endLine, endColumn int) object {
	return object{
		"startLine": max(line, 1), "startColumn": max(column, 1),
		"endLine": max(endLine, line, 1), "endColumn": max(endColumn, 1),
	}
}

// sarifMessage escapes what SARIF would read as a link, [text](target).
func sarifMessage(text string) object {
	text = source.PrintableLines(text)
	if strings.Contains(text, "](") {
		text = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`).Replace(text)
	}
	return object{"text": text}
}
