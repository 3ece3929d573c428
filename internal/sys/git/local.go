package git

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
)

// A Local is a repository that is only read. Git runs no program for it that its
// files or its configuration name: no filter, no hook and no transport.
type Local struct {
	dir      string
	settings []string
}

// offline keeps a partial clone from fetching what it lacks.
var offline = []string{"GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=", "GIT_OPTIONAL_LOCKS=0"}

// OpenLocal returns the repository whose root is dir.
func OpenLocal(ctx context.Context, dir string) (*Local, error) {
	// The user's own ignore file hides nothing, as in the search for skills.
	l := &Local{dir: dir, settings: []string{"core.hooksPath=" + os.DevNull, "core.excludesFile="}}
	keys, err := l.List(ctx, "config", "-z", "--list", "--name-only")
	if err != nil {
		return nil, err
	}
	for _, key := range keys {
		if !strings.HasPrefix(key, "filter.") {
			continue
		}
		if strings.Contains(key, "=") {
			return nil, fmt.Errorf("git's setting %q cannot be switched off; rename that filter", key)
		}
		l.settings = append(l.settings, key+"=")
	}
	return l, nil
}

// Run is the package's [Run] for a command that only reads.
func (l *Local) Run(ctx context.Context, args ...string) (string, error) {
	return run(ctx, l.dir, l.settings, offline, args)
}

// List returns the items that a command prints when it is given -z.
func (l *Local) List(ctx context.Context, args ...string) ([]string, error) {
	output, err := l.Run(ctx, args...)
	return slices.DeleteFunc(strings.Split(output, "\x00"), func(item string) bool { return item == "" }), err
}

// Commit returns the id of the commit that a branch, a tag or an id stands for.
func (l *Local) Commit(ctx context.Context, ref string) (string, error) {
	return commit(ctx, l.dir, offline, ref)
}
