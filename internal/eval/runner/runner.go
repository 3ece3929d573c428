// Package runner has the engine judge cases on their evidence: a live run, a replay,
// a recording or a folder of artifacts.
//
// The work has five steps, each in the file of its name: find the suites, plan the
// trials, run the attempts of each, record, and report.
package runner

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"
	"time"

	"github.com/skillcheck/skillcheck/internal/config"
	"github.com/skillcheck/skillcheck/internal/eval/cases"
	"github.com/skillcheck/skillcheck/internal/eval/evalset"
	"github.com/skillcheck/skillcheck/internal/lint/selection"
	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/skill/discover"
	"github.com/skillcheck/skillcheck/internal/sys/memo"
)

// The ways to run a case.
const (
	Live    = "live"
	Replay  = "replay"
	Offline = "offline"
)

// Options say what to run, and how.
type Options struct {
	// Targets are skills by name or path, folders to search, and files of scenarios.
	Targets []string
	// EvalDir, if set, replaces .forge/skills/NAME/eval.
	EvalDir string
	// Cases, if any, are the names or globs of the cases to run, and Split their split.
	Cases  []string
	Split  string
	Subset selection.Options

	// Mode is [Live], [Replay] or [Offline].
	Mode string
	// Agent and Models are what a live run uses. In the other modes they select recordings.
	Agent, AgentCommand string
	Models              []string
	// Repeat is the number of runs of each case. With 0 that is left to the case, or to Against.
	Repeat  int
	Jobs    int
	Timeout time.Duration
	// Ablate runs each case without the skill too.
	Ablate bool
	// Against, if set, is a git ref. Each case then runs with the skill as it is there too, and nothing is saved.
	Against string
	// TokenBudget, if positive, is the number of tokens after which no further run starts.
	TokenBudget int

	// Record saves the runs, and OnlyStale leaves out those whose recording is fresh.
	Record, OnlyStale bool
	// Draft, if it has a prompt, is a new case to record in place of the others.
	Draft                              Draft
	UpdateBaseline, GenerateAssertions bool
	AllowStale, Strict                 bool

	// Progress, if set, gets a line for each run of an agent.
	Progress io.Writer
}

// A session is one execution of some cases.
type session struct {
	Options
	cfg     *config.Config
	started time.Time
	shard   *result.Shard
	digests map[string]string // of files, by path
	// crlfShebangs holds, by file, whether it is a script whose line ends keep it from running.
	crlfShebangs map[string]bool
	plugins      map[string]*cases.Plugin // by folder
	catalogs     memo.Table[[]string]     // the names in each, by its folder

	// unsearched are the places that may hold cases and could not be searched.
	unsearched []discover.Problem
	// drafted is the new case, from when it has a file.
	drafted *entry
	// skipsUnrecorded makes a case without any evidence skipped, and not errored.
	skipsUnrecorded bool
	// hasExcluded is set once the search has passed over cases that the configuration excludes.
	hasExcluded bool
	// unedited names the skills that are the same in the ref of Against.
	unedited []string
	// outOfBudget reports that the runs for Against ended for lack of tokens.
	outOfBudget bool

	mu             sync.Mutex // guards the rest, and Progress
	begun, planned int
	spent          int
	halted         map[string]error // by agent and model, or under "" for all
	// warnings tell of what the user may have wanted and did not get, and notes of the rest that was left out.
	written, warnings, notes []string
}

func (s *session) wrote(path string) { s.add(&s.written, path) }

func (s *session) warn(format string, args ...any) { s.add(&s.warnings, fmt.Sprintf(format, args...)) }

func (s *session) note(format string, args ...any) { s.add(&s.notes, fmt.Sprintf(format, args...)) }

func (s *session) add(list *[]string, item string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	*list = append(*list, item)
}

func newSession(cfg *config.Config, options Options) *session {
	return &session{
		Options: options, cfg: cfg, started: time.Now(),
		digests: map[string]string{}, crlfShebangs: map[string]bool{}, plugins: map[string]*cases.Plugin{}, halted: map[string]error{},
	}
}

// Run runs the cases of the targets. Every mistake in a case is an error before any
// agent starts. An agent's failure is no error: it is in the result.
func Run(ctx context.Context, cfg *config.Config, options Options) (*result.Test, error) {
	if options.Mode == Replay && !cfg.Trust {
		return nil, errors.New("--replay runs the commands in a recording with your rights; if you trust its author, pass --trust")
	}
	if err := evalset.CheckDir(cfg.Project, options.EvalDir); err != nil {
		return nil, err
	}
	s := newSession(cfg, options)
	defer s.dropUnrecordedDraft(ctx)
	suites, err := s.findSuites(ctx)
	if err != nil {
		return nil, err
	}
	s.shard, err = s.narrow(ctx, suites)
	if err != nil {
		return nil, err
	}
	trials, err := s.plan(ctx, suites)
	if err != nil {
		return nil, err
	}
	if len(trials) == 0 && s.OnlyStale {
		s.tell("no recording is stale or missing")
	}
	s.announceUngraded(trials)
	if s.Against != "" {
		return s.runAgainst(ctx, suites, trials)
	}
	doc, err := s.finish(ctx, suites, trials)
	if err == nil {
		s.remember(ctx, suites, trials, doc)
		doc.Summarize(s.Strict)
	}
	return doc, err
}

// finish runs the trials, updates their cases and reports.
func (s *session) finish(ctx context.Context, suites []*suite, trials []*trial) (*result.Test, error) {
	twins, err := s.controls(ctx, trials)
	if err != nil {
		return nil, err
	}
	if err := s.runAll(ctx, slices.Concat(trials, twins)); err != nil {
		return nil, err
	}
	if err := s.updateAll(ctx, trials); err != nil {
		return nil, err
	}
	s.dropUnrecordedDraft(ctx)
	return s.report(ctx, suites, trials)
}
