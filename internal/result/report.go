package result

// Report is the result of report: those of other commands, with shards made whole.
type Report struct {
	Version int        `json:"version"`
	Command string     `json:"command"`
	Results []Document `json:"results"`
	// Hosts and History are only shown on the page, and have no part in the verdict.
	Hosts   *Hosts    `json:"-"`
	History []History `json:"-"`
}

// A History is the figures of one skill over time.
type History struct {
	Skill  string   `json:"skill"`
	Series []Series `json:"series"`
	// Problem says why some entries could not be read.
	Problem string `json:"problem,omitempty"`
}

// A Series is one figure of entries that can be compared, from the oldest to the newest.
type Series struct {
	// Metric is "passRate", "tokens", "rounds" or "judge".
	Metric string  `json:"metric"`
	Label  string  `json:"label"`
	Points []Point `json:"points"`
}

// A Point is a figure and the time at which it was recorded.
type Point struct {
	At    string  `json:"at"`
	Value float64 `json:"value"`
}

// ExitCode implements [Document]. It is the worst of the results', each at least as strict as it was checked.
func (r *Report) ExitCode(strict bool) int {
	code := ExitPassed
	for _, doc := range r.Results {
		code = max(code, doc.ExitCode(strict || IsStrict(doc)))
	}
	return code
}
