package fix

import (
	"context"
	"maps"
	"slices"

	"github.com/skillcheck/skillcheck/internal/sys/project"
)

// Write saves each fixed file in place of the bytes that were checked, and reports
// whether all could be saved. One that could not moves to Skipped.
func (s *Set) Write(ctx context.Context) (all bool, err error) {
	defer s.refresh()
	all = true
	for _, path := range slices.Sorted(maps.Keys(s.files)) {
		err := s.write(ctx, path, s.files[path])
		if ctx.Err() != nil {
			return false, ctx.Err()
		}
		if err != nil {
			s.skip(path, err)
			all = false
		}
	}
	return all, nil
}

func (s *Set) write(ctx context.Context, path string, f *staged) error {
	return s.project.Update(ctx, path, func() ([]project.Change, error) {
		// Another run, or this one by way of another link, may have made the same fixes.
		present, err := s.project.ReadFile(path)
		if err == nil && present.Raw == f.file.Raw {
			return nil, nil
		}
		return []project.Change{project.Replace(path, f.original.Raw, []byte(f.file.Raw))}, nil
	})
}
