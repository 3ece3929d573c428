// Package selection narrows a run to the skills that a change can affect, or to one shard of them.
package selection

import (
	"fmt"

	"github.com/skillcheck/skillcheck/internal/result"
)

// Options are the flags --changed and --shard. The zero value narrows nothing.
type Options struct {
	// Changed is a git ref.
	Changed string
	// Shard is "I/N".
	Shard string
}

// Split deals out the items, which have to come in the same order in every shard.
// It returns this shard's items and its label, or all the items and nil. Only for
// a shard does it call content, to add all that the whole run covers.
func Split[T any](o Options, items []T, name func(T) string, content func(*Digest) error) ([]T, *result.Shard, error) {
	if o.Shard == "" {
		return items, nil, nil
	}
	var shard result.Shard
	_, err := fmt.Sscanf(o.Shard, "%d/%d", &shard.Index, &shard.Total)
	if err != nil || shard.Index < 1 || shard.Index > shard.Total || fmt.Sprintf("%d/%d", shard.Index, shard.Total) != o.Shard {
		return nil, nil, fmt.Errorf("--shard %s: want I/N with I from 1 to N, as in 2/4", o.Shard)
	}
	var own []T
	whole := newDigest()
	for i, item := range items {
		whole.add(name(item))
		if i%shard.Total == shard.Index-1 {
			own = append(own, item)
		}
	}
	if err := content(whole); err != nil {
		return nil, nil, err
	}
	shard.Suite = whole.sum()
	return own, &shard, nil
}
