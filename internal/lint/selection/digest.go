package selection

import (
	"context"
	"crypto/sha256"
	"fmt"
	"hash"
	"path/filepath"

	"github.com/skillcheck/skillcheck/internal/rules/engine"
	"github.com/skillcheck/skillcheck/internal/sys/parallel"
	"github.com/skillcheck/skillcheck/internal/sys/project"
)

// A Digest sums up what a run covers. It does not depend on where the checkout lies,
// so the shards of one run agree on it from any machine.
type Digest struct{ hash hash.Hash }

func newDigest() *Digest { return &Digest{sha256.New()} }

func (d *Digest) add(parts ...string) { fmt.Fprintf(d.hash, "%q\n", parts) }

func (d *Digest) sum() string { return fmt.Sprintf("%x", d.hash.Sum(nil)[:8]) }

// AddFlags adds the flags of a run that decide which findings it reports.
func (d *Digest) AddFlags(flags ...any) { d.add(fmt.Sprint(flags...)) }

// AddPolicy adds the packs of a policy.
func (d *Digest) AddPolicy(p *project.Project, policy *engine.Policy) {
	for _, pack := range policy.Packs() {
		d.add(pack.Name, pack.Version)
		if pack.Path != "" {
			d.add(digestOf(p.Naming(pack.Path), pack.Path)) // The policy has read it, though it may lie outside the project.
		}
	}
}

// AddFiles adds the names and the content of the files at some absolute paths. Of one
// that is missing, cannot be read or lies outside the project, only the name counts.
func (d *Digest) AddFiles(ctx context.Context, p *project.Project, paths []string) error {
	digests, err := parallel.Await(ctx, func() ([]string, error) {
		return parallel.Map(ctx, 0, paths, func(path string) string { return digestOf(p, path) })
	})
	for i, digest := range digests {
		d.add(p.Display(paths[i]), digest)
	}
	return err
}

// FilesOf returns the absolute paths of the files of a tree that stands at dir.
func FilesOf(dir string, tree *project.Tree) []string {
	var paths []string
	for _, name := range tree.Names() {
		paths = append(paths, filepath.Join(dir, name))
	}
	return paths
}

// digestOf returns "" for anything but a regular file that can be read.
func digestOf(p *project.Project, path string) string {
	digest, _ := p.Digest(path)
	return string(digest)
}
