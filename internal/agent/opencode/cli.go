package opencode

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/skillcheck/skillcheck/internal/agent/cli"
	"github.com/skillcheck/skillcheck/internal/sys/process"
)

// driver runs OpenCode.
var driver = cli.Driver{
	Package:      "opencode-ai",
	Login:        "run `opencode auth login`",
	Skills:       ".opencode/skills",
	OwnFiles:     []string{".opencode/{.gitignore,package.json,package-lock.json,bun.lock,node_modules}"},
	Prepare:      prepareRun,
	Resume:       "--session",
	SessionKey:   "sessionID",
	Sessions:     exportSessions,
	Conversation: readConversation,
}

// prepareRun mirrors the user's configuration without its skills. The login is in the data
// folder, which stays where it is.
func prepareRun(r *cli.Run) ([]string, error) {
	user, private := r.Env.Folder("XDG_CONFIG_HOME", ".config"), filepath.Join(r.Scratch, "config")
	// The commands that the agent runs find their own settings through the same variable.
	err := cli.Mirror(user, private, "opencode")
	args := []string{"run", "--format=json", "--title=skillcheck"}
	if r.Endpoint != "" {
		r.Env.Drop("OPENCODE_")
		r.Env.Set(cli.Env{"XDG_DATA_HOME": filepath.Join(r.Scratch, "data"), "OPENCODE_DISABLE_MODELS_FETCH": "1",
			"OPENCODE_DISABLE_DEFAULT_PLUGINS": "1", "OPENCODE_DISABLE_LSP_DOWNLOAD": "1"})
		err = errors.Join(err, cli.WriteJSON(filepath.Join(private, "opencode", "opencode.json"), cli.Object{
			"share": "disabled", "enabled_providers": []string{"skillcheck"},
			"provider": cli.Object{"skillcheck": cli.Object{
				"npm":     "@ai-sdk/openai-compatible",
				"models":  cli.Object{r.Model: cli.Object{}},
				"options": cli.Object{"baseURL": r.Endpoint + "/v1", "apiKey": cli.FakeKey},
			}},
		}))
		args = append(args, "--model=skillcheck/"+r.Model)
	} else {
		from, to := filepath.Join(user, "opencode"), filepath.Join(private, "opencode")
		err = errors.Join(err, cli.Mirror(from, to, "skill", "skills", "AGENTS.md"))
		args = r.WithModel(args...)
	}
	r.Env.Set(cli.Env{
		"XDG_CONFIG_HOME":                  private,
		"OPENCODE_DB":                      filepath.Join(r.Scratch, "opencode.db"),
		"OPENCODE_DISABLE_AUTOUPDATE":      "1",
		"OPENCODE_DISABLE_EXTERNAL_SKILLS": "1",
		// Despite its name, this is the only way to hide the skills in ~/.opencode.
		"OPENCODE_TEST_HOME": r.Scratch,
	})
	if r.Plain {
		r.Env["OPENCODE_PERMISSION"] = `{"*":"deny"}`
		return args, err
	}
	return append(args, "--auto"), err
}

// exportSessions has the CLI copy a session out of its database, and then those that it started.
func exportSessions(ctx context.Context, r *cli.Run, id string) ([]string, error) {
	childID := regexp.MustCompile(`"sessionId": ?"(ses_\w+)"`)
	var files []string
	for ids := []string{id}; len(files) < len(ids); {
		next := ids[len(files)]
		path := filepath.Join(r.Scratch, next+".json")
		document, err := exportSession(ctx, r, next, path)
		if err != nil {
			return nil, fmt.Errorf("opencode export %s: %w", next, err)
		}
		files = append(files, path)
		for _, match := range childID.FindAllSubmatch(document, -1) {
			if child := string(match[1]); !slices.Contains(ids, child) {
				ids = append(ids, child)
			}
		}
	}
	return files, nil
}

func exportSession(ctx context.Context, r *cli.Run, id, path string) ([]byte, error) {
	file, err := os.Create(path)
	if err != nil {
		return nil, err
	}
	cmd := exec.Command(r.Program, "export", id)
	cmd.Dir, cmd.Env, cmd.Stdout = r.Workspace, r.Env.List(), file
	if err := errors.Join(process.Run(ctx, cmd), file.Close()); err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}
