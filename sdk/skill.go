package sdk

// A Skill is a folder with a SKILL.md, as a provider function receives it.
type Skill struct {
	// Name is the name in the frontmatter, or "" if there is none.
	Name string `json:"name"`
	// Description is the description in the frontmatter, or "" if there is none.
	Description string `json:"description"`
	// Dir is the absolute path of the skill's folder.
	Dir string `json:"dir"`
	// Text is the whole of SKILL.md, as UTF-8 with LF line ends however it was saved.
	Text string `json:"text"`
	// Body is the part of Text after the frontmatter.
	Body string `json:"body"`
	// Frontmatter is the parsed frontmatter.
	Frontmatter map[string]any `json:"frontmatter"`
	// Files lists the skill's files, relative to Dir, with forward slashes.
	Files []string `json:"files"`
}

// An Item is something that a function found. When a rule's forbid expression
// yields a list of them, each becomes a finding at its own position.
type Item struct {
	// Path is the file, relative to the folder that the rule's names start at. Empty
	// means the subject's own: SKILL.md, the file that is checked, or a plugin's manifest.
	Path string `expr:"path" json:"path"`
	// Line counts from 1. Zero means the file as a whole.
	Line int `expr:"line" json:"line"`
	// Column counts characters from 1. Zero means the start of the line.
	Column int `expr:"column" json:"column"`
	// Text is what was found, for the rule's message to use.
	Text string `expr:"text" json:"text"`
}
