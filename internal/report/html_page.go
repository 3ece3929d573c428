package report

import (
	"maps"
	"slices"
	"time"

	"github.com/skillcheck/skillcheck/internal/result"
)

// pageData is what the scripts in page/ draw.
type pageData struct {
	Version string          `json:"version"`
	MadeAt  string          `json:"madeAt"`
	Setting *result.Setting `json:"setting"`
	Verdict string          `json:"verdict"`
	// Headline puts Verdict into a sentence.
	Headline badge `json:"headline"`
	// OwnExit is the exit code of report, if that is not the worst of the results that are shown.
	OwnExit *int `json:"ownExit,omitempty"`

	Results  []pageResult           `json:"results,omitempty"`
	Findings []pageFinding          `json:"findings,omitempty"`
	Faults   []pageFault            `json:"faults,omitempty"`
	Rules    map[string]result.Help `json:"rules"`
	Cases    []pageCase             `json:"cases,omitempty"`
	Hosts    []result.Host          `json:"hosts,omitempty"`
	Parts    []*pageSubject         `json:"parts,omitempty"`
	Skills   []*pageSubject         `json:"skills,omitempty"`
	Plugins  []*pageSubject         `json:"plugins,omitempty"`
	History  []pageHistory          `json:"history,omitempty"`

	style  Style
	owners *owners
}

// A pageResult is the result of one command.
type pageResult struct {
	owner
	badge
	Title string `json:"title"`
	Tally string `json:"tally"`
	Exit  int    `json:"exit"`
	// Caveats are what is wrong, or was not checked, and fails no command.
	Caveats []string `json:"caveats,omitempty"`
	Blocks  []block  `json:"blocks,omitempty"`
}

type pageFault struct {
	result.Fault
	Owners []owner `json:"owners"`
}

type pageHistory struct {
	Owner owner `json:"owner"`
	result.History
}

// shownOf returns the results that the page of a document has.
func shownOf(doc result.Document) *result.Report {
	report, isReport := doc.(*result.Report)
	switch {
	case !isReport:
		return &result.Report{Results: []result.Document{doc}}
	case report.Shown != nil:
		return &result.Report{Results: report.Shown, History: report.History}
	}
	return report
}

func newPageData(doc result.Document, style Style) (*pageData, error) {
	shown := shownOf(doc)
	overviews, err := overviewsOf(shown)
	if err != nil {
		return nil, err
	}
	page := &pageData{
		Version: style.Version, MadeAt: time.Now().UTC().Format("2006-01-02 15:04 MST"), Setting: style.Setting,
		Verdict: verdictOf(shown, style), Rules: map[string]result.Help{}, style: style, owners: newOwners(overviews, style),
	}
	if code := doc.ExitCode(style.Strict); code != shown.ExitCode(style.Strict) {
		page.OwnExit = &code
	}
	for _, o := range overviews {
		page.addResult(o)
	}
	page.sortFindings()
	page.addHosts(shown.Results)
	for _, history := range shown.History {
		page.History = append(page.History, pageHistory{page.owners.known(history.Dir, history.Skill), history})
	}
	page.Headline = page.headline(doc)
	page.Skills, page.Plugins = listed(page.owners.skills), listed(page.owners.plugins)
	return page, nil
}

func (p *pageData) addResult(o overview) {
	style := p.style.of(o.doc)
	r := pageResult{badge: badgeOf(verdictOf(o.doc, style)), Title: o.title, Tally: o.tally, Exit: o.doc.ExitCode(style.Strict)}
	if r.Word == passed {
		r.Caveats = caveatsOf(o)
	}
	if len(r.Caveats) > 0 {
		r.Tone = fairTone
	}
	maps.Copy(p.Rules, o.Rules)
	if test, ok := o.doc.(*result.Test); ok {
		p.addCases(test, style)
		o.Checks = result.Checks{Findings: warningsOf(test)} // A case shows its own.
	}
	r.owner, r.Blocks = p.detailOf(o)
	if r.Exit != o.doc.ExitCode(false) {
		r.Tally += "; warnings fail under --strict"
	}
	r.Blocks = slices.DeleteFunc(r.Blocks, block.isEmpty)
	p.Results = append(p.Results, r)

	for _, f := range o.Findings {
		p.Findings = append(p.Findings, p.newFinding(f, r.Skill, style))
	}
	for _, fault := range o.Faults {
		shown := pageFault{Fault: fault, Owners: []owner{r.owner}}
		for _, path := range fault.Paths {
			shown.Owners = append(shown.Owners, p.owners.of(path))
		}
		p.Faults = append(p.Faults, shown)
	}
}

// detailOf returns the skill that a result is about, if it is about one, and what only its kind has.
func (p *pageData) detailOf(o overview) (owner, []block) {
	switch doc := o.doc.(type) {
	case *result.Lint:
		return owner{}, append(lintBlocks(doc), p.sinceBlock(doc.Since))
	case *result.Hosts:
		return owner{}, append(p.liveBlocks(doc.Live), block{Lines: doc.Notices})
	case *result.Test:
		return p.soleOwner(doc), p.testBlocks(doc)
	case *result.Trigger:
		return p.owners.named(doc.Skill, doc.Path), triggerBlocks(doc)
	case *result.Run:
		return p.owners.named(doc.Skill, doc.Checked...), runBlocks(doc)
	case *result.Compare:
		return p.owners.named(doc.Skill), compareBlocks(doc)
	case *result.Optimize:
		return p.owners.named(doc.Skill, doc.Path), optimizeBlocks(doc)
	case *result.Judging:
		return p.owners.named(doc.Skill), judgingBlocks(doc)
	}
	return owner{}, nil
}

func (p *pageData) headline(doc result.Document) badge {
	hasFailure := slices.ContainsFunc(p.Results, func(r pageResult) bool { return r.Word == failed })
	switch {
	case p.Verdict == failed:
		return badge{"Some checks failed", badTone}
	case p.Verdict == incomplete && hasFailure:
		return badge{"Some checks failed, and some could not be done", badTone}
	case p.Verdict == incomplete:
		return badge{"Some checks could not be done", uncheckedTone}
	}
	for _, r := range p.Results {
		if len(r.Caveats) > 0 {
			return badge{"No check failed, but " + r.Caveats[0], fairTone}
		}
	}
	if slices.ContainsFunc(p.History, func(h pageHistory) bool { return h.Problem != "" }) {
		return badge{"No check failed, but a history could not be read", fairTone}
	}
	if _, isOptimized := doc.(*result.Optimize); isOptimized {
		return badge{"The edit is an improvement", goodTone} // It checks nothing, and any other verdict is a caveat.
	}
	return badge{"All checks passed", goodTone}
}
