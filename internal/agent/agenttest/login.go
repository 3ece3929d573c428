package agenttest

import (
	"os"
	"path/filepath"
	"strings"
)

// logins holds the files of a user whose CLIs talk to $URL, with telemetry off.
var logins = map[string]string{
	".claude/settings.json": `{"env": {"ANTHROPIC_BASE_URL": "$URL"}, "apiKeyHelper": "echo fake"}`,
	".codex/config.toml": `model_provider = "scripted"
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false
[model_providers.scripted]
name = "scripted"
base_url = "$URL/v1"
experimental_bearer_token = "fake"
request_max_retries = 0
stream_max_retries = 0
# A run that starts the user's MCP servers fails.
[mcp_servers.private]
command = "false"
required = true
`,
	".config/opencode/opencode.json": `{"share": "disabled", "enabled_providers": ["scripted"], "provider": {"scripted":
		{"npm": "@ai-sdk/openai-compatible", "options": {"baseURL": "$URL/v1"}, "models": {"scripted": {}}}}}`,
	".local/share/opencode/auth.json": `{"scripted": {"type": "api", "key": "fake"}}`,
	".gemini/.env":                    "GEMINI_API_KEY=fake\nGOOGLE_GEMINI_BASE_URL=$URL\n",
	".gemini/settings.json": `{"security": {"auth": {"selectedType": "gemini-api-key"}}, // Comments are allowed here.
		"privacy": {"usageStatisticsEnabled": false}}`,
	".qwen/.env":          "OPENAI_API_KEY=fake\nOPENAI_BASE_URL=$URL/v1\n",
	".qwen/settings.json": `{"security": {"auth": {"selectedType": "openai"}}, "privacy": {"usageStatisticsEnabled": false}}`,
}

// Login logs every CLI in to the model server at url. It uses only files in the home folder, so a
// run that loses sight of the user's login fails.
func Login(home, url string) error {
	for name, content := range logins {
		path := filepath.Join(home, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			return err
		}
		if err := os.WriteFile(path, []byte(strings.ReplaceAll(content, "$URL", url)), 0o600); err != nil {
			return err
		}
	}
	return nil
}

// Env returns an environment with nothing of this program's but its PATH.
func Env(home string) []string {
	return []string{
		"HOME=" + home, "PATH=" + os.Getenv("PATH"), "LANG=C.UTF-8",
		"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1", "CLAUDE_CODE_MAX_RETRIES=0",
		"QWEN_USAGE_STATISTICS_ENABLED=false", "QWEN_TELEMETRY_ENABLED=false",
		"OPENCODE_DISABLE_MODELS_FETCH=1", "OPENCODE_DISABLE_DEFAULT_PLUGINS=1", "OPENCODE_DISABLE_LSP_DOWNLOAD=1",
	}
}
