package sdk

// A Trace is one run of an agent, in the same form whichever agent it was.
type Trace struct {
	// Agent is the CLI that ran, by its name for --agent, or "" for any other.
	Agent string `expr:"agent" json:"agent"`
	// AgentVersion is that CLI's version, if the transcript holds it.
	AgentVersion string `expr:"agentVersion" json:"agentVersion,omitempty"`
	// Model is the model of the main conversation, if the transcript holds it.
	Model string `expr:"model" json:"model"`
	// Skills names the skills that really loaded, each once, in the order of loading.
	Skills []string `expr:"skills" json:"skills"`
	// Output is the agent's last answer.
	Output string `expr:"output" json:"output"`
	// Error is what ended the run, or nil if it ended normally.
	Error *string `expr:"error" json:"error"`
	// Events is what happened, in order.
	Events []Event `expr:"events" json:"events"`
	// Metrics is what the run cost.
	Metrics Metrics `expr:"metrics" json:"metrics"`
	// Gaps says what the transcript did not show of the run. Most traces have none.
	Gaps []Gap `expr:"gaps" json:"gaps,omitempty"`
	// StandIns names the programs that had a stand-in, whose calls are therefore all known.
	StandIns []string `expr:"standIns" json:"standIns,omitempty"`
	// Commands are those calls, in order, whether the agent made them or a script that it ran.
	Commands []CommandCall `expr:"commands" json:"commands,omitempty"`
}

// A CommandCall is one call of a program that had a stand-in.
type CommandCall struct {
	// Command is the program's name.
	Command string `expr:"command" json:"command"`
	// Args holds its arguments, joined by spaces.
	Args string `expr:"args" json:"args"`
	// Answered is whether the stand-in had an answer to them. If not, the call failed.
	Answered bool `expr:"answered" json:"answered"`
}

// A Gap is a part of a run that its [Trace] may lack, wholly or in part.
type Gap struct {
	// Part is steps (the events and the skills), answer (the output and the error) or cost, or one of these
	// parts of the steps: skills, failures (whether a call failed) or refusals (the calls that the host refused).
	// It is encoding if the texts were not UTF-8, so that what lies beyond ASCII is a guess.
	Part string `expr:"part" json:"part"`
	// Cause says why, such as that a line of the transcript is damaged.
	Cause string `expr:"cause" json:"cause"`
}

// The values of [Gap.Part].
const (
	PartSteps  = "steps"
	PartAnswer = "answer"
	PartCost   = "cost"

	PartSkills   = "skills"
	PartFailures = "failures"
	PartRefusals = "refusals"

	PartEncoding = "encoding"
)

// Metrics is the cost of a run. A figure that the transcript does not hold is nil.
type Metrics struct {
	// Tokens is uncached input, cache reads, cache writes and output, sub-agents included.
	Tokens *int `expr:"tokens" json:"tokens"`
	// Rounds is the number of successful model responses.
	Rounds *int `expr:"rounds" json:"rounds"`
	// Duration is the time that the run took, in milliseconds.
	Duration *int `expr:"duration" json:"duration"`
}

// An Event is one step of a [Trace].
type Event struct {
	// Type is user (a prompt), assistant (text for the user), tool_call or error.
	Type string `expr:"type" json:"type"`
	// Text is the prompt, the assistant's text or the error.
	Text string `expr:"text" json:"text,omitempty"`
	// Tool is a call's kind: read, write, edit, shell, search, web, skill, ask_user, agent or other.
	Tool string `expr:"tool" json:"tool,omitempty"`
	// Name is the host's own name for the tool.
	Name string `expr:"name" json:"name,omitempty"`
	// Input holds the call's arguments, under the host's own keys.
	Input map[string]any `expr:"input" json:"input,omitzero"`
	// Target is the call's main argument on any host: the path, command, pattern, URL or skill.
	Target string `expr:"target" json:"target,omitempty"`
	// Questions holds the text of each question of an ask_user call.
	Questions []string `expr:"questions" json:"questions,omitempty"`
	// Result is what the tool returned. A long one keeps its start and its end.
	Result string `expr:"result" json:"result,omitempty"`
	// Cut is what was taken from the middle of a long result, so that its secrets are known where else
	// they stand. It is never stored, and no rule or provider gets it.
	Cut string `json:"-"`
	// Failed reports that the call was denied, unavailable or ended in an error.
	Failed bool `expr:"failed" json:"failed"`
	// Subagent reports that the step belongs to a sub-agent and not to the main conversation.
	Subagent bool `expr:"subagent" json:"subagent,omitempty"`
	// Time is the milliseconds since the run began, or nil if the transcript has no clock.
	Time *int `expr:"time" json:"time,omitempty"`
}

// The values of [Event.Type].
const (
	EventUser      = "user"
	EventAssistant = "assistant"
	EventToolCall  = "tool_call"
	EventError     = "error"
)

// The values of [Event.Tool].
const (
	ToolRead    = "read"
	ToolWrite   = "write"
	ToolEdit    = "edit"
	ToolShell   = "shell"
	ToolSearch  = "search"
	ToolWeb     = "web"
	ToolSkill   = "skill"
	ToolAskUser = "ask_user"
	ToolAgent   = "agent"
	ToolOther   = "other"
)
