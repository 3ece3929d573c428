package transcript

import (
	"fmt"
	"hash/maphash"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/skillcheck/skillcheck/sdk"
)

// A Builder collects the events and costs of one run. It copies the text that
// it keeps, so that no record stays in memory for the sake of one field.
type Builder struct {
	// Subagent says that what comes next belongs to a sub-agent.
	Subagent bool
	// SubagentsCounted says that the main transcript holds its sub-agents' costs.
	SubagentsCounted bool
	// Totals, if set, replaces the figures of [Builder.Count].
	Totals *sdk.Metrics

	format     Format
	stored     *sdk.Trace // the input was a trace already
	invalid    error      // why that trace cannot be used
	inChild    bool       // a sub-agent's own file is being read
	mainEvents int        // how many events came before the first such file
	spawned    []string
	awaited    []string // the ids of records that others follow, and that had not been read by then
	warnings   []string
	gaps       []sdk.Gap
	turn       turn
	kinds      map[string]bool // the types of the records so far

	version, model, subagentModel string
	failure                       *sdk.Event // the error that no response has followed yet

	events []*sdk.Event
	calls  map[uint64]*sdk.Event
	// unanswered holds the calls that have had no result.
	unanswered map[*sdk.Event]bool
	skills     []string
	keeper

	seed      maphash.Seed // ids are held as hashes
	seen      map[uint64]struct{}
	responses map[uint64]int // tokens by id
	cost      Cost

	now, first, last int // Unix milliseconds
}

func newBuilder() *Builder {
	return &Builder{
		seed:       maphash.MakeSeed(),
		calls:      map[uint64]*sdk.Event{},
		unanswered: map[*sdk.Event]bool{},
		seen:       map[uint64]struct{}{},
		responses:  map[uint64]int{},
		kinds:      map[string]bool{},
	}
}

// At sets the time of what comes next, from RFC 3339 text or Unix milliseconds.
func (b *Builder) At(stamp Record) {
	now := int(stamp.Num)
	if stamp.Type == gjson.String {
		now = unixMilli(stamp.Str)
	}
	if now <= 0 {
		return
	}
	if b.first == 0 || now < b.first {
		b.first = now
	}
	b.now, b.last = now, max(b.last, now)
}

// Repeated reports whether it has been called with this id before. The empty id never repeats.
func (b *Builder) Repeated(id string) bool {
	key := b.hash(id)
	_, repeated := b.seen[key]
	b.seen[key] = struct{}{}
	return repeated && id != ""
}

// Follows notes that a record of the main conversation names the one before it. If that
// is never given to [Builder.Repeated], the session lacks a part.
func (b *Builder) Follows(id string) {
	if _, isKnown := b.seen[b.hash(id)]; !isKnown && id != "" && !b.inChild {
		b.awaited = append(b.awaited, strings.Clone(id))
	}
}

// IsAtStart reports whether no event has been added.
func (b *Builder) IsAtStart() bool { return len(b.events) == 0 }

// SetVersion notes the version of the CLI. The last one named counts.
func (b *Builder) SetVersion(version string) { setText(&b.version, version) }

// SetModel notes the model in use. The last one named counts.
func (b *Builder) SetModel(model string) {
	if b.inSubagent() {
		setText(&b.subagentModel, model)
	} else {
		setText(&b.model, model)
	}
}

// Prompt adds what the user said.
func (b *Builder) Prompt(text string) { b.addText(sdk.EventUser, text) }

// NoteAttachments warns if the content of a prompt has a part that is no text, such as a pasted image.
func (b *Builder) NoteAttachments(content Record) {
	const warning = "a prompt has an image or a document attached, and only its text is read"
	isAttached := func(part Record) bool {
		return slices.Contains([]string{"image", "document", "input_image"}, part.Get("type").Str) || Has(part, "inlineData")
	}
	if content.IsArray() && slices.ContainsFunc(content.Array(), isAttached) && !slices.Contains(b.warnings, warning) {
		b.warn(warning)
	}
}

// Say adds what the agent said to the user.
func (b *Builder) Say(text string) { b.addText(sdk.EventAssistant, text) }

// Load notes that a skill's instructions reached the model.
func (b *Builder) Load(skill string) {
	if skill != "" && !slices.Contains(b.skills, skill) {
		b.skills = append(b.skills, strings.Clone(skill))
	}
}

// Spawn notes an id by which [Format.Subagents] finds sub-agents' files. One
// that could lead to another folder or act as a pattern is ignored.
func (b *Builder) Spawn(id string) {
	if id != "" && !strings.ContainsAny(id, `/\.:*?[`) && !slices.Contains(b.spawned, id) {
		b.spawned = append(b.spawned, strings.Clone(id))
	}
}

// Fail notes an error, which ends the run unless a response follows it. Of
// several in a row, such as the retries of one request, the last is kept.
func (b *Builder) Fail(message string) {
	if strings.TrimSpace(message) == "" {
		message = "the agent reported an error and gave no reason"
	}
	b.EndTurn()
	if b.failure != nil && b.failure == b.events[len(b.events)-1] && !b.inSubagent() {
		b.failure.Text = b.keep(message, maxResult)
		return
	}
	event := b.add(sdk.Event{Type: sdk.EventError, Text: b.keep(message, maxResult)})
	if !event.Subagent {
		b.failure = event
	}
}

// Recover notes that the run went on after an error.
func (b *Builder) Recover() {
	if !b.inSubagent() {
		b.failure = nil
	}
}

func (b *Builder) addText(kind, text string) {
	if strings.TrimSpace(text) != "" {
		b.add(sdk.Event{Type: kind, Text: b.keepMessage(text, kind == sdk.EventAssistant && !b.inSubagent())})
		b.setUnderWay(kind == sdk.EventUser)
	}
}

func (b *Builder) add(event sdk.Event) *sdk.Event {
	event.Subagent = b.inSubagent()
	if b.now != 0 {
		event.Time = new(b.now)
	}
	b.events = append(b.events, &event)
	return &event
}

func (b *Builder) inSubagent() bool { return b.Subagent || b.inChild }

func (b *Builder) hash(id string) uint64 { return maphash.String(b.seed, id) }

func (b *Builder) warn(format string, args ...any) {
	b.warnings = append(b.warnings, fmt.Sprintf(format, args...))
}

func setText(field *string, text string) {
	if text != "" && text != *field {
		*field = strings.Clone(text)
	}
}
