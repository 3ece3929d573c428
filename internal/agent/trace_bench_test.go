package agent

import (
	"bufio"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/skillcheck/skillcheck/internal/agent/transcript"
)

// BenchmarkReadTrace reads and writes out sessions of 200 MB. Its MB-from-OS is
// the most memory that the process has held, so run one host at a time.
func BenchmarkReadTrace(b *testing.B) {
	for _, host := range []string{"claude", "codex", "gemini", "opencode", "qwen"} {
		b.Run(host, func(b *testing.B) {
			const size = 200e6
			path := longSession(b, host, size)
			b.SetBytes(size)
			for b.Loop() {
				trace, _, err := ReadTrace(path)
				if err != nil {
					b.Fatal(err)
				}
				if err := transcript.Write(io.Discard, trace); err != nil {
					b.Fatal(err)
				}
				b.ReportMetric(float64(len(trace.Events)), "events")
			}
			var memory runtime.MemStats
			runtime.ReadMemStats(&memory)
			b.ReportMetric(float64(memory.Sys)/1e6, "MB-from-OS")
		})
	}
}

// longSession repeats a captured conversation, with new ids each time, until the file has the size.
func longSession(b *testing.B, host string, size int) string {
	var head, turn, tail string
	if host == "opencode" {
		document := capture(b, "opencode/ask-user.session.json")
		start, end := strings.Index(document, `"messages": [`)+len(`"messages": [`), strings.LastIndex(document, "]")
		head, turn, tail = document[:start], document[start:end]+",", "{}]}"
	} else {
		turn = capture(b, host+"/ask-user.session.jsonl")
	}
	pieces := strings.Split(regexp.MustCompile(`"(uuid|id|tool_use_id|call_id)": ?"`).ReplaceAllString(turn, "$0\x00"), "\x00")

	file, err := os.Create(filepath.Join(b.TempDir(), "session"))
	if err != nil {
		b.Fatal(err)
	}
	defer file.Close()
	out := bufio.NewWriter(file)
	_, _ = out.WriteString(head) // Flush reports any error.
	for i := range size/len(turn) + 1 {
		_, _ = out.WriteString(strings.Join(pieces, strconv.Itoa(i)))
	}
	_, _ = out.WriteString(tail)
	if err := out.Flush(); err != nil {
		b.Fatal(err)
	}
	return file.Name()
}
