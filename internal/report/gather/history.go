package gather

import (
	"cmp"
	"errors"
	"math"
	"os"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/eval/evalset"
	"github.com/skillcheck/skillcheck/internal/eval/history"
	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/sys/project"
)

// newest is how many entries of each history are plotted.
const newest = 100

// histories returns the figures of each eval folder that has any.
func histories(p *project.Project) (all []result.History) {
	folders, _ := os.ReadDir(p.Abs(evalset.Home)) // Most projects have no such folder.
	for _, folder := range folders {
		if folder.Type().IsRegular() {
			continue
		}
		h, dir := result.History{Skill: folder.Name(), Series: []result.Series{}}, evalset.DefaultDir(folder.Name())
		if err := errors.Join(addRuns(&h, p, dir), addReports(&h, p, dir)); err != nil {
			h.Problem = err.Error()
		}
		for _, series := range h.Series {
			slices.Reverse(series.Points)
		}
		if len(h.Series) > 0 || h.Problem != "" {
			all = append(all, h)
		}
	}
	return all
}

func addRuns(h *result.History, p *project.Project, dir string) error {
	runs, err := history.ReadRuns(p, dir)
	if err != nil {
		return err
	}
	read := 0
	for s, err := range runs.Newest() {
		if read++; err != nil || read > newest {
			return err
		}
		label := cmp.Or(s.Model, s.Agent, s.Command)
		if s.Command != "test" && label != s.Command {
			label = s.Command + " " + label
		}
		ran := slices.DeleteFunc(s.Cases, func(c history.Case) bool { return !c.Ran() })
		if s.IsLegacy() || len(ran) == 0 {
			// Without cases, the entry passed or failed as a whole.
			ran, label = []history.Case{{Status: map[bool]string{true: history.Passed}[s.Passed]}}, label+", as a whole"
		}
		addMean := func(metric string, figure func(history.Case) *int) {
			sum, known := 0, 0
			for _, c := range ran {
				if value := figure(c); value != nil {
					sum, known = sum+*value, known+1
				}
			}
			if known > 0 {
				addPoint(h, metric, label, s.RecordedAt, float64(sum)/float64(known))
			}
		}
		addMean("passRate", func(c history.Case) *int { return new(map[string]int{history.Passed: 1}[c.Status]) })
		addMean("tokens", func(c history.Case) *int { return c.Tokens })
		addMean("rounds", func(c history.Case) *int { return c.Rounds })
	}
	return nil
}

func addReports(h *result.History, p *project.Project, dir string) error {
	reports, err := history.NewestReports(p, dir, newest)
	for _, report := range reports {
		addPoint(h, "judge", cmp.Or(strings.TrimSpace(report.Agent+" "+report.Model), "judge"), report.JudgedAt, report.Total)
	}
	return err
}

func addPoint(h *result.History, metric, label, at string, value float64) {
	i := slices.IndexFunc(h.Series, func(s result.Series) bool { return s.Metric == metric && s.Label == label })
	if i < 0 {
		i, h.Series = len(h.Series), append(h.Series, result.Series{Metric: metric, Label: label})
	}
	h.Series[i].Points = append(h.Series[i].Points, result.Point{At: at, Value: math.Round(value*1000) / 1000})
}
