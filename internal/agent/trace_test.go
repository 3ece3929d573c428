package agent

import (
	"errors"
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/skillcheck/skillcheck/internal/agent/transcript"
	"github.com/skillcheck/skillcheck/internal/text/source"
	"github.com/skillcheck/skillcheck/sdk"
)

// shapes returns the archives that each hold a transcript of an older or rarer shape, its outline and any warnings.
func shapes(t testing.TB) map[string]*txtar.Archive {
	t.Helper()
	paths, _ := filepath.Glob("testdata/shapes/*.txtar")
	archives := map[string]*txtar.Archive{}
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		archives[strings.TrimSuffix(filepath.Base(path), ".txtar")] = archive
	}
	return archives
}

func outline(trace *sdk.Trace) string {
	text := fmt.Sprintf("%s %s skills=%v rounds=%d tokens=%d output=%q",
		trace.Agent, trace.Model, trace.Skills, figure(trace.Metrics.Rounds), figure(trace.Metrics.Tokens), trace.Output)
	if trace.Error != nil {
		text += fmt.Sprintf(" error=%q", *trace.Error)
	}
	for _, event := range trace.Events {
		words := []string{event.Type, event.Text}
		if event.Type == sdk.EventToolCall {
			words = append([]string{event.Tool, event.Name, event.Target}, event.Questions...)
		}
		if event.Failed {
			words = append(words, "failed")
		}
		if event.Result != "" {
			words = append(words, "->", event.Result)
		}
		if text += "\n"; event.Subagent {
			text += "  "
		}
		text += strings.Join(strings.Fields(strings.Join(words, " ")), " ")
	}
	return text + "\n"
}

func mustParse(t *testing.T, text string) (*sdk.Trace, []string) {
	t.Helper()
	trace, warnings, err := ParseTrace("in", strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return trace, warnings
}

func TestShapes(t *testing.T) {
	for name, archive := range shapes(t) {
		t.Run(name, func(t *testing.T) {
			trace, warnings := mustParse(t, string(archive.Files[0].Data))
			wantWarnings := ""
			if len(archive.Files) > 2 {
				wantWarnings = strings.TrimSpace(string(archive.Files[2].Data))
			}
			got, want := outline(trace), string(archive.Files[1].Data)
			if got != want || strings.Join(warnings, "\n") != wantWarnings {
				t.Errorf("warnings %q, trace:\n%swant:\n%s", warnings, got, want)
			}
		})
	}
}

func TestEncodingsReadAlike(t *testing.T) {
	for _, name := range []string{"qwen/slash.session.jsonl", "opencode/slash.session.json"} {
		clean := strings.ReplaceAll(capture(t, name), "There are", "Voilà")
		want, _ := mustParse(t, clean)
		for _, encoding := range []string{source.UTF8, source.UTF8BOM, source.UTF16LE, source.UTF16BE, source.UTF32LE, source.Latin1} {
			raw, err := source.Encode(strings.ReplaceAll(clean, "\n", "\r\n"), encoding)
			if err != nil {
				t.Fatal(err)
			}
			got, warnings := mustParse(t, raw)
			if isGuessed := transcript.Lacking(got, sdk.PartEncoding) != ""; isGuessed != (encoding == source.Latin1) {
				t.Errorf("%s in %s has the gaps %v", name, encoding, got.Gaps)
			}
			got.Gaps = want.Gaps
			if !reflect.DeepEqual(got, want) || len(warnings) > 0 {
				t.Errorf("%s in %s: %q\n%s", name, encoding, warnings, outline(got))
			}
		}
	}
}

func claudeRecord(kind, content string) string {
	return fmt.Sprintf(`{"type":%q,"sessionId":"s","message":{"content":%s}}`+"\n", kind, content)
}

func TestDamageIsAWarning(t *testing.T) {
	prompt, answer := claudeRecord("user", `"Hi"`), claudeRecord("assistant", `"Hello"`)
	document := "{\n \"sessionId\": \"s\", \"projectHash\": \"h\",\n \"messages\": [\n  {\"id\": \"1\", \"type\": \"gemini\", \"content\": \"Hello\"},\n"
	tests := []struct{ name, text, warning string }{
		{"cut-off last line", prompt + answer + answer[:30], "in:3: the last line is cut off"},
		{"cut in a string", prompt + prompt[:12] + "\n" + answer, "in:2: passed over a line"},
		{"cut between fields", prompt + prompt[:15] + "\n" + answer, "in:2: passed over a line"},
		{"log lines", "[WARN] slow\n" + prompt + "oops {\n" + answer, "in:1: passed over 2 lines"},
		{"invalid JSON", prompt + "{'a': 1}\n" + answer, "in:2: passed over a line"},
		{"deep nesting", prompt + `{"a":` + strings.Repeat("[", 1e6) + "\n" + answer, "in:2: passed over a line"},
		{"cut-off document", document, "in:4: the last line is cut off"},
	}
	for _, test := range tests {
		trace, warnings := mustParse(t, test.text)
		if trace.Output != "Hello" || len(warnings) != 1 || !strings.HasPrefix(warnings[0], test.warning) {
			t.Errorf("%s: output %q, warnings %q", test.name, trace.Output, warnings)
		}
	}
}

func TestOtherFilesAreErrors(t *testing.T) {
	for text, want := range map[string]string{
		"":                     "in: not a transcript: it is empty",
		"\n# Notes\n":          "in:2: not a transcript: expected a JSON object",
		"\x89PNG\x00\x00":      "in:1: not a transcript: expected a JSON object",
		`{"name":"a package"}`: "in: not a transcript: it is JSON, but holds no record of a known agent",
		`{"messages":[{"role":"user","content":"Hi"}]}`: "in: not a transcript: it is JSON, but holds no record of a known agent",
	} {
		if _, _, err := ParseTrace("in", strings.NewReader(text)); !errors.Is(err, transcript.ErrUnrecognized) || err.Error() != want {
			t.Errorf("%q: error = %v", text, err)
		}
	}
	for text, want := range map[string]string{
		`{"type":"user","sessionId`:                                "in:1: a damaged transcript: its first record is cut off",
		`Loading…{"type":"result","session_id":"s","num_turns":1}`: "in:1: a damaged transcript: this record is not valid JSON",
		`{"version":2,"output":"","metrics":{},"events":[]}`:       "in: the trace has version 2",
		`{"output":"","metrics":{"tokens":"many"},"events":[]}`:    "in: malformed trace",
	} {
		if _, _, err := ParseTrace("in", strings.NewReader(text)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: error = %v", text, err)
		}
	}
}

func TestALongResultKeepsItsEnds(t *testing.T) {
	// The escapes fall on both sides of the reader's buffer boundaries.
	long := "start" + strings.Repeat(`é\"\\`, 100_001) + "end"
	trace, warnings := mustParse(t, claudeRecord("assistant", `[{"type":"tool_use","id":"1","name":"Read"}]`)+
		claudeRecord("user", `[{"type":"tool_result","tool_use_id":"1","content":"`+long+`"}]`)+claudeRecord("assistant", `"Read."`))
	result := trace.Events[0].Result
	if len(warnings) > 0 || len(result) > 9000 || !utf8.ValidString(result) ||
		!strings.HasPrefix(result, `starté"\`) || !strings.HasSuffix(result, `é"\end`) || !strings.Contains(result, "bytes left out") {
		t.Errorf("warnings %q, a result of %d bytes", warnings, len(result))
	}
}

func TestAHugeRunKeepsItsAnswerAndWarns(t *testing.T) {
	text := strings.Repeat("x", 1<<20)
	trace, warnings := mustParse(t, strings.Repeat(claudeRecord("assistant", `"`+text+`"`), 35))
	if last := trace.Events[34].Text; trace.Output != text || len(last) > 200 || len(warnings) != 1 {
		t.Errorf("an output of %d bytes, a last event of %d, warnings %q", len(trace.Output), len(last), warnings)
	}
}

func TestTimes(t *testing.T) {
	trace, _ := mustParse(t, capture(t, "gemini/tool-error.session.jsonl"))
	var times []int
	for _, event := range trace.Events {
		times = append(times, *event.Time)
	}
	if !slices.Equal(times, []int{94, 607, 796, 1179}) || *trace.Metrics.Duration != 1179 {
		t.Errorf("times %v, duration %d", times, *trace.Metrics.Duration)
	}
	for name, want := range map[string]int{"qwen/skill.stream.jsonl": 3044, "gemini/skill.stream.jsonl": 1250, "codex/skill.stream.jsonl": -1} {
		if trace, _ := mustParse(t, capture(t, name)); figure(trace.Metrics.Duration) != want {
			t.Errorf("%s: duration %d", name, figure(trace.Metrics.Duration))
		}
	}
}

func FuzzClaudeTrace(f *testing.F)   { fuzzTrace(f, "claude") }
func FuzzCodexTrace(f *testing.F)    { fuzzTrace(f, "codex") }
func FuzzCopilotTrace(f *testing.F)  { fuzzTrace(f, "copilot") }
func FuzzGeminiTrace(f *testing.F)   { fuzzTrace(f, "gemini") }
func FuzzOpenCodeTrace(f *testing.F) { fuzzTrace(f, "opencode") }
func FuzzQwenTrace(f *testing.F)     { fuzzTrace(f, "qwen") }

// fuzzTrace starts from a host's transcripts. Whatever is read must read again once it is stored.
func fuzzTrace(f *testing.F, host string) {
	for name, archive := range shapes(f) {
		if strings.HasPrefix(name, host) {
			f.Add(string(archive.Files[0].Data))
		}
	}
	paths, _ := filepath.Glob("testdata/transcripts/" + host + "/tool-error.*")
	for _, path := range paths {
		f.Add(capture(f, host+"/"+filepath.Base(path)))
	}
	f.Fuzz(func(t *testing.T, text string) {
		trace, _, err := ParseTrace("in", strings.NewReader(text))
		if err != nil {
			return
		}
		var stored strings.Builder
		if err := transcript.Write(&stored, trace); err != nil {
			t.Fatal(err)
		}
		if again, _ := mustParse(t, stored.String()); len(again.Events) != len(trace.Events) {
			t.Errorf("%d events were stored, and %d read back", len(trace.Events), len(again.Events))
		}
	})
}
