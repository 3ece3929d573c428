// Package model asks a language model for text or for JSON.
//
// It speaks Anthropic's Messages API and OpenAI's Chat Completions API, or
// hands the question to an agent's CLI. Text is redacted before it leaves, good
// answers are cached by content, and no error or file holds a key.
package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
)

// defaultMaxTokens leaves room for reasoning, which counts against the limit.
const defaultMaxTokens = 8192

// A Config says which model to ask and how.
type Config struct {
	// Model is anthropic:NAME, openai:NAME or agent:HOST.
	Model string
	// Redact, if set, is applied to all text before it is sent.
	Redact func(string) string
	// CacheDir, if set, is the folder in which answers are kept.
	CacheDir string
	// Agent answers for agent:HOST. It returns the text and the tokens used.
	Agent func(ctx context.Context, host, prompt string) (string, int, error)
}

// A Request is one question.
type Request struct {
	// System holds the instructions, which may be empty, and Prompt the question itself.
	System, Prompt string
	// MaxTokens bounds the answer. Zero means a default.
	MaxTokens int
	// Schema, if set, is a JSON Schema for servers that can hold the model to one. Both APIs want
	// each object in it to list all its keys as required and to set additionalProperties to false.
	// The prompt must still describe the answer, for those that cannot.
	Schema string
	// Sample tells repeats of one question apart, which the cache would otherwise answer alike.
	Sample int
}

// Usage is what a [Client] has spent.
type Usage struct {
	// Requests counts the replies of the model, usable or not.
	Requests int `json:"requests"`
	// Cached counts the questions that the cache answered.
	Cached int `json:"cached"`
	// Tokens is the input and output of those replies.
	Tokens int `json:"tokens"`
}

// A Client asks one model. It is safe for concurrent use.
type Client struct {
	config Config
	// send returns a reply with its tokens even when the reply is an error.
	send   func(context.Context, Request) (reply, error)
	origin string // the server that answers
	key    string

	mu    sync.Mutex
	spent Usage
}

// A reply is what a model sent.
type reply struct {
	text   string
	tokens int
}

// New returns a client. Keys and endpoints come from the environment, and a
// missing key is an error only once a question is not in the cache.
func New(config Config) (*Client, error) {
	c := &Client{config: config}
	provider, name, _ := strings.Cut(config.Model, ":")
	var protocol api
	switch {
	case name != "" && provider == "anthropic":
		protocol = anthropic()
	case name != "" && provider == "openai":
		protocol = openAI()
	case name != "" && provider == "agent":
		if config.Agent == nil {
			return nil, fmt.Errorf("model %q cannot be used here; name anthropic:NAME or openai:NAME", config.Model)
		}
		c.send = func(ctx context.Context, request Request) (reply, error) {
			text, tokens, err := config.Agent(ctx, name, strings.TrimSpace(request.System+"\n\n"+request.Prompt))
			return reply{text, tokens}, err
		}
		return c, nil
	default:
		return nil, fmt.Errorf("unknown model %q; write anthropic:NAME, openai:NAME or agent:HOST", config.Model)
	}
	server, err := newServer(protocol, name)
	if err != nil {
		return nil, err
	}
	c.send = server.send
	c.origin = shown(server.address)
	c.key = server.key
	return c, nil
}

// Spent returns what the client has used so far.
func (c *Client) Spent() Usage {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.spent
}

// Ask returns the model's answer. One that is refused, cut off or empty is an error.
func (c *Client) Ask(ctx context.Context, request Request) (string, error) {
	return c.ask(ctx, request, func(string) error { return nil })
}

// ask returns an answer that accept takes. After one that it does not, the model is told why and asked once more.
func (c *Client) ask(ctx context.Context, request Request, accept func(string) error) (string, error) {
	request.System, request.Prompt = c.redact(request.System), c.redact(request.Prompt)
	request.MaxTokens = cmp.Or(request.MaxTokens, defaultMaxTokens)
	entry := c.entry(request)
	if text, ok := c.load(entry); ok && accept(text) == nil {
		c.spend(Usage{Cached: 1})
		return text, nil
	}

	text, err := c.exchange(ctx, request)
	if err != nil {
		return "", c.named(err)
	}
	if fault := accept(text); fault != nil {
		const again = "\n\nYour first answer could not be used: %v. Answer again, with one JSON object and nothing else."
		request.Prompt += c.redact(fmt.Sprintf(again, fault))
		text, err = c.exchange(ctx, request)
		if err != nil {
			return "", c.named(err)
		}
		if fault := accept(text); fault != nil {
			answer := quote(c.redact(text), c.key)
			return "", c.named(fmt.Errorf("%w twice: %w (it was: %s); try a more capable model", ErrMalformed, fault, answer))
		}
	}
	c.store(entry, text)
	return text, nil
}

func (c *Client) exchange(ctx context.Context, request Request) (string, error) {
	got, err := c.send(ctx, request)
	if err == nil || got.tokens > 0 {
		c.spend(Usage{Requests: 1, Tokens: got.tokens})
	}
	text := withoutThoughts(c.withoutKey(got.text))
	switch {
	case errors.Is(err, ErrCutOff):
		return "", fmt.Errorf("%w at %d tokens or at the end of the context window; try a model with a larger one",
			err, request.MaxTokens)
	case err != nil:
		return "", err
	case text == "":
		return "", fmt.Errorf("%w; try again, or another model", ErrEmpty)
	}
	return text, nil
}

func (c *Client) spend(more Usage) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.spent.Requests += more.Requests
	c.spent.Cached += more.Cached
	c.spent.Tokens += more.Tokens
}

func (c *Client) named(err error) error { return fmt.Errorf("%s: %w", c.config.Model, err) }

func (c *Client) redact(text string) string {
	if c.config.Redact != nil {
		text = c.config.Redact(text)
	}
	return c.withoutKey(text)
}

// withoutKey hides the key, unless it is so short that it is a local server's placeholder and may be a word.
func (c *Client) withoutKey(text string) string {
	const shortestSecret = 12
	if len(c.key) < shortestSecret {
		return text
	}
	return strings.ReplaceAll(text, c.key, hiddenKey)
}

// withoutThoughts drops the reasoning that some open models put before their answer.
func withoutThoughts(text string) string {
	text = strings.TrimSpace(text)
	if strings.HasPrefix(text, "<think>") {
		_, text, _ = strings.Cut(text, "</think>")
	}
	return strings.TrimSpace(text)
}
