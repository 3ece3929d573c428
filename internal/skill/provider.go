package skill

import "github.com/skillcheck/skillcheck/sdk"

// ForProvider returns the skill as a provider's function receives it.
func (s *Skill) ForProvider() *sdk.Skill {
	s.Load()
	return &sdk.Skill{
		Name: s.Name, Description: s.Description, Dir: s.Found.Dir, Text: s.Text, Body: s.Body.Text,
		Frontmatter: s.Frontmatter.Data, Files: s.Found.Files.Names(),
	}
}
