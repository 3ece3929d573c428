package launch

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/agent"
	"github.com/skillcheck/skillcheck/internal/agent/cli"
	"github.com/skillcheck/skillcheck/internal/replay"
	"github.com/skillcheck/skillcheck/internal/wire"
	"github.com/skillcheck/skillcheck/sdk"
)

// A session is a conversation with a host's CLI, which is started again for each turn.
type session struct {
	job    *Job
	driver *cli.Driver
	run    *cli.Run
	args   []string

	id string
	// stream is what all turns have printed.
	stream []byte
	// files are the saved session, if the trace was read from it.
	files  []string
	latest *sdk.Trace
}

func runHost(ctx context.Context, job *Job, space *workspace) (*Outcome, error) {
	driver, err := driverOf(job.Agent)
	if err != nil {
		return nil, err
	}
	program, err := exec.LookPath(job.Agent)
	if err != nil {
		return nil, &Error{job.Agent, Missing, fmt.Sprintf("it is not on PATH; run `npm install -g %s`", driver.Package)}
	}
	if err := space.install(job, driver.Skills); err != nil {
		return nil, err
	}
	s := &session{job: job, driver: driver, run: &cli.Run{Program: program, Workspace: space.dir, Scratch: space.root,
		Model: job.Model, Plain: job.plain, Env: space.environment(job)}}
	place := replay.Place{Workspace: space.dir, Temp: space.temp, Home: s.run.Env.Home(), Redact: job.Redact}

	var player *replay.Player
	if job.Replay != nil {
		player = replay.NewPlayer(job.Replay, place)
		server, err := wire.Serve(player.Respond)
		if err != nil {
			return nil, err
		}
		defer server.Close()
		s.run.Endpoint = server.URL
		direct := strings.TrimPrefix(cmp.Or(s.run.Env["no_proxy"], s.run.Env["NO_PROXY"])+",127.0.0.1", ",")
		s.run.Env.Set(cli.Env{"no_proxy": direct, "NO_PROXY": direct})
	}
	if s.args, err = driver.Prepare(s.run); err != nil {
		return nil, fmt.Errorf("preparing the settings of %s: %w", job.Agent, err)
	}
	outcome, err := converse(ctx, job, space, s)
	if err != nil {
		return nil, err
	}
	if player != nil && !outcome.Stopped {
		outcome.Departures = player.Departures(outcome.Trace)
	}
	if !job.Record {
		return outcome, nil
	}
	if outcome.Responses, err = s.recording(place); err != nil {
		return nil, err
	}
	return outcome, markSeen(outcome.Inputs, outcome.Trace, s.files)
}

func (s *session) trace() *sdk.Trace { return s.latest }

func (s *session) turn(ctx context.Context, prompt string) (bool, error) {
	args := s.args
	if s.latest != nil {
		if s.id == "" {
			return false, &Error{s.job.Agent, Failed, "it printed no session id, so the conversation cannot go on"}
		}
		args = slices.Concat(args, []string{s.driver.Resume, s.id})
	}
	cmd := exec.Command(s.run.Program, args...)
	cmd.Dir, cmd.Env = s.run.Workspace, s.run.Env.List()
	end, err := execute(ctx, s.job, cmd, prompt, s.watch)
	if err != nil {
		return false, err
	}
	s.stream = append(s.stream, end.stdout...)
	s.id = cmp.Or(sessionID(end.stdout, s.driver.SessionKey), s.id)
	if end.stopped {
		// The session file of a killed CLI may lack the very step that ended the run.
		if s.readSession(ctx); s.latest == nil || !s.job.Stop(s.latest) {
			s.latest, s.files = parse(s.stream), nil
		}
		return true, nil
	}

	streamed := parse(end.stdout)
	if streamed == nil || end.failure != nil && !responded(streamed) {
		return false, s.unavailable(end.complaint(streamed))
	}
	if s.readSession(ctx); ctx.Err() != nil {
		return false, context.Cause(ctx)
	} else if s.latest == nil {
		s.latest = parse(s.stream)
	}
	// Some sessions do not keep the error that ended them.
	if streamed.Error != nil || end.failure != nil {
		complaint := end.complaint(streamed)
		fail(s.latest, complaint)
		if _, down := outage(complaint); down {
			s.latest.Error = &complaint // Gemini CLI's session says only that a request failed.
		}
	}
	if message := s.latest.Error; message != nil {
		if _, down := outage(*message); down || !responded(s.latest) {
			return false, s.unavailable(*message)
		}
	}
	return false, nil
}

// watch looks at what the current turn has printed.
func (s *session) watch(lines []byte) error {
	last := lines[bytes.LastIndexByte(lines[:len(lines)-1], '\n')+1:]
	if s.driver.Throttled != nil && s.driver.Throttled(last) {
		return &Error{s.job.Agent, RateLimited, "it began to wait a minute or more between attempts" + rateAdvice}
	}
	return s.job.checkStop(slices.Concat(s.stream, lines))
}

// readSession reads the trace from the saved session, which shows more than the stream. It leaves
// no trace if the session is missing or unreadable.
func (s *session) readSession(ctx context.Context) {
	s.latest, s.files = nil, nil
	if s.id == "" {
		return
	}
	if files, err := s.driver.Sessions(ctx, s.run, s.id); err == nil && len(files) > 0 {
		if trace, _, err := agent.ReadTrace(files[0]); err == nil && responded(trace) {
			s.latest, s.files = trace, files
		}
	}
}

const rateAdvice = "; try again later, or with fewer jobs"

func (s *session) unavailable(message string) error {
	reason, _ := outage(message)
	switch reason {
	case LoggedOut:
		message += "; " + s.driver.Login
	case RateLimited:
		message += rateAdvice
	}
	return &Error{s.job.Agent, reason, message}
}

func (s *session) recording(at replay.Place) (*replay.Recording, error) {
	var conversations []wire.Conversation
	for _, name := range s.files {
		file, err := os.Open(name)
		if err != nil {
			return nil, err
		}
		conversation, err := s.driver.Conversation(file)
		file.Close()
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		conversations = append(conversations, conversation)
	}
	recording := replay.New(s.latest, conversations, at)
	if recording.Check() != nil {
		return nil, &Error{s.job.Agent, Failed, "it saved no session that holds the model's responses; upgrade it, and let it save its sessions"}
	}
	return recording, nil
}

// sessionID returns the first value of key in a stream that can safely be part of a path.
func sessionID(stream []byte, key string) string {
	for line := range bytes.Lines(stream) {
		var record map[string]any
		_ = json.Unmarshal(line, &record) // CLIs print warnings between their records.
		if id, _ := record[key].(string); id != "" && !strings.ContainsAny(id, `./\*?[`) {
			return id
		}
	}
	return ""
}
