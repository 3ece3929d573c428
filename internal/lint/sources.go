package lint

import (
	"context"
	"fmt"
	"iter"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/config"
	"github.com/skillcheck/skillcheck/internal/sys/archive"
	"github.com/skillcheck/skillcheck/internal/sys/project"
)

// A Source is some paths, and the file system in which they are checked: the project's, or an archive's.
type Source struct {
	Config *config.Config
	Paths  []string

	// files is nil for the project.
	files *archive.Files
}

// Sources sorts some paths by where they are read from. The project comes first, unless only
// archives are named. An archive is open until the next source is asked for.
func Sources(ctx context.Context, cfg *config.Config, paths []string) iter.Seq2[Source, error] {
	var plain, archives []string
	for _, path := range paths {
		isSame := func(other string) bool { return cfg.Project.Abs(other) == cfg.Project.Abs(path) }
		if !IsArchive(cfg.Project, path) {
			plain = append(plain, path)
		} else if !slices.ContainsFunc(archives, isSame) {
			archives = append(archives, path)
		}
	}
	return func(yield func(Source, error) bool) {
		isForeign := func(path string) bool { return archive.HasForeignName(path) && !LiesInSkill(cfg.Project, path) }
		if i := slices.IndexFunc(plain, isForeign); i >= 0 {
			yield(Source{}, fmt.Errorf("%s: only .zip and .skill archives are read; unpack it, and name the folder", plain[i]))
			return
		}
		goesOn := true
		if len(plain) > 0 || len(archives) == 0 {
			goesOn = yield(Source{Config: cfg, Paths: plain}, nil)
		}
		for _, path := range archives {
			goesOn = goesOn && yieldArchive(ctx, cfg, path, yield)
		}
	}
}

func yieldArchive(ctx context.Context, cfg *config.Config, path string, yield func(Source, error) bool) bool {
	content, size, err := cfg.Project.OpenAt(path)
	if err != nil {
		return yield(Source{}, err)
	}
	defer content.Close()
	files, err := archive.Read(ctx, content, size)
	if err != nil {
		return yield(Source{}, fmt.Errorf("%s: %w", path, err))
	}
	inner, err := cfg.ForUpload(path, files)
	if err != nil {
		return yield(Source{}, err)
	}
	defer inner.Close()
	return yield(Source{Config: inner, Paths: []string{path}, files: files}, nil)
}

// Notices tell of the encodings that were guessed in an archive.
func (s Source) Notices() []string {
	if s.files == nil {
		return nil
	}
	notices := s.Config.Project.EncodingNotices()
	if s.files.NameEncoding != "" {
		const notice = "%s has names that are not UTF-8; they were read as %s, and other programs may read them otherwise"
		notices = append(notices, fmt.Sprintf(notice, s.Paths[0], s.files.NameEncoding))
	}
	return notices
}

// IsArchive reports whether a path that the user named is to be read as an archive. A .zip that
// lies in a skill and holds none is one of that skill's files, and selects it as any other does.
func IsArchive(p *project.Project, path string) bool {
	if !archive.HasName(path) || !p.IsFile(path) {
		return false
	}
	if !strings.EqualFold(filepath.Ext(path), ".zip") || !LiesInSkill(p, path) {
		return true
	}
	content, size, err := p.OpenAt(path)
	if err != nil {
		return false
	}
	defer content.Close()
	return archive.Holds(content, size, "SKILL.md")
}

// LiesInSkill reports whether a folder above a path holds a SKILL.md.
func LiesInSkill(p *project.Project, path string) bool {
	for dir := range project.Upward(filepath.Dir(p.Abs(path))) {
		if p.IsFile(filepath.Join(dir, "SKILL.md")) {
			return true
		}
	}
	return false
}
