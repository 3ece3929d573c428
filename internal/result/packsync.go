package result

// PackSync is the result of pack add and pack update.
type PackSync struct {
	Version int          `json:"version"`
	Packs   []PackChange `json:"packs"`
	DryRun  bool         `json:"dryRun,omitempty"`
}

// ExitCode implements [Document].
func (*PackSync) ExitCode(bool) int { return ExitPassed }

// A PackChange is a pack's move from one commit to another. A new pack has no From.
type PackChange struct {
	Name    string       `json:"name"`
	Version string       `json:"version,omitempty"`
	URL     string       `json:"url"`
	From    string       `json:"from,omitempty"`
	To      string       `json:"to"`
	Changes []RuleChange `json:"changes"`
}

// A RuleChange is a rule, or a parameter, that is "added", "removed" or "changed".
type RuleChange struct {
	ID     string `json:"id"`
	Kind   string `json:"kind"`
	Detail string `json:"detail"`
}
