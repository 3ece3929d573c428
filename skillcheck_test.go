package skillcheck_test

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/skillcheck/skillcheck"
)

func filesOf(texts map[string]string) fstest.MapFS {
	files := fstest.MapFS{}
	for name, text := range texts {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return files
}

func sumSkill(body string) string {
	return fmt.Sprintf("---\nname: sum\ndescription: Sums a column. Use when the user asks for a total.\n---\n%s\n", body)
}

func rulesIn(t *testing.T, fsys fs.FS, options skillcheck.Options) []string {
	t.Helper()
	report, err := skillcheck.Lint(t.Context(), fsys, options)
	if err != nil {
		t.Fatal(err)
	}
	var rules []string
	for _, f := range report.Findings {
		rules = append(rules, f.Rule)
	}
	return rules
}

// leaked is split so that this file holds no key.
const leaked = "ghp_" + "k3Jx9QmZ7rT2vLp8Wn4Yb6Hd1Fs5Gc0AeUiO"

func TestAProjectsOwnFilesChooseItsRules(t *testing.T) {
	files := filesOf(map[string]string{
		"skillcheck.toml": `extends = ["recommended", "./house.toml"]`, "house.toml": housePack, "sum/SKILL.md": sumSkill("Add."),
	})
	for _, options := range []skillcheck.Options{{}, {Packs: []string{"house.toml"}}} {
		if got := rulesIn(t, files, options); !slices.Equal(got, []string{"house/owner"}) {
			t.Errorf("with %+v: %v", options, got)
		}
	}
}

func TestAnUploadCannotHideAFinding(t *testing.T) {
	skill := map[string]string{"sum/SKILL.md": sumSkill("Add."), "sum/notes.txt": leaked}
	for name, text := range map[string]string{
		"sum/.gitignore":  "notes.txt",
		"skillcheck.toml": `exclude = ["sum/notes.txt"]`,
	} {
		files := filesOf(skill)
		maps.Copy(files, filesOf(map[string]string{name: text}))
		if got := rulesIn(t, files, skillcheck.Options{}); len(got) > 0 {
			t.Errorf("%s does not apply in a project: %v", name, got)
		}
		content := zipOf(files)
		archive, err := skillcheck.ReadArchive(t.Context(), content, content.Size())
		if err != nil {
			t.Fatal(err)
		}
		got := slices.Concat(rulesIn(t, files, skillcheck.Options{Upload: true}), rulesIn(t, archive, skillcheck.Options{}))
		if !slices.Equal(got, []string{"safety/secret", "safety/secret"}) {
			t.Errorf("with %s: %v", name, got)
		}
	}
}

func TestAnUploadCannotSupplyTheHousePack(t *testing.T) {
	files := filesOf(map[string]string{"house.toml": housePack, "sum/SKILL.md": sumSkill("Add.")})
	_, err := skillcheck.Lint(t.Context(), files, skillcheck.Options{Packs: []string{"house.toml"}, Upload: true})
	if err == nil || !strings.Contains(err.Error(), "house.toml") {
		t.Errorf("got %v", err)
	}
}

func TestASkillMayBeTheWholeFileSystem(t *testing.T) {
	files := filesOf(map[string]string{"SKILL.md": sumSkill("Run `./add.sh`."), "add.sh": "#!/bin/sh\n"})
	if got := rulesIn(t, files, skillcheck.Options{Packs: []string{"recommended", "spec"}}); len(got) > 0 {
		t.Errorf("got %v", got)
	}
}

func TestNothingToCheckDoesNotPass(t *testing.T) {
	report, err := skillcheck.Lint(t.Context(), filesOf(map[string]string{"README.md": "Hello."}), skillcheck.Options{})
	if !errors.Is(err, skillcheck.ErrUnchecked) || report.Passed() {
		t.Errorf("got %+v and %v", report, err)
	}
}

func TestNoProviderStartsUnlessItIsNamed(t *testing.T) {
	dir := t.TempDir()
	mark := filepath.Join(dir, "started")
	program := filepath.Join(dir, "skillcheck-provider-probe")
	if err := os.WriteFile(program, []byte("#!/bin/sh\n: > "+mark+"\n"), 0o755); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", dir)
	files := filesOf(map[string]string{
		"skillcheck.toml": "requires = [\"probe\"]\n[rule.asks]\nassert = 'probe.ok()'\nmessage = \"no\"",
		"sum/SKILL.md":    sumSkill("Add."),
	})
	for _, providers := range []map[string]string{nil, {"probe": program}} {
		_, err := skillcheck.Lint(t.Context(), files, skillcheck.Options{Providers: providers})
		if !errors.Is(err, skillcheck.ErrUnchecked) {
			t.Errorf("with %v: %v", providers, err)
		}
		if _, err := os.Stat(mark); (err == nil) != (providers != nil) {
			t.Errorf("with %v, the mark of a start: %v", providers, err)
		}
	}
}

func TestALinkOutOfTheFileSystemIsNotRead(t *testing.T) {
	outside, dir := filepath.Join(t.TempDir(), "notes.md"), t.TempDir()
	err := errors.Join(
		os.WriteFile(outside, []byte(leaked), 0o644),
		os.CopyFS(dir, filesOf(map[string]string{"sum/SKILL.md": sumSkill("Read [the notes](notes.md).")})),
		os.Symlink(outside, filepath.Join(dir, "sum", "notes.md")),
	)
	if err != nil {
		t.Fatal(err)
	}
	if got := rulesIn(t, os.DirFS(dir), skillcheck.Options{}); len(got) == 0 || slices.Contains(got, "safety/secret") {
		t.Errorf("got %v", got)
	}
}

func TestSecretsAreMaskedInFindingsAndErrors(t *testing.T) {
	for name, text := range map[string]string{"sum/notes.txt": leaked, "skillcheck.toml": "token = " + leaked} {
		files := filesOf(map[string]string{"sum/SKILL.md": sumSkill("Add."), name: text})
		report, err := skillcheck.Lint(t.Context(), files, skillcheck.Options{})
		if said := fmt.Sprint(report, err); !strings.Contains(said, name) || strings.Contains(said, leaked) {
			t.Errorf("got %s", said)
		}
	}
}

func TestALinterKeepsConcurrentChecksApart(t *testing.T) {
	linter, err := skillcheck.New(skillcheck.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer linter.Close()
	var group sync.WaitGroup
	for i := range 16 {
		group.Go(func() {
			missing := fmt.Sprintf("page%d.md", i)
			report, err := linter.Lint(t.Context(), filesOf(map[string]string{"sum/SKILL.md": sumSkill("Read [it](" + missing + ").")}))
			if err != nil || len(report.Findings) != 1 || !strings.Contains(report.Findings[0].Message, missing) {
				t.Errorf("for %s: %+v, %v", missing, report, err)
			}
		})
	}
	group.Wait()
}

func TestACanceledCheckGivesNoReport(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	report, err := skillcheck.Lint(ctx, filesOf(map[string]string{"sum/SKILL.md": sumSkill("Add.")}), skillcheck.Options{})
	if report != nil || !errors.Is(err, context.Canceled) {
		t.Errorf("got %v and %v", report, err)
	}
}

// failingAt is a file system in which one file is listed and cannot be opened.
type failingAt struct {
	fs.FS
	name string
}

func (f failingAt) Open(name string) (fs.File, error) {
	if name == f.name {
		return nil, errors.New("the store is down")
	}
	return f.FS.Open(name)
}

func TestHouseRulesThatDoNotApplyAreAnError(t *testing.T) {
	files := filesOf(map[string]string{"skillcheck.toml": housePack, "sum/SKILL.md": sumSkill("Add.")})
	report, err := skillcheck.Lint(t.Context(), failingAt{files, "skillcheck.toml"}, skillcheck.Options{})
	if err == nil || !strings.Contains(err.Error(), "the store is down") || report.Passed() {
		t.Errorf("an unreadable configuration: got %+v and %v", report, err)
	}
	report, err = skillcheck.Lint(t.Context(), files, skillcheck.Options{PackFiles: files, Upload: true})
	if err == nil || !strings.Contains(err.Error(), "in Packs") || report.Passed() {
		t.Errorf("files of packs, of which none is named: got %+v and %v", report, err)
	}
}

func TestWhatALintLeavesOutIsSaid(t *testing.T) {
	files := filesOf(map[string]string{"sum/SKILL.md": sumSkill("Add.")})
	report, err := skillcheck.Lint(t.Context(), files, skillcheck.Options{Providers: map[string]string{"idle": "idle"}})
	if err != nil || !strings.Contains(fmt.Sprint(report.Notices), `"idle"`) {
		t.Errorf("with a provider that no pack requires: got %+v and %v", report, err)
	}
	files["linked"] = &fstest.MapFile{Mode: fs.ModeSymlink, Data: []byte("../../shared/linked")}
	if report, err := skillcheck.Lint(t.Context(), files, skillcheck.Options{}); !errors.Is(err, skillcheck.ErrUnchecked) {
		t.Errorf("with a link that leads out: got %+v and %v", report, err)
	}
}

func TestAFolderOfAnArchiveIsAnUpload(t *testing.T) {
	var packed bytes.Buffer
	writer := zip.NewWriter(&packed)
	texts := map[string]string{"top/sum/SKILL.md": sumSkill("See [it](gone.md)."), "top/skillcheck.toml": "[severity]\n'*' = 'off'"}
	if err := errors.Join(writer.AddFS(filesOf(texts)), writer.Close()); err != nil {
		t.Fatal(err)
	}
	files, err := skillcheck.ReadArchive(t.Context(), bytes.NewReader(packed.Bytes()), int64(packed.Len()))
	if err == nil {
		files, err = fs.Sub(files, "top")
	}
	if err != nil {
		t.Fatal(err)
	}
	if report, err := skillcheck.Lint(t.Context(), files, skillcheck.Options{}); err != nil || len(report.Findings) == 0 {
		t.Errorf("got %+v and %v", report, err)
	}
}
