package lint

import "fmt"

// checkWaived returns an error for a waived rule that no policy of the run has.
func (r *run) checkWaived() error {
	for _, id := range r.cfg.Waived() {
		if r.cfg.Rule(id) != nil {
			continue
		}
		return fmt.Errorf("--waive %s: no rule has this id%s", id, r.selected.groups[0].Policy.SuggestRule(id))
	}
	return nil
}
