package report

import (
	"strings"

	"github.com/skillcheck/skillcheck/internal/result"
)

func (t *terminal) pluginList(list *result.PluginList) {
	for i, p := range list.Providers {
		if i > 0 {
			t.line("")
		}
		if p.Error != "" {
			t.line("%s  %s", bold.paint(p.Name), red.paint("failed"))
			t.block("  ", p.Error)
			continue
		}
		t.line("%s  %s", bold.paint(p.Name), dim.paint(p.Origin))
		if len(p.Env) > 0 {
			t.line("  reads, if allowed: %s", strings.Join(p.Env, ", "))
		}
		for _, f := range p.Functions {
			t.line("  %s", cyan.paint(f.Signature))
			t.block("      ", f.Doc)
		}
	}
}

func (t *terminal) pluginVerify(verified *result.PluginVerify) {
	for _, check := range verified.Checks {
		mark := green.paint("ok  ")
		if !check.Passed {
			mark = red.paint("FAIL")
		}
		t.line("%s  %s", mark, check.Name)
		t.block("      ", check.Detail)
	}
	t.line("\n%s: %s, %d failed", verified.Path, count(len(verified.Checks), "check"), verified.Failures())
}

func (t *terminal) pluginNew(made *result.PluginNew) {
	for _, path := range made.Files {
		t.line("wrote %s", path)
	}
	t.line("\nTo build and try it:")
	for _, command := range made.Next {
		t.line("  %s", command)
	}
}
