// Package cases reads a skill's test cases into one model, whichever file format
// they are written in, and holds the facts that assertions are evaluated on.
package cases

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/skillcheck/skillcheck/internal/agent/world"
	"github.com/skillcheck/skillcheck/internal/eval/recording"
	"github.com/skillcheck/skillcheck/internal/rules/engine"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// The values of [Case.Format].
const (
	FormatScenario  = "scenario"  // a YAML file in __tests__
	FormatArtifacts = "artifacts" // cases.json
	FormatEvals     = "evals"     // evals.json
	FormatPlugin    = "plugin"    // a folder for claude plugin eval
)

// The valid values of [Case.Split].
const (
	Train   = "train"
	HeldOut = "held-out"
)

// A Case is a prompt, its fixtures and its assertions.
type Case struct {
	source.Span
	// Name is its name, or else its id.
	Name string `expr:"name"`
	// Format is the kind of file that holds it: "scenario" (YAML), "artifacts" (cases.json), "evals" (evals.json)
	// or "plugin" (a folder for claude plugin eval).
	Format string `expr:"format"`
	// Description says what the case is for, or what the answer should be.
	Description string `expr:"description"`
	// Prompt is the first thing that the user says. In cases.json it may be "".
	Prompt string `expr:"prompt"`
	// FollowUps are the prompts of later turns.
	FollowUps []string `expr:"followUps"`
	// Fixtures are copied into the workspace.
	Fixtures []Fixture `expr:"fixtures"`
	// Split is "train" or "held-out", or whatever else a JSON file has in their place.
	Split string `expr:"split"`
	// SplitAt is where the split is written, or else where the case is.
	SplitAt source.Span `expr:"splitAt"`
	// Questions are those that the agent is known to ask.
	Questions []Question `expr:"questions"`
	// Baselines are what the case used to cost, at most one for each model.
	Baselines []Baseline `expr:"baselines"`
	// Assertions are what must hold after a run.
	Assertions []Assertion `expr:"assertions"`
	// Artifacts is, for cases.json, the folder of output to check without an agent,
	// relative to the working directory.
	Artifacts string `expr:"artifacts"`
	// Plugins holds, for a plugin's case, the names of the plugins whose skills it installs.
	Plugins []string `expr:"plugins"`
	// Transcripts are the saved runs that a plugin's graders compare a run with.
	Transcripts []Transcript `expr:"transcripts"`
	// StandIns names the programs that have a stand-in.
	StandIns []string `expr:"standIns"`
	// Servers are those that it has under mcp.
	Servers []Server `expr:"servers"`

	// World is what surrounds its agent. Worlds names the shared ones that [Case.Share] adds to it.
	World  world.World
	Worlds []Reference
	// Folder is, for a plugin's case, the folder that holds it alone, relative to the working directory.
	Folder string
	// PluginDirs holds the absolute paths of the folders of Plugins.
	PluginDirs []string
	// NeedsPlugin says why a plugin's case runs only where Claude Code has the whole plugin, or is "".
	NeedsPlugin string
	// Scaffold is the script that the setup of a plugin's case runs, by its path from Folder, or "".
	Scaffold string
	// DependsOn holds the absolute paths of the files and folders that decide which skills it installs, and of its shared worlds.
	DependsOn []string
	// Model is the model that it was written for, or "".
	Model string
	// Skills, unless nil, names the skills to install beside the one that owns the case.
	Skills []Reference
	// Timeout is zero unless the case sets one.
	Timeout time.Duration
	// PassRate is the share of its runs that must pass, above 0 and at most 1.
	PassRate float64 `expr:"passRate"`
	// MinScore is the share of its assertions, by weight, that a run must meet to pass.
	MinScore float64 `expr:"minScore"`
	// Repeat is the number of live runs that it asks for, or 0.
	Repeat int
	// Notes are the keys of an evals.json that may be meant as checks, and are not read.
	Notes []string `expr:"notes"`
	// Unsupported says why it cannot be run as it is written, or is "".
	Unsupported string

	// ids counts how often each assertion's id was asked for.
	ids map[string]int
}

// A Reference is a skill's name, or a path from the case's file.
type Reference struct {
	source.Span
	// Text is the name or the path as it is written.
	Text string
}

// A Transcript is a saved run of an agent. The runner fills its text and digest.
type Transcript struct {
	source.Span
	// Name is what the case calls its file.
	Name string `expr:"name"`
	// Text is the run as a judge is shown it: JSON, with secrets redacted.
	Text string `expr:"text"`
	// Digest identifies that run.
	Digest string `expr:"digest"`

	// Source is where its file is, relative to the working directory. It may not exist.
	Source string
}

// A Fixture is a file or a folder that the agent finds in its workspace.
type Fixture struct {
	source.Span
	// Source is where it is, relative to the working directory. It may not exist.
	Source string `expr:"source"`
	// Target is where it goes, relative to the workspace.
	Target string `expr:"target"`
	// Text is the start of the text in its files while assertions are being proposed, and else "".
	Text string `expr:"text"`
}

// A Question is one that the agent may put to the user.
type Question struct {
	source.Span
	// ID is what assertions call it.
	ID string `expr:"id"`
	// Pattern is a JavaScript pattern that finds it, in any letter case.
	Pattern string `expr:"pattern"`
	// Answer is the scripted reply, or "" for none.
	Answer string `expr:"answer"`
}

// A Baseline is what a case cost with one model, and where that is written. A figure that it lacks is nil.
type Baseline struct {
	source.Span
	recording.Baseline
}

// An Assertion is an assertion as a case has it, not yet checked against its type.
type Assertion struct {
	source.Span
	// ID tells it from the case's others. It survives moved lines and changed limits.
	ID string `expr:"id"`
	// Type is the name of an assertion type.
	Type string `expr:"type"`

	// Weight is how much it counts towards a run's score, beside the others. It is positive,
	// or 0 for a check that only tells whether the run can be judged.
	Weight float64 `expr:"weight"`

	// NeedsSkill reports that it is left out of a run without the skills, where it would be unfair.
	NeedsSkill bool
	// Arguments are its other keys, in the order of the file. See [Weigh] for one called weight.
	Arguments []engine.Argument
}

// Argument returns the value of an argument, or nil.
func (a Assertion) Argument(name string) any {
	if i := slices.IndexFunc(a.Arguments, func(arg engine.Argument) bool { return arg.Name == name }); i >= 0 {
		return a.Arguments[i].Value
	}
	return nil
}

// topicArguments are the arguments that say what an assertion is about, whatever its type. Histories
// store the ids that are made from them, so they belong to that format and no pack may change them.
var topicArguments = []string{"file", "tool", "questionId", "skill", "expect", "criteria"}

// topic returns the assertion's type and what it is about, without its limits.
func (a Assertion) topic() string {
	for _, name := range topicArguments {
		if text, ok := a.Argument(name).(string); ok {
			return a.Type + ":" + source.Shorten(text, 60)
		}
	}
	return a.Type
}

// IsLike reports that two assertions are of one type and about the same thing.
func (a Assertion) IsLike(other Assertion) bool { return a.topic() == other.topic() }

// Baseline returns the baseline for the first of the models that has one, else the
// one that names no model, else nil.
func (c *Case) Baseline(models ...string) *Baseline {
	named := slices.DeleteFunc(slices.Clone(models), func(m string) bool { return m == "" })
	for _, model := range append(named, "") {
		if i := slices.IndexFunc(c.Baselines, func(b Baseline) bool { return b.Model == model }); i >= 0 {
			return &c.Baselines[i]
		}
	}
	return nil
}

// says reports whether any of its prompts holds a text.
func (c *Case) says(text string) bool {
	prompts := append([]string{c.Prompt}, c.FollowUps...)
	return slices.ContainsFunc(prompts, func(prompt string) bool { return strings.Contains(prompt, text) })
}

// add appends an assertion. Without an id, it is named after its topic.
func (c *Case) add(a Assertion) {
	if c.ids == nil {
		c.ids = map[string]int{}
	}
	a.Weight = cmp.Or(a.Weight, 1)
	wanted := cmp.Or(a.ID, a.topic())
	a.ID = wanted
	for c.ids[a.ID] > 0 {
		c.ids[wanted]++
		a.ID = fmt.Sprintf("%s#%d", wanted, c.ids[wanted])
	}
	c.ids[a.ID] = 1
	c.Assertions = append(c.Assertions, a)
}
