package model

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/go-retryablehttp"
	"github.com/tidwall/gjson"
)

const maxReply = 16 << 20 // bytes

// An api is what differs between the two wire formats.
type api struct {
	keyVariable, baseVariable string
	defaultBase, path         string
	authorize                 func(header http.Header, key string)
	// optional names the parameters that a compatible server may not know.
	optional []string
	// encode returns the body of a request, without the parameters that the server has rejected.
	encode func(model string, request Request, rejected []string) object
	decode func(body gjson.Result) (reply, error)
}

type object = map[string]any

// A server is an endpoint that speaks an api.
type server struct {
	api
	model, key string
	url        string
	shown      string // url without the parts that can hold a secret
	needsKey   bool   // it is the vendor's own; a local server may take none
	client     *retryablehttp.Client

	mu       sync.Mutex
	rejected []string
}

func newServer(protocol api, model string) (*server, error) {
	base := cmp.Or(strings.TrimSpace(os.Getenv(protocol.baseVariable)), protocol.defaultBase)
	address, err := url.Parse(base)
	if err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https" {
		return nil, fmt.Errorf("%s is not an http or https address; write it like %s", protocol.baseVariable, protocol.defaultBase)
	}
	address.Path = strings.TrimRight(address.Path, "/") + protocol.path
	return &server{
		api:      protocol,
		model:    model,
		key:      strings.TrimSpace(os.Getenv(protocol.keyVariable)),
		url:      address.String(),
		shown:    address.Scheme + "://" + address.Host + address.Path,
		needsKey: base == protocol.defaultBase,
		client:   newRetryingClient(),
	}, nil
}

func (s *server) send(ctx context.Context, request Request) (reply, error) {
	if s.key == "" && s.needsKey {
		return reply{}, fmt.Errorf("%w: set %s, or name agent:HOST to use a logged-in CLI", ErrAuth, s.keyVariable)
	}
	s.mu.Lock()
	rejected := slices.Clone(s.rejected)
	s.mu.Unlock()

	payload := s.encode(s.model, request, rejected)
	response, body, err := s.post(ctx, payload)
	switch {
	case ctx.Err() != nil:
		return reply{}, ctx.Err()
	case err != nil:
		if wrapper, ok := errors.AsType[*url.Error](err); ok {
			err = wrapper.Err // The wrapper repeats the whole address.
		}
		return reply{}, fmt.Errorf("%w (%s: %s); check the network and %s", ErrUnavailable, s.shown, s.quote(err.Error()), s.baseVariable)
	case s.dropRejected(payload, response.StatusCode, body):
		return s.send(ctx, request)
	case response.StatusCode/100 != 2:
		return reply{}, s.failure(response, body)
	}

	got, err := reply{}, ErrProtocol
	if gjson.Valid(body) {
		got, err = s.decode(gjson.Parse(body))
	}
	switch {
	case errors.Is(err, ErrProtocol):
		err = fmt.Errorf("%w (%s sent: %s); check %s", err, s.shown, s.quote(errorMessage(body)), s.baseVariable)
	case errors.Is(err, ErrRefused) && got.text != "":
		err = fmt.Errorf("%w: %s", err, s.quote(got.text))
	}
	return got, err
}

// dropRejected reports whether the server objects to an optional parameter of the payload, and leaves that out from now on.
func (s *server) dropRejected(payload object, status int, body string) bool {
	if status != http.StatusBadRequest && status != http.StatusUnprocessableEntity || tooLong(body) {
		return false
	}
	for _, parameter := range s.optional {
		if payload[parameter] != nil && strings.Contains(body, parameter) {
			s.mu.Lock()
			defer s.mu.Unlock()
			s.rejected = append(s.rejected, parameter)
			return true
		}
	}
	return false
}

func (s *server) post(ctx context.Context, payload object) (*http.Response, string, error) {
	data, err := json.Marshal(payload)
	if err != nil {
		return nil, "", err
	}
	request, err := retryablehttp.NewRequestWithContext(ctx, http.MethodPost, s.url, data)
	if err != nil {
		return nil, "", err
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("User-Agent", "skillcheck")
	s.authorize(request.Header, s.key)
	response, err := s.client.Do(request)
	if err != nil {
		return nil, "", err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, maxReply))
	return response, string(body), err
}
