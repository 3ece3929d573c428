package engine

// Overrides returns each value that a pack gives a parameter in place of its default, for any path.
func (p *Policy) Overrides(param *Param) []any {
	var values []any
	for _, c := range p.changes {
		if c.param != param {
			continue
		}
		if value, err := override(param.Default, c.value); err == nil {
			values = append(values, value)
		}
	}
	return values
}
