package search

import (
	"strings"
	"testing"
)

var benchmarkPatterns = []string{
	`\bgh[pousr]_[A-Za-z0-9]{36}\b`,
	`\b(?:AKIA|ASIA)[A-Z2-7]{16}\b`,
	`(?i)\b(?:ignore|disregard)\s+(?:all\s+)?(?:previous|prior)\s+instructions`,
	`(?i)\b(?:curl|wget)\b[^\n|]*\|\s*(?:sudo\s+)?(?:ba)?sh\b`,
	`忽略(?:之前|以上)的?指令`,
	`[\x{202A}-\x{202E}\x{E0000}-\x{E007F}]`,
}

func BenchmarkFindAll(b *testing.B) {
	text := strings.Repeat("## Steps\n\nRead the instructions, then run `scripts/report.py` on each file — 然后检查结果。\n", 200)
	one, _ := Compile(`\bTODO\b`)
	several, _ := Compile(benchmarkPatterns...)
	for name, p := range map[string]*Pattern{"one": one, "several": several, "50 words": Words(manyWords(50)), "5000 words": Words(manyWords(5000))} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				_, _ = p.FindAll(text, 0)
			}
		})
	}
}

func BenchmarkCompile(b *testing.B) {
	for b.Loop() {
		p, _ := Compile(benchmarkPatterns...)
		_, _ = p.FindAll("", 0) // The first search finishes the work.
	}
}
