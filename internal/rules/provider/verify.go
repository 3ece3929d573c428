package provider

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"

	"golang.org/x/sync/errgroup"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	"github.com/skillcheck/skillcheck/internal/protocol"
	"github.com/skillcheck/skillcheck/sdk"
)

// A Check is one thing that [Verify] tried.
type Check struct {
	// Name says what the provider should do, such as "refuses an unknown function".
	Name string
	// Failure is nil if the provider did as the protocol says.
	Failure error
	// Note says what the check could not see.
	Note string
}

// Verify starts a provider and holds it to the protocol. It calls each function once, with
// sample arguments. The error is for a provider that does not start.
func Verify(ctx context.Context, spec Spec) ([]Check, error) {
	p, err := Start(ctx, spec)
	if err != nil {
		return nil, err
	}
	defer p.Close()
	skill, err := sampleSkill()
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(skill.Dir)

	large := []byte(`"` + strings.Repeat("x", 8<<20) + `"`)
	checks := []Check{
		{Name: "starts, describes itself and accepts its settings"},
		{Name: "documents each function", Failure: p.checkDocs()},
		{Name: "answers several requests at once, alike", Failure: p.checkConcurrency(ctx)},
		{Name: "refuses a request without the token", Failure: p.checkToken(ctx)},
		{Name: "refuses an unknown function", Failure: p.checkRefusal(ctx, "no such function")},
		{Name: "reads a request of 8 MB", Failure: p.checkRefusal(ctx, "no such function", large)},
	}
	for _, f := range p.functions {
		if p.lost.Load() != nil {
			untried := errors.New("not tried, since the provider has ended")
			checks = append(checks, Check{Name: f.Name + " answers with its type", Failure: untried})
			continue
		}
		checks = append(checks, p.checkCall(ctx, f, skill))
	}
	return checks, context.Cause(ctx)
}

func (p *Provider) checkDocs() error {
	if len(p.functions) == 0 {
		return errors.New("it has no functions")
	}
	for _, f := range p.functions {
		if strings.TrimSpace(f.Doc) == "" {
			return fmt.Errorf("%s has no documentation", f.Name)
		}
	}
	return nil
}

func (p *Provider) checkConcurrency(ctx context.Context) error {
	var group errgroup.Group
	replies := make([]*protocol.Description, 8)
	for i := range replies {
		group.Go(func() (err error) {
			replies[i], err = request(ctx, p, "describing itself", p.service.Describe, &protocol.DescribeRequest{})
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	for _, reply := range replies {
		if !proto.Equal(reply, replies[0]) {
			return errors.New("its description changes")
		}
	}
	return nil
}

func (p *Provider) checkToken(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, p.spec.Timeout)
	defer cancel()
	_, err := p.service.Describe(ctx, &protocol.DescribeRequest{})
	if code := status.Code(err); code != codes.Unauthenticated {
		return fmt.Errorf("want the status Unauthenticated, not %s", code)
	}
	return nil
}

// checkRefusal requires a request to end in an error that the provider meant to report.
func (p *Provider) checkRefusal(ctx context.Context, function string, args ...[]byte) error {
	_, err := request(ctx, p, "calling", p.service.Call, &protocol.CallRequest{Function: function, Args: args})
	if err == nil {
		return errors.New("it answered; want the status Aborted")
	}
	if !isRefusal(err) {
		return err
	}
	return nil
}

func (p *Provider) checkCall(ctx context.Context, f Function, skill *sdk.Skill) Check {
	check := Check{Name: f.Name + " answers with its type"}
	args := make([]any, len(f.Params))
	for i, param := range f.Params {
		args[i] = sample(param.Type, skill).Interface()
	}
	if _, err := p.Call(ctx, f.Name, args); isRefusal(err) {
		check.Name, check.Note = f.Name+" reports an error properly", "its result was not seen: "+errors.Unwrap(err).Error()
	} else {
		check.Failure = err
	}
	return check
}

func sampleSkill() (*sdk.Skill, error) {
	const name, description, body = "sample", "Shows a provider a skill.", "\n# Sample\n\nSay hello, or 你好.\n"
	skill := &sdk.Skill{
		Name: name, Description: description, Body: body, Files: []string{"SKILL.md"},
		Text:        "---\nname: " + name + "\ndescription: " + description + "\n---\n" + body,
		Frontmatter: map[string]any{"name": name, "description": description},
	}
	var err error
	skill.Dir, err = os.MkdirTemp("", "skillcheck-sample")
	if err != nil {
		return nil, err
	}
	return skill, os.WriteFile(filepath.Join(skill.Dir, "SKILL.md"), []byte(skill.Text), 0o600)
}

// sample returns a plain value of a described type.
func sample(t reflect.Type, skill *sdk.Skill) reflect.Value {
	trace := &sdk.Trace{Output: "Hello.", Events: []sdk.Event{
		{Type: sdk.EventUser, Text: "Say hello."},
		{Type: sdk.EventAssistant, Text: "Hello."},
	}}
	for _, value := range []any{skill, trace, "sample", 1, 1.0} {
		if v := reflect.ValueOf(value); v.Type() == t {
			return v
		}
	}
	v := reflect.New(t).Elem()
	if t.Kind() == reflect.Struct {
		for i := range t.NumField() {
			v.Field(i).Set(sample(t.Field(i).Type, skill))
		}
	}
	return v
}
