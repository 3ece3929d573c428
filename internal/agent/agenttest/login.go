package agenttest

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/skillcheck/skillcheck/internal/agent"
)

// Login logs every CLI in to the model server at url. It uses only files in the home folder, so a
// run that loses sight of the user's login fails.
func Login(home, url string) error {
	for _, host := range agent.Hosts {
		for name, content := range host.Script.Login {
			path := filepath.Join(home, filepath.FromSlash(name))
			if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
				return err
			}
			if err := os.WriteFile(path, []byte(strings.ReplaceAll(content, "$URL", url)), 0o600); err != nil {
				return err
			}
		}
	}
	return nil
}

// Env returns an environment with nothing of this program's but its PATH.
func Env(home string) []string {
	env := []string{"HOME=" + home, "PATH=" + os.Getenv("PATH"), "LANG=C.UTF-8"}
	for _, host := range agent.Hosts {
		env = append(env, host.Script.Env...)
	}
	return env
}
