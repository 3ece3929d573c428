package cases

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/skillcheck/skillcheck/internal/text/datafile"
)

// scenario reads a YAML case. The format is skillcheck's own, so an unknown key is a mistake.
func (r *reader) scenario(n *datafile.Node) *Case {
	r.Version(n, version)
	r.Check(n.Only(append([]string{
		"version", "name", "description", "split", "skills", "timeout", "passRate", "minScore",
		"input", "questions", "baseline", "asserts", "world",
	}, worldKeys...)...))
	c := &Case{Span: n.Span, Format: FormatScenario, Description: r.text(n.Optional("description"))}
	if name := n.Optional("name"); name.Exists() {
		c.Span, c.Name = name.Span, r.text(name)
	}
	c.Name = cmp.Or(strings.TrimSpace(c.Name), strings.TrimSuffix(path.Base(n.Path), path.Ext(n.Path)))
	r.split(c, n.Optional("split"))
	if n.Get("split").Exists() {
		_, err := n.Get("split").OneOf(Train, HeldOut)
		r.Check(err)
	}
	for _, item := range r.list(n.Optional("skills")) {
		c.Skills = append(c.Skills, Reference{item.Span, r.filled(item, "a skill's name")})
	}
	c.Timeout = r.timeout(n.Optional("timeout"))
	c.PassRate = r.share(n.Optional("passRate"))
	c.MinScore = r.share(n.Optional("minScore"))
	c.setWorld(r.world(n))
	for _, item := range r.list(n.Optional("world")) {
		c.Worlds = append(c.Worlds, Reference{item.Span, r.filled(item, "a world's path")})
	}

	input := n.Get("input")
	r.Check(input.Only("user", "followUps", "files"))
	c.Prompt = r.filled(input.Get("user"), "the prompt")
	r.Check(input.Get("user").CheckAsTyped())
	for _, item := range r.list(input.Optional("followUps")) {
		r.Check(item.CheckAsTyped())
		c.FollowUps = append(c.FollowUps, r.filled(item, "a follow-up"))
	}
	for _, item := range r.list(input.Optional("files")) {
		c.Fixtures = append(c.Fixtures, r.fixture(c, item, path.Dir(n.Path)))
	}
	for _, item := range read(r, n.Optional("questions").Items) {
		r.question(c, item)
	}
	for _, item := range r.list(n.Optional("baseline")) {
		r.baseline(c, item)
	}
	for _, item := range read(r, n.Optional("asserts").Items) {
		r.assertion(c, item)
	}
	return c
}

func (r *reader) timeout(n *datafile.Node) time.Duration {
	if !n.Exists() {
		return 0
	}
	timeout, err := time.ParseDuration(r.text(n))
	if err != nil || timeout <= 0 {
		r.Check(n.Errorf("want a time with its unit, such as 90s or 5m"))
	}
	return timeout
}

func (r *reader) question(c *Case, n *datafile.Node) {
	r.Check(n.Only("id", "pattern", "answer"))
	q := Question{
		Span: n.Span, ID: r.filled(n.Get("id"), "the id"), Pattern: r.filled(n.Get("pattern"), "the pattern"),
		Answer: r.text(n.Optional("answer")),
	}
	r.pattern(n.Get("pattern"), "i")
	if slices.ContainsFunc(c.Questions, func(other Question) bool { return other.ID == q.ID }) {
		r.Check(n.Get("id").Errorf("another question has the id %q", q.ID))
	}
	c.Questions = append(c.Questions, q)
}

func (r *reader) baseline(c *Case, n *datafile.Node) {
	r.Check(n.Only("model", "tokens", "rounds", "askUserCount", "questions"))
	b := Baseline{Span: n.Span}
	b.Model = r.text(n.Optional("model"))
	b.Questions = read(r, n.Optional("questions").Texts)
	b.Tokens = r.figure(n.Optional("tokens"))
	b.Rounds = r.figure(n.Optional("rounds"))
	b.AskUserCount = r.figure(n.Optional("askUserCount"))
	if b.AskUserCount == nil && n.Get("questions").Exists() {
		b.AskUserCount = new(len(b.Questions))
	}
	if slices.ContainsFunc(c.Baselines, func(other Baseline) bool { return other.Model == b.Model }) {
		r.Check(n.Errorf("the model %q has a baseline already; keep one of them", b.Model))
	}
	c.Baselines = append(c.Baselines, b)
}

func (r *reader) figure(n *datafile.Node) *int {
	if !n.Exists() {
		return nil
	}
	value := read(r, n.Int)
	if value < 0 {
		r.Check(n.Errorf("%s cannot be negative", n.Key))
	}
	return &value
}

// assertion reads {type: …, argument: …}, or the bare name of a type that needs no argument.
func (r *reader) assertion(c *Case, n *datafile.Node) {
	if n.Kind == datafile.String {
		c.add(Assertion{Span: n.Span, Type: r.text(n)})
		return
	}
	fields := read(r, n.Fields)
	a := Assertion{Span: n.Get("type").Span, Type: r.filled(n.Get("type"), "the type"), ID: r.text(n.Optional("id"))}
	for _, field := range fields {
		if field.Key != "type" && field.Key != "id" {
			r.Check(field.CheckAsTyped())
			a.Arguments = append(a.Arguments, argument(field.Key, field))
		}
	}
	r.noJoinedCommands(n.Get("run"))
	c.add(a)
}
