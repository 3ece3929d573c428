package skill

import (
	"reflect"

	"github.com/skillcheck/skillcheck/internal/rules/engine"
	"github.com/skillcheck/skillcheck/sdk"
)

var _ engine.Convertible = (*Skill)(nil)

// ProviderType returns the type of what [Skill.ForProvider] returns.
func (*Skill) ProviderType() reflect.Type { return reflect.TypeFor[*sdk.Skill]() }

// ForProvider returns the skill as a provider's function receives it.
func (s *Skill) ForProvider() any {
	s.Load()
	dir := s.Found.Files.Project().OnDisk(s.Found.Dir)
	return &sdk.Skill{
		Name: s.Name, Description: s.Description, Dir: dir, Text: s.Text, Body: s.Body.Text,
		Frontmatter: s.Frontmatter.Data, Files: s.Found.Files.Names(),
	}
}
