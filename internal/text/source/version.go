package source

import (
	"fmt"
	"strings"
)

// WrongVersion returns the message about something stored whose version this release cannot read.
func WrongVersion(what string, version, newest int) string {
	if version <= newest {
		return what + " has no valid version; versions count from 1"
	}
	return fmt.Sprintf("%s has version %d, and only %d is known; upgrade skillcheck", what, version, newest)
}

// CheckVersion returns an error, at the file's version key, unless this release can read that version.
func CheckVersion(f *File, version, newest int) error {
	if 1 <= version && version <= newest {
		return nil
	}
	key := max(strings.Index(f.Text, "version"), 0)
	return Errorf(f.Span(key, key), "%s", WrongVersion("the file", version, newest))
}
