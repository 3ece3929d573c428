package result

// What a host does with a skill.
const (
	Loads   = "loads"
	Damaged = "damaged" // listed, but not with the description that was written
	Dropped = "dropped"
	Unknown = "unknown" // the skill could not be checked
)

// Hosts is the result of hosts. Its findings are those that have an effect on some host.
type Hosts struct {
	Version int          `json:"version"`
	Command string       `json:"command"`
	Summary HostsSummary `json:"summary"`
	Hosts   []Host       `json:"hosts"`
	Skills  []HostsSkill `json:"skills"`
	Checks
}

// HostsSummary counts the skills that were checked, and those that load in every host.
type HostsSummary struct {
	Skills   int `json:"skills"`
	Portable int `json:"portable"`
}

// A Host is a column of the table, with the version that the rules were checked against.
type Host struct {
	Name    string `json:"name"`
	Title   string `json:"title"`
	Version string `json:"version"`
}

// A HostsSkill is a row of the table.
type HostsSkill struct {
	Path  string                 `json:"path"`
	Hosts map[string]HostVerdict `json:"hosts"`
}

// A HostVerdict is what one host does with one skill.
type HostVerdict struct {
	Verdict string `json:"verdict"`
	// Name and Description are what the host extracts, before it cuts them to its limits.
	Name        string `json:"name,omitempty"`
	Description string `json:"description,omitempty"`
	// Manual reports that the host, as the skill asks, does not offer it to the model.
	Manual bool    `json:"manual,omitempty"`
	Causes []Cause `json:"causes,omitempty"`
}

// A Cause is a finding that has an effect on a host.
type Cause struct {
	Rule    string `json:"rule"`
	Line    int    `json:"line"`
	Message string `json:"message"`
}

// Add appends a row and counts it.
func (h *Hosts) Add(skill HostsSkill) {
	h.Skills = append(h.Skills, skill)
	h.Summary.Skills++
	for _, cell := range skill.Hosts {
		if cell.Verdict != Loads {
			return
		}
	}
	h.Summary.Portable++
}
