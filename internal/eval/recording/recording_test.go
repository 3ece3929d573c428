package recording

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/skillcheck/skillcheck/internal/sys/project"
	"github.com/skillcheck/skillcheck/internal/text/redact"
	"github.com/skillcheck/skillcheck/sdk"
)

func TestChanges(t *testing.T) {
	before := Fingerprint{
		Prompt: "p", Seen: []string{"s/SKILL.md", "s/guide.md"},
		Files: map[string]string{"s/SKILL.md": "1", "s/guide.md": "1", "s/run.sh": "1"},
	}
	now := Fingerprint{Prompt: "q", Files: map[string]string{"s/SKILL.md": "1", "s/run.sh": "2", "s/new.sh": "1", "t/SKILL.md": "1"}}
	for seenOnly, want := range map[bool][]string{
		false: {"the prompt changed", "s/guide.md was removed", "s/new.sh was added", "s/run.sh changed", "t/SKILL.md was added"},
		true:  {"the prompt changed", "s/guide.md was removed", "t/SKILL.md was added"},
	} {
		if got := before.Changes(now, seenOnly); !slices.Equal(got, want) {
			t.Errorf("seenOnly=%t: got %q, want %q", seenOnly, got, want)
		}
	}
}

func TestDigestIgnoresLineEndsOfTextAlone(t *testing.T) {
	if Digest([]byte("a\r\nb\r")) != Digest([]byte("a\nb\n")) || Digest([]byte("\x00\r\n")) == Digest([]byte("\x00\n")) {
		t.Error("line ends count in text, or do not in binary content")
	}
}

// Stored verdicts are filed under this digest, so no release may change it.
func TestTheDigestOfARunIsTheReleasedOne(t *testing.T) {
	trace := &sdk.Trace{Output: "Done.", Events: []sdk.Event{
		{Type: sdk.EventUser},
		{Type: sdk.EventAssistant, Text: "Looking."},
		{Type: sdk.EventToolCall, Tool: sdk.ToolShell, Input: map[string]any{"command": "ls"}, Result: "a.csv", Failed: true},
		{Type: sdk.EventUser, Text: "Go on."},
		{Type: sdk.EventAssistant, Text: "Done."},
	}}
	if got, want := NewExhibit(trace, nil).Digest(), "46a584185f4545e041578d1e"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestSlug(t *testing.T) {
	for name, want := range map[string]string{"Short memo!": "short-memo", "../../etc": "etc", "org/model:7b": "org-model-7b", "销售 报告": "销售-报告"} {
		if got := Slug(name); got != want {
			t.Errorf("Slug(%q) = %q, want %q", name, got, want)
		}
	}
	if long := strings.Repeat("a", 300); Slug(long+"1") == Slug(long+"2") || len(Slug(long)) > 60 || Slug("..") == "" || Slug("NUL") == "nul" ||
		Slug("COM1") == "com1" || strings.HasPrefix(Slug("aux.txt"), "aux.") {
		t.Error("a long, empty or reserved name has no slug of its own")
	}
}

// recorded returns what a recording holds of a workspace, after it was saved and read again.
func recorded(t *testing.T, workspace string, written ...string) Files {
	t.Helper()
	files, err := Capture(workspace, written, []string{"gone.txt"})
	must(t, err)
	p, err := project.Open(t.TempDir())
	must(t, err)
	saved := New("recordings/a", "qwen", "", nil)
	saved.Files = files.Redacted(strings.NewReplacer("secret", redact.Placeholder).Replace)
	must(t, saved.Save(t.Context(), p, &sdk.Trace{}, nil))
	all, err := List(p, "recordings/a")
	must(t, err)
	return all[0].Files
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestAFileIsMadeAgainExactlyOrItsGapIsNoted(t *testing.T) {
	for name, test := range map[string]struct{ content, gap string }{
		"line ends and a mark": {content: "\uFEFFa\r\nb\rc"},
		"UTF-16":               {content: "\xff\xfea\x00\n\x00"},
		"another encoding":     {content: "caf\xe9"},
		"binary":               {content: "\x00\x01\x02\xff"},
		"empty":                {},
		"a secret":             {"my secret", "redacted"},
		"a secret in UTF-16":   {"\xff\xfes\x00e\x00c\x00r\x00e\x00t\x00", "redacted"},
		"a secret in binary":   {"\x00\x00\x01secret", "lacks the content"},
		"compressed":           {"\x1f\x8b\x08\x00\x00", "lacks the content"},
		"large":                {strings.Repeat("x", maxFileBytes+1), "lacks the content"},
	} {
		t.Run(name, func(t *testing.T) {
			workspace, copied := t.TempDir(), t.TempDir()
			must(t, os.WriteFile(filepath.Join(workspace, "f"), []byte(test.content), 0o700))
			view := &View{Files: recorded(t, workspace, "f"), Redacted: true}
			must(t, view.Files.LayOut(copied))
			view.NoteContent()
			view.NoteRedaction()

			content, err := os.ReadFile(filepath.Join(copied, "f"))
			must(t, err)
			if exact := string(content) == test.content; exact != (test.gap == "") || exact != (view.Gap == "") {
				t.Errorf("made %.20q, and noted %q", content, view.Gap)
			}
			if !strings.Contains(view.Gap, test.gap) {
				t.Errorf("noted %q, want %q", view.Gap, test.gap)
			}
			if size, _ := view.Size("./f"); size != int64(len(test.content)) {
				t.Errorf("the size is %d", size)
			}
		})
	}
}

func TestNothingIsLaidOutBeyondItsFolder(t *testing.T) {
	for _, files := range []Files{{{Name: "../out"}}, {{Name: "up", Link: ".."}, {Name: "up/out"}}} {
		outer := t.TempDir()
		must(t, os.Mkdir(filepath.Join(outer, "work"), 0o700))
		_ = files.LayOut(filepath.Join(outer, "work"))
		if _, err := os.Lstat(filepath.Join(outer, "out")); err == nil {
			t.Errorf("%+v left its folder", files)
		}
	}
}

func TestAJudgeIsToldOfModesAndOfCachesThatItDoesNotSee(t *testing.T) {
	files := Files{{Name: ".git/hooks/pre-commit"}, {Name: "run.sh", Mode: "755"}}
	x := NewExhibit(&sdk.Trace{}, files)
	if x.Files[0].Mode != "755" || !strings.Contains(x.InFolders, "not shown]") {
		t.Errorf("got %+v", x)
	}
	if x.Digest() != NewExhibit(&sdk.Trace{}, Files{{Name: "run.sh"}}).Digest() {
		t.Error("the verdicts that were stored without them would be lost")
	}
}
