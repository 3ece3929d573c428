package launch

import (
	"fmt"

	"github.com/skillcheck/skillcheck/internal/agent/claude"
	"github.com/skillcheck/skillcheck/internal/agent/cli"
	"github.com/skillcheck/skillcheck/internal/agent/codex"
	"github.com/skillcheck/skillcheck/internal/agent/gemini"
	"github.com/skillcheck/skillcheck/internal/agent/opencode"
	"github.com/skillcheck/skillcheck/internal/agent/qwen"
)

func driverOf(name string) (*cli.Driver, error) {
	drivers := map[string]*cli.Driver{"claude": &claude.CLI, "codex": &codex.CLI, "gemini": &gemini.CLI, "opencode": &opencode.CLI, "qwen": &qwen.CLI}
	if driver := drivers[name]; driver != nil {
		return driver, nil
	}
	return nil, fmt.Errorf("unknown agent %q; use claude, codex, gemini, opencode or qwen", name)
}
