package lockfile

import (
	"io/fs"
	"strings"
	"testing"

	"github.com/skillcheck/skillcheck/internal/text/source"
)

// locked returns a reader of a lock that vouches for one file with the text "a\n", and of some copies.
func locked(t *testing.T, file string, copies map[string]string) Reader {
	t.Helper()
	pack := Pack{Path: file, Files: map[string]string{file: Checksum(source.FromString(file, "a\n"))}}
	lock, err := (&Lock{Packs: map[string]Pack{"house": pack}}).Text()
	if err != nil {
		t.Fatal(err)
	}
	return Verified(func(path string) (*source.File, error) {
		if path == "team/"+FileName {
			return source.FromString(path, lock), nil
		}
		if text, ok := copies[strings.TrimPrefix(path, "team/"+CopiesDir+"/house/")]; ok {
			return source.FromString(path, text), nil
		}
		return nil, fs.ErrNotExist
	})
}

func TestVerified(t *testing.T) {
	for _, test := range []struct {
		name, lockedFile string
		copies           map[string]string
		want             string
	}{
		{"as fetched", "a.toml", map[string]string{"a.toml": "a\n"}, ""},
		{"other line ends", "a.toml", map[string]string{"a.toml": "a\r\n"}, ""},
		{"edited", "a.toml", map[string]string{"a.toml": "b\n"}, "was edited"},
		{"deleted", "a.toml", nil, "is missing"},
		{"not locked", "b.toml", map[string]string{"a.toml": "a\n"}, "is not in " + FileName},
		{"leaving the folder", "../../a.toml", nil, "would lie outside"},
	} {
		_, err := locked(t, test.lockedFile, test.copies)("team/" + CopyPath("house", "a.toml"))
		if test.want == "" && err == nil {
			continue
		}
		if test.want == "" || err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s: got %v, want %q", test.name, err, test.want)
		}
	}
}
