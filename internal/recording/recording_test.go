package recording

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/skillcheck/skillcheck/internal/project"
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

func TestFilesKeepTheirSizeAndOnlyTextThatCanBeRedacted(t *testing.T) {
	dir := t.TempDir()
	for name, content := range map[string]string{"a.txt": "my secret\r\n", "b.bin": "\x00secret", "c.log": strings.Repeat("x", maxFileText+1)} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	files, err := Capture(dir, []string{"a.txt", "b.bin", "c.log"})
	if err != nil {
		t.Fatal(err)
	}
	p, err := project.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	saved := New("recordings/a", "qwen", "")
	saved.Files = files.Redacted(strings.NewReplacer("secret", "*").Replace)
	if err := saved.Save(p, &sdk.Trace{}, nil); err != nil {
		t.Fatal(err)
	}
	all, err := List(p, "recordings/a")
	if err != nil || len(all) != 1 {
		t.Fatalf("%d recordings, %v", len(all), err)
	}
	files = all[0].Files
	text, _ := files.Read("./a.txt")
	if size, _ := files.Size("a.txt"); text.Text != "my *\n" || size != 11 {
		t.Errorf("a.txt has %d bytes and reads %q", size, text.Text)
	}
	if _, omitted := files.Names(); !slices.Equal(omitted, []string{"b.bin", "c.log"}) {
		t.Errorf("omitted %q", omitted)
	}
	if _, err := files.Read("c.log"); err == nil {
		t.Error("a file that was not kept reads as if it were empty")
	}
	if err := (Files{{Name: "../out"}}).LayOut(t.TempDir()); err == nil {
		t.Error("a recorded file was laid out beyond its folder")
	}
}
