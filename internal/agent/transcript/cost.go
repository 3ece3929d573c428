package transcript

import "github.com/skillcheck/skillcheck/sdk"

// A Cost is what some model responses used.
type Cost struct{ Rounds, Tokens int }

// Add counts one more response.
func (c *Cost) Add(tokens int) {
	c.Rounds++
	c.Tokens += tokens
}

// Respond counts a successful model response. A later call with the same id,
// unless that is empty, corrects its tokens and is not another round.
func (b *Builder) Respond(id string, tokens int) {
	key := b.hash(id)
	if before, ok := b.responses[key]; ok && id != "" {
		if tokens > 0 {
			b.responses[key] = tokens
			b.cost.Tokens += tokens - before
		}
		return
	}
	b.responses[key] = tokens
	b.Spend(Cost{Rounds: 1, Tokens: tokens})
	b.Recover()
}

// Spend adds responses that a reader has counted itself.
func (b *Builder) Spend(cost Cost) {
	if b.inChild && b.SubagentsCounted {
		return
	}
	b.cost.Rounds += cost.Rounds
	b.cost.Tokens += cost.Tokens
}

// Count returns the cost of the responses so far and the time that the records span.
func (b *Builder) Count() sdk.Metrics {
	metrics := sdk.Metrics{Rounds: new(b.cost.Rounds)}
	// No response is free, so responses without tokens mean that usage was not recorded.
	if b.cost.Tokens > 0 || b.cost.Rounds == 0 {
		metrics.Tokens = new(b.cost.Tokens)
	}
	if b.last != 0 {
		metrics.Duration = new(b.last - b.first)
	}
	return metrics
}

// Lasted returns the duration that a stream's results add up to. If they give none, it is the time that the records span, or nil.
func (b *Builder) Lasted(reported int) *int {
	if reported > 0 {
		return &reported
	}
	return b.Count().Duration
}
