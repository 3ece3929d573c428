package report

import (
	"bufio"
	"encoding/xml"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

type junitSuites struct {
	XMLName xml.Name `xml:"testsuites"`
	Name    string   `xml:"name,attr"`
	junitCounts
	Suites []junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	Name string `xml:"name,attr"`
	junitCounts
	Cases  []junitCase `xml:"testcase"`
	Output string      `xml:"system-out,omitempty"`
}

type junitCounts struct {
	Tests    int `xml:"tests,attr"`
	Failures int `xml:"failures,attr"`
	Errors   int `xml:"errors,attr"`
	Skipped  int `xml:"skipped,attr,omitempty"`
}

type junitCase struct {
	Class   string        `xml:"classname,attr"`
	Name    string        `xml:"name,attr"`
	File    string        `xml:"file,attr,omitempty"`
	Time    string        `xml:"time,attr"`
	Failure *junitProblem `xml:"failure"`
	Error   *junitProblem `xml:"error"`
	Skipped *junitSkip    `xml:"skipped"`
	Output  string        `xml:"system-out,omitempty"`
}

type junitSkip struct {
	Message string `xml:"message,attr"`
}

type junitProblem struct {
	Message string `xml:"message,attr"`
	Type    string `xml:"type,attr"`
	Text    string `xml:",chardata"`
}

// writeJUnit writes a test for each case, or else for each skill. One fails exactly if the command does.
func writeJUnit(w *bufio.Writer, doc result.Document, style Style) error {
	overviews, err := overviewsOf(doc)
	if err != nil {
		return err
	}
	all := junitSuites{Name: "skillcheck"}
	taken := takenNames{}
	for _, o := range overviews {
		suite := junitSuite{Name: source.Printable("skillcheck " + o.title), Output: source.PrintableLines(strings.Join(o.notes, "\n"))}
		for _, outcome := range slices.Concat(o.outcomes(), o.skipped) {
			c := newJUnitCase(outcome, style.of(o.doc))
			c.Name = taken.unique(c.Class, c.Name)
			suite.Cases = append(suite.Cases, c)
			suite.add(c)
			all.add(c)
		}
		all.Suites = append(all.Suites, suite)
	}
	text, err := xml.MarshalIndent(all, "", "  ")
	fmt.Fprintf(inertWriter{w, "#&#35;["}, "%s%s\n", xml.Header, text)
	return err
}

// takenNames counts the tests of each class and name. GitLab shows only one of them, even if another fails.
type takenNames map[[2]string]int

func (t takenNames) unique(class, name string) string {
	key := [2]string{class, name}
	t[key]++
	if t[key] == 1 {
		return name
	}
	return t.unique(class, fmt.Sprintf("%s (%d)", name, t[key]))
}

func (n *junitCounts) add(c junitCase) {
	n.Tests++
	switch {
	case c.Failure != nil:
		n.Failures++
	case c.Error != nil:
		n.Errors++
	case c.Skipped != nil:
		n.Skipped++
	}
}

func newJUnitCase(o outcome, style Style) junitCase {
	c := junitCase{
		Class: source.Printable(o.group), Name: source.Printable(o.name), Time: fmt.Sprintf("%.3f", float64(o.milliseconds)/1000),
	}
	if o.folder != "" {
		c.Class = source.Printable(style.fromRoot(o.folder))
	}
	if o.path != "" {
		c.File = source.Printable(style.fromRoot(o.path))
	}
	if o.isSkipped {
		c.Skipped = &junitSkip{whySkipped}
	}
	var text strings.Builder
	t := &terminal{w: bufio.NewWriter(&text)}
	t.checks(o.Checks)
	t.w.Flush()
	switch o.ExitCode(style.Strict) {
	case result.ExitTrouble:
		c.Error = &junitProblem{source.Printable(o.Faults[0].Message), source.Printable(o.Faults[0].Rule), text.String()}
	case result.ExitFailed:
		first := gravestFirst(o.Findings)[0]
		c.Failure = &junitProblem{source.Printable(first.Message), source.Printable(first.Rule), text.String()}
	default:
		c.Output = text.String()
	}
	return c
}

// outcomes returns the cases, or else deals out the findings and faults to the skills.
// A file that lies in no skill has an outcome of its own.
func (o overview) outcomes() []outcome {
	if len(o.cases) > 0 {
		return o.cases
	}
	var outcomes []outcome
	index := map[string]int{}
	add := func(name, file string) int {
		index[name], outcomes = len(outcomes), append(outcomes, outcome{group: o.title, name: name, path: file})
		return index[name]
	}
	owner := func(file string) int {
		for dir := file; ; dir = path.Dir(dir) {
			if i, ok := index[dir]; ok {
				return i
			} else if dir == path.Dir(dir) {
				return add(file, file)
			}
		}
	}
	for _, skill := range o.skills {
		add(path.Dir(skill), skill)
	}
	if len(o.skills) == 0 {
		return []outcome{{group: o.title, name: o.title, Checks: o.Checks}} // CI systems take a report without tests for a mistake.
	}
	for _, finding := range o.Findings {
		i := owner(finding.Path)
		outcomes[i].Findings = append(outcomes[i].Findings, finding)
	}
	for _, fault := range o.Faults {
		for _, file := range fault.Paths {
			i := owner(file)
			here := result.Fault{Rule: fault.Rule, Paths: []string{file}, Message: fault.Message}
			outcomes[i].Faults = append(outcomes[i].Faults, here)
		}
	}
	return outcomes
}
