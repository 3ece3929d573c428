package packsync

import "testing"

func TestAddresses(t *testing.T) {
	for address, want := range map[string][3]string{
		"https://example.com/a/b.git":                 {"https://example.com/a/b.git", ".", ""},
		"https://me:token@example.com/b//p/x.toml@v1": {"https://example.com/b", "p/x.toml", "v1"},
		"ssh://git@example.com:22/b.git@feature/x":    {"ssh://git@example.com:22/b.git", ".", "feature/x"},
		"git@example.com:a/b.git//packs/":             {"git@example.com:a/b.git", "packs", ""},
		"file:///srv/rules//x.toml@0123abc":           {"file:///srv/rules", "x.toml", "0123abc"},
		"../@team/rules":                              {"../@team/rules", ".", ""},
	} {
		p, err := parseAddress(address)
		if got := [3]string{withoutCredentials(p.URL), p.Path, p.Ref}; err != nil || got != want || checkAddress(p) != nil {
			t.Errorf("%s: got %q, %v", address, got, err)
		}
	}
	for _, address := range []string{"--upload-pack=x", "ext::sh -c x", "repo@--output=x", "repo//../x.toml", ""} {
		if p, err := parseAddress(address); err == nil && checkAddress(p) == nil {
			t.Errorf("%q is accepted as %+v", address, p)
		}
	}
}
