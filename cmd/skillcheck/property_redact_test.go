package main

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/url"
	"strings"
	"testing"
)

// A planted secret has a core, no stretch of which may be written anywhere, in any letter case.
type planted struct{ text, core string }

func randomWord(r *rand.Rand, length int) string {
	const letters = "ABCDEFGHJKLMNPQRSTUVWXYZ23456789"
	word := make([]byte, length)
	for i := range word {
		word[i] = letters[r.IntN(len(letters))]
	}
	return string(word)
}

// plant returns a secret of some kind in some surroundings. One kind is known only from the environment.
func plant(r *rand.Rand, s *sandbox) planted {
	core := randomWord(r, 48)
	secret := pick(r, "ghp_"+core, "sk-ant-api03-"+core, "AKIA"+core[:16], "Bearer "+core, "postgres://app:"+core+"@db/main", `password = "`+core+`"`, "")
	if secret == "" {
		value := core[:24] + "/+" + core[24:]
		s.env = append(s.env, fmt.Sprintf("DEPLOY_TOKEN_%d=%s", len(s.env), value))
		if secret = pick(r, value, url.QueryEscape(value), ""); secret == "" {
			secret = base64.StdEncoding.EncodeToString([]byte(value))
			core = secret[:48]
		}
	}
	return planted{fmt.Sprintf(pick(r, "%s", "use %s now", "密钥是%s。", "a\n%s\nb", `{"k": "%s"}`, "(%s)"), secret), core}
}

// checkHidden looks for the secrets in some texts and in their names.
func checkHidden(t *testing.T, secrets []planted, written map[string]string) {
	t.Helper()
	const stretch = 12
	for name, content := range written {
		text := strings.ToUpper(name + "\n" + content)
		for _, secret := range secrets {
			for at := 0; at+stretch <= len(secret.core); at += 4 {
				if strings.Contains(text, strings.ToUpper(secret.core[at:at+stretch])) {
					t.Errorf("%s holds a part of %q", name, secret.text)
					break
				}
			}
		}
	}
}

func TestRecordingLeavesNoSecret(t *testing.T) {
	r := seeded()
	for round := range 6 {
		s, elsewhere := newSandbox(t, map[string]string{"memo/SKILL.md": memoSkill}), newSandbox(t, nil)
		var secrets []planted
		next := func() string {
			secrets = append(secrets, plant(r, s))
			return secrets[len(secrets)-1].text
		}
		token := "ghp_" + randomWord(r, 36)
		secrets = append(secrets, planted{token, token[4:]})
		prompts := []string{"--prompt", next(), "--prompt", next()}
		say, _ := json.Marshal("Is it " + next() + "?")
		cues, _ := json.Marshal(cue{Say: say, Write: map[string]string{"memo.md": next() + "\r\n" + next(), token + ".txt": next()}})
		elsewhere.write("cues.jsonl", string(cues))
		s.env = append(s.env, "CUES="+elsewhere.dir+"/cues.jsonl")
		// A tool's result is cut to its first and last 4 KB, and each cut falls in a secret.
		end := next()
		if round%2 == 0 {
			key := randomWord(r, 256)
			secrets = append(secrets, planted{"a private key", key})
			end = "-----BEGIN PRIVATE KEY-----\n" + key[:64] + "\n" + key[64:128] + "\n" + key[128:192] + "\n" + key[192:] + "\n-----END PRIVATE KEY-----"
		}
		filler := strings.Repeat(pick(r, "ok\n", "1, "), 2000)
		long := filler[:4060] + " " + next() + " " + filler + end + " " + filler[:4096-len(end)*2/3]
		type object = map[string]any
		var session strings.Builder
		for _, line := range []object{
			{"type": "user", "message": object{"role": "user", "content": prompts[1]}},
			{"type": "assistant", "message": object{"id": "1", "content": []object{
				{"type": "tool_use", "id": "t", "name": "Bash", "input": object{"command": next(), next(): []string{next()}}},
				{"type": "tool_use", "id": "q", "name": "AskUserQuestion", "input": object{"questions": []object{{"question": next()}}}},
			}}},
			{"type": "user", "message": object{"content": []object{{"type": "tool_result", "tool_use_id": "t", "content": long}}}},
			{"type": "assistant", "message": object{"id": "2", "content": []object{{"type": "text", "text": next()}}}},
		} {
			line["sessionId"] = "s"
			s.must(json.NewEncoder(&session).Encode(line))
		}
		elsewhere.write("session.jsonl", session.String())

		printed := s.exits(0, append([]string{"test", "memo", "--record", "--generate-assertions", "--agent-command", "cued-agent"}, prompts[:2]...)...)
		printed += s.exits(0, append([]string{"import", "memo", elsewhere.dir + "/session.jsonl", "--generate-assertions"}, prompts...)...)
		printed += s.exits(0, "import", "memo", elsewhere.dir+"/session.jsonl")
		printed += s.exits(0, "test", "memo", "--output", "html=page.html", "--output", "junit=junit.xml", "--format", "json")
		written := s.files()
		written["the output"] = printed
		checkHidden(t, secrets, written)
	}
}
