package overlap

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/skillcheck/skillcheck/internal/text/terms"
)

var reader = terms.NewReader(terms.Lists{Stop: []string{"and"}, Exclusions: []string{"not for"}})

func TestClosest(t *testing.T) {
	for _, test := range []struct {
		name   string
		skills []Skill
		want   string
	}{
		{"forms of the same words", []Skill{{"a", "Sums rows"}, {"b", "Draws maps"}, {"c", "summing row"}}, "2~0 1.00 "},
		{"half in common", []Skill{{"a", "sums rows"}, {"b", "sums columns"}}, "1~0 0.50 "},
		{"what is ruled out", []Skill{{"a", "Sums rows"}, {"b", "Draws maps, not for sums and rows"}}, ""},
		{"the same name", []Skill{{"a", "Sums rows"}, {"a", "Sums rows"}}, ""},
		{"no description", []Skill{{"a", ""}, {"b", ""}}, ""},
	} {
		got := ""
		for _, pair := range Closest(reader, test.skills) {
			got += fmt.Sprintf("%d~%d %.2f ", pair.Later, pair.Earlier, pair.Similarity)
		}
		if got != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

func TestBoilerplateCountsForLittle(t *testing.T) {
	var skills []Skill
	for i := range 100 {
		skills = append(skills, Skill{fmt.Sprint(i), fmt.Sprintf("Automates routine chores through the hub for app%d", i)})
	}
	for _, pair := range Closest(reader, skills) {
		if pair.Similarity > 0.25 {
			t.Fatalf("got %+v", pair)
		}
	}
}

func TestFindsATwinFarBack(t *testing.T) {
	skills := catalog(2000)
	skills = append(skills, Skill{"twin", skills[3].Description + " and one more"})
	pairs := Closest(reader, skills)
	if last := pairs[len(pairs)-1]; last.Later != 2000 || last.Earlier != 3 || last.Similarity < 0.8 {
		t.Errorf("got %+v", last)
	}
}

// catalog returns descriptions of 40 words, whose frequencies fall as those of real words do.
func catalog(size int) []Skill {
	random := rand.New(rand.NewPCG(1, 2))
	skills := make([]Skill, size)
	for i := range skills {
		words := make([]string, 40)
		for j := range words {
			words[j] = fmt.Sprint("w", int(math.Pow(8000, random.Float64())))
		}
		skills[i] = Skill{fmt.Sprint(i), strings.Join(words, " ")}
	}
	return skills
}

func BenchmarkClosest(b *testing.B) {
	copies := catalog(10_000)
	for i := range copies {
		copies[i].Description = copies[i%1000].Description
	}
	for name, skills := range map[string][]Skill{"1000": catalog(1000), "10000": catalog(10_000), "10x1000": copies} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				Closest(reader, skills)
			}
		})
	}
}
