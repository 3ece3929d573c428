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
	// optional names the parameters that a compatible server may not know. The first holds the schema.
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
	needsKey   bool // it is the vendor's own; a local server may take none
	client     *retryablehttp.Client

	// These two change as the server shows what it takes.
	mu       sync.Mutex
	address  url.URL
	rejected []string
}

func newServer(protocol api, model string) (*server, error) {
	base := cmp.Or(strings.TrimSpace(os.Getenv(protocol.baseVariable)), protocol.defaultBase)
	address, err := url.Parse(base)
	if err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https" {
		return nil, fmt.Errorf("%s is not an http or https address; write it like %s", protocol.baseVariable, protocol.defaultBase)
	}
	address.Path = joinPath(address.Path, protocol.path)
	return &server{
		api:      protocol,
		model:    model,
		key:      strings.TrimSpace(os.Getenv(protocol.keyVariable)),
		address:  *address,
		needsKey: base == protocol.defaultBase,
		client:   newRetryingClient(),
	}, nil
}

// shown returns an address without the parts that can hold a secret.
func shown(address url.URL) string { return address.Scheme + "://" + address.Host + address.Path }

func (s *server) send(ctx context.Context, request Request) (reply, error) {
	if s.key == "" && s.needsKey {
		return reply{}, fmt.Errorf("%w: set %s, or name agent:HOST to use a logged-in CLI", ErrAuth, s.keyVariable)
	}
	s.mu.Lock()
	address, rejected := s.address, slices.Clone(s.rejected)
	s.mu.Unlock()

	payload := s.encode(s.model, request, rejected)
	response, body, err := s.post(ctx, address, payload)
	switch {
	case ctx.Err() != nil:
		return reply{}, ctx.Err()
	case err != nil:
		if wrapper, ok := errors.AsType[*url.Error](err); ok {
			err = wrapper.Err // The wrapper repeats the whole address.
		}
		return reply{}, fmt.Errorf("%w (%s: %s); check the network and %s",
			ErrUnavailable, shown(address), quote(err.Error(), s.key), s.baseVariable)
	case s.dropRejected(payload, response.StatusCode, body), s.addVersion(address, response.StatusCode, body):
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
		err = fmt.Errorf("%w (%s sent: %s); check %s", err, shown(address), quote(errorMessage(body), s.key), s.baseVariable)
	case errors.Is(err, ErrRefused) && got.text != "":
		err = fmt.Errorf("%w: %s", err, quote(got.text, s.key))
	}
	return got, err
}

func (s *server) post(ctx context.Context, address url.URL, payload object) (*http.Response, string, error) {
	data, err := json.Marshal(payload)
	if err != nil {
		return nil, "", err
	}
	request, err := retryablehttp.NewRequestWithContext(ctx, http.MethodPost, address.String(), data)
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
