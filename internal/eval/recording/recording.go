// Package recording stores one run of a case beside the case, and tells whether
// the skill, the prompt or the fixtures have changed since.
//
// A recording is a folder, recordings/CASE/AGENT or recordings/CASE/AGENT.MODEL,
// with recording.json, trace.json and, if it can be replayed, responses.json.
package recording

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/agent/replay"
	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/sys/project"
	"github.com/skillcheck/skillcheck/internal/text/plainjson"
	"github.com/skillcheck/skillcheck/internal/text/source"
	"github.com/skillcheck/skillcheck/sdk"
)

// version is that of recording.json. See [Recording.IsSparse] for what version 1 lacks.
const version = 2

// The files of a recording.
const (
	headFile      = "recording.json"
	traceFile     = "trace.json"
	responsesFile = "responses.json"
)

// newest holds the latest version of each file that can be read.
var newest = map[string]int{headFile: version, traceFile: 1}

// CommandAgent stands for an --agent-command, which is not stored, since it may hold a key.
const CommandAgent = "command"

// A Recording is what is kept of a run.
type Recording struct {
	// Version is that of the format in which it was made.
	Version int `json:"version"`
	// Agent is the host that ran, or [CommandAgent].
	Agent string `json:"agent"`
	// Model is the model that was asked for, or "" for the agent's default.
	Model string `json:"model,omitempty"`
	// Imported reports that it was made from a conversation, and so has no files.
	Imported bool `json:"imported,omitempty"`
	// Baseline is kept here for a case whose own file is another tool's.
	Baseline *Baseline `json:"baseline,omitempty"`
	// Inputs identifies what the agent was given.
	Inputs Fingerprint `json:"inputs"`
	// Setup is a digest of what the case's setup made, or "" if that is not known.
	Setup string `json:"setup,omitempty"`
	// Files are the changes that it made to its workspace.
	Files Files `json:"files"`
	// Verdicts are what models have said of the run.
	Verdicts Verdicts `json:"verdicts,omitzero"`
	// Outcomes holds the status that each assertion had on the whole run, before anything
	// was redacted or left out. A key is a type and a digest of what the assertion asks for.
	Outcomes map[string]string `json:"outcomes,omitempty"`
	// PassRate is the share of the repeats that pass if this run does, unless all do.
	PassRate float64 `json:"passRate,omitempty"`

	// Dir is its folder, relative to the working directory.
	Dir string `json:"-"`

	// head is recording.json as it was read or written, or "" if there is none.
	head string
}

// A Baseline is what a case cost with one model.
type Baseline struct {
	// Model is the model that it was taken with, or "" if it holds for any.
	Model string `expr:"model" json:"model,omitempty"`
	result.Metrics
	// Questions holds the ids of the questions to the user.
	Questions []string `expr:"questions" json:"questions,omitempty"`
}

// FolderName is that of the folder, beside some cases, which holds their recordings.
const FolderName = "recordings"

// Folder returns the folder of a case's recordings, given that of the cases.
func Folder(casesDir, name string) string { return path.Join(casesDir, FolderName, Slug(name)) }

// New returns an empty recording in a case's folder, which holds some already.
// It has the place of the one with the same agent and model, and of no other.
func New(folder, agent, model string, existing []*Recording) *Recording {
	r := &Recording{Version: version, Agent: agent, Model: model, Dir: path.Join(folder, Slug(agent))}
	if model == "" {
		return r
	}
	r.Dir += "." + Slug(model)
	isOwn := Slug(model) == model
	if i := slices.IndexFunc(existing, func(other *Recording) bool { return other.Dir == r.Dir }); i >= 0 {
		isOwn = existing[i].Model == model
	}
	distinct := r.Dir + "+" + shortDigest(model)
	if !isOwn || slices.ContainsFunc(existing, func(other *Recording) bool { return other.Dir == distinct }) {
		r.Dir = distinct
	}
	return r
}

// List reads the recordings in a case's folder, without their traces and responses.
func List(p *project.Project, folder string) ([]*Recording, error) {
	entries, err := p.ReadDir(folder)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	var all []*Recording
	for _, entry := range entries {
		if !entry.IsDir() {
			continue
		}
		r := &Recording{Dir: path.Join(folder, entry.Name())}
		r.head, err = r.read(p, headFile, r)
		if errors.Is(err, fs.ErrNotExist) {
			if !p.IsFile(path.Join(r.Dir, traceFile)) {
				continue // The folder holds no recording.
			}
			r.Agent, r.Model, _ = strings.Cut(entry.Name(), ".")
		} else if err != nil {
			return nil, err
		}
		r.Files.sort()
		all = append(all, r)
	}
	return all, nil
}

// Trace reads the recording's trace.
func (r *Recording) Trace(p *project.Project) (*sdk.Trace, error) {
	trace := &sdk.Trace{}
	_, err := r.read(p, traceFile, trace)
	if r.IsSparse() && len(trace.Gaps) == 0 {
		trace.Gaps = inferredGaps(trace)
	}
	return trace, err
}

// CheckHead returns an error if the recording has lost its recording.json, and with it all that it was made from.
func (r *Recording) CheckHead() error {
	if r.head == "" {
		return fmt.Errorf("%s lacks its %s; restore it, or record the case again", r.Dir, headFile)
	}
	return nil
}

// Responses reads what the model answered.
func (r *Recording) Responses(p *project.Project) (*replay.Recording, error) {
	file, err := p.ReadFile(path.Join(r.Dir, responsesFile))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s holds no model responses to replay; only a recording made with --agent has them", r.Dir)
	} else if err != nil {
		return nil, err
	}
	responses, err := replay.Parse([]byte(file.Text))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file.Path, err)
	}
	return responses, nil
}

// read decodes one of the recording's files, and returns it as it is saved.
func (r *Recording) read(p *project.Project, name string, target any) (raw string, err error) {
	file, err := p.ReadFile(path.Join(r.Dir, name))
	if err != nil {
		return "", err
	}
	var head struct{ Version int }
	err = plainjson.Decode(file.Text, &head)
	if err == nil {
		if err := source.CheckVersion(file, head.Version, newest[name]); err != nil {
			return "", err
		}
		err = plainjson.Decode(file.Text, target)
	}
	if err == nil {
		return file.Raw, nil
	}
	offset := 0
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		offset = int(syntax.Offset)
	} else if mismatch, ok := errors.AsType[plainjson.Mismatch](err); ok {
		offset = int(mismatch.Offset)
	}
	offset = min(max(offset-1, 0), len(file.Text))
	at := file.Span(offset, offset)
	return "", source.Errorf(at, "the recording is damaged (%v); restore it, or delete %s and record again", err, r.Dir)
}
