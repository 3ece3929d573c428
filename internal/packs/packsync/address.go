package packsync

import (
	"fmt"
	"io/fs"
	"net/url"
	"path"
	"path/filepath"
	"strings"

	"github.com/skillcheck/skillcheck/internal/config/lockfile"
)

// parseAddress splits GIT-URL[//path][@ref].
func parseAddress(address string) (lockfile.Pack, error) {
	// What names the host may hold "//" and "@" of its own.
	rest := address
	if _, after, ok := strings.Cut(address, "://"); ok {
		rest = after[strings.IndexByte(after+"/", '/'):]
	} else if !isLocal(address) {
		rest = address[strings.IndexByte(address, ':'):]
	}
	host := address[:len(address)-len(rest)]
	var p lockfile.Pack
	if at := strings.LastIndexByte(rest, '@'); at > 0 && rest[at-1] != '/' {
		rest, p.Ref = rest[:at], rest[at+1:]
	}
	rest, p.Path, _ = strings.Cut(rest, "//")
	p.URL, p.Path = host+rest, path.Clean("./"+p.Path)
	if !fs.ValidPath(p.Path) {
		return p, fmt.Errorf("the path %q leaves the repository", p.Path)
	}
	return p, nil
}

// checkAddress refuses what git could take for an option or for a program to run.
func checkAddress(p lockfile.Pack) error {
	helper, _, usesHelper := strings.Cut(p.URL, "::")
	switch {
	case p.URL == "" || strings.HasPrefix(p.URL, "-") || usesHelper && !strings.ContainsAny(helper, "/["):
		return fmt.Errorf("%q is not the URL of a git repository", p.URL)
	case strings.HasPrefix(p.Ref, "-"):
		return fmt.Errorf("%q is not a branch, tag or commit", p.Ref)
	}
	return nil
}

// isLocal tells a path from a URL as git does: by a slash before any colon.
func isLocal(address string) bool {
	before, _, hasColon := strings.Cut(address, ":")
	return !hasColon || strings.Contains(before, "/") || filepath.VolumeName(address) != ""
}

// withoutCredentials returns a URL that is fit to be committed. Over HTTP, a user name can be a token.
func withoutCredentials(address string) string {
	u, err := url.Parse(address)
	if err != nil || u.User == nil {
		return address
	}
	u.User = url.User(u.User.Username())
	if strings.HasPrefix(u.Scheme, "http") {
		u.User = nil
	}
	return u.String()
}
