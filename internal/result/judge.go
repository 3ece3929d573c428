package result

import "github.com/skillcheck/skillcheck/internal/result/stats"

// A Dimension is one of the things that a judge scores, as judge-config.json has it.
type Dimension struct {
	// ID is what reports call it.
	ID string `expr:"id" json:"id"`
	// Name is what people call it.
	Name string `expr:"name" json:"name"`
	// Weight is its part in the total, relative to the others'.
	Weight  float64 `expr:"weight" json:"weight"`
	Scoring string  `json:"scoring"`
	// Description tells the judge what to look for.
	Description string `expr:"description" json:"description"`
}

// Briefing is the result of judge when it hands the work to another agent.
type Briefing struct {
	Version    int          `json:"version"`
	Command    string       `json:"command"`
	Skill      string       `json:"skill"`
	Path       string       `json:"path"`
	Dimensions []Dimension  `json:"dimensions"`
	Prompts    []TestPrompt `json:"prompts"`
	Repeats    int          `json:"repeats"`
	// Text is the briefing itself, in Markdown.
	Text string `json:"text"`
}

// A TestPrompt is a request for the judge to try.
type TestPrompt struct {
	ID     string `json:"id"`
	Prompt string `json:"prompt"`
	// FollowUps are what the user says next, each after an answer.
	FollowUps []string `json:"followUps,omitempty"`
	// Files are those that the request needs.
	Files []string `json:"files,omitempty"`
}

// ExitCode implements [Document].
func (*Briefing) ExitCode(bool) int { return ExitPassed }

// Judging is the result of judge-record, and of compare and analyze with --judge.
type Judging struct {
	Version  int    `json:"version"`
	Command  string `json:"command"`
	Skill    string `json:"skill"`
	JudgedAt string `json:"judgedAt"`
	JudgeID  string `json:"judgeId,omitempty"`
	Summary  string `json:"summary,omitempty"`
	// Total is out of 100. It and Scores are absent for a report that was refused.
	Total  float64      `json:"total,omitempty"`
	Spread float64      `json:"spread,omitempty"`
	Scores []JudgeScore `json:"scores,omitempty"`
	// History is the file that judge-record added the report to, and Reports its length.
	History string `json:"history,omitempty"`
	Reports int    `json:"reports,omitempty"`
	// Judge is set if a model gave the scores just now, and Opinion by analyze with a model.
	Judge   *Spending `json:"judge,omitempty"`
	Opinion *Opinion  `json:"opinion,omitempty"`
	// Previous is set by compare.
	Previous *PreviousJudging `json:"previous,omitempty"`
	Checks
}

// A PreviousJudging is the report that the last is compared with.
type PreviousJudging struct {
	JudgedAt string `json:"judgedAt"`
	// Before and After are the totals over the dimensions that both reports measured.
	Before float64 `json:"before"`
	After  float64 `json:"after"`
	// Trend is [Improved], [Regressed], [Unchanged] or [Inconclusive].
	Trend stats.Verdict `json:"trend"`
}

// A JudgeScore is the mark for one dimension.
type JudgeScore struct {
	Dimension string  `json:"dimension"`
	Name      string  `json:"name"`
	Weight    float64 `json:"weight"`
	// Score is nil if the dimension is unmeasured. So is Before, the previous report's mark.
	Score    *float64 `json:"score"`
	Before   *float64 `json:"before,omitempty"`
	Spread   float64  `json:"spread,omitempty"`
	Evidence string   `json:"evidence"`
}
