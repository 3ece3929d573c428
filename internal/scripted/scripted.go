// Package scripted stands in for a model and for a user's login, so that tests can run the real
// agent CLIs with no key and no network.
package scripted

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/skillcheck/skillcheck/internal/wire"
)

// Workspace stands for the agent's working folder in the input of a scripted call.
const Workspace = "WORKSPACE"

// A Server is a model that follows a script, in the API of any host.
type Server struct {
	*wire.Server

	mu       sync.Mutex
	requests []*wire.Request
}

// Serve starts a server. A request belongs to the last conversation whose prompt is in its user's
// messages, and gets the response after those that it already holds, so one server can answer any
// number of runs. A response without usage is given figures that grow with each round.
func Serve(script ...wire.Conversation) (*Server, error) {
	s := &Server{}
	var err error
	s.Server, err = wire.Serve(func(r *wire.Request) (wire.Response, error) {
		s.mu.Lock()
		s.requests = append(s.requests, r)
		s.mu.Unlock()
		for i, c := range slices.Backward(script) {
			if strings.Contains(wire.Text(r.Messages, wire.User), c.Prompt) {
				return respond(r, i, c.Responses)
			}
		}
		return wire.Response{}, fmt.Errorf("the script has none of its %d prompts in this request", len(script))
	})
	return s, err
}

// Requests returns what has been asked so far.
func (s *Server) Requests() []*wire.Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

func respond(r *wire.Request, conversation int, responses []wire.Response) (wire.Response, error) {
	round := 0
	for i, m := range r.Messages {
		if m.Role == wire.Assistant && (i == 0 || r.Messages[i-1].Role != wire.Assistant) {
			round++
		}
	}
	if round >= len(responses) {
		return wire.Response{}, fmt.Errorf("the script has no response %d", round+1)
	}
	// Each CLI tells its model where it works.
	context := wire.Text(r.Messages, wire.System) + wire.Text(r.Messages, wire.User)
	workspace := regexp.MustCompile(`/[^\s<>"']*/skillcheck-\d+/work\b`).FindString(context)
	data, err := json.Marshal(responses[round])
	if err != nil {
		return wire.Response{}, err
	}
	var response wire.Response
	err = json.Unmarshal([]byte(strings.ReplaceAll(string(data), Workspace, workspace)), &response)
	for i := range response.Calls {
		response.Calls[i].ID = fmt.Sprintf("scripted_%d_%d_%d", conversation, round, i)
	}
	if response.Usage == (wire.Usage{}) {
		response.Usage = wire.Usage{Input: 200, CacheRead: 1000 * (round + 1), Output: 50}
	}
	return response, err
}
