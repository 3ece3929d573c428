package git

import (
	"context"
	"time"
)

// HeadLacks reports whether the commit that is checked out at root is known to have nothing under a name.
func HeadLacks(root, name string) bool {
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	listed, err := run(ctx, root, nil, offline, []string{"--literal-pathspecs", "ls-tree", "HEAD", "--", name})
	return err == nil && listed == ""
}
