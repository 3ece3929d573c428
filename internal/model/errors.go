package model

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/skillcheck/skillcheck/internal/text/source"
)

// The kinds of failure, for [errors.Is].
var (
	ErrAuth        = errors.New("not authorized")
	ErrQuota       = errors.New("out of credit")
	ErrRateLimited = errors.New("rate limited")
	ErrUnavailable = errors.New("the server is unavailable")
	ErrTooLong     = errors.New("the question is too long")
	ErrRejected    = errors.New("the request was rejected")
	ErrProtocol    = errors.New("the reply is not in the API's format")
	ErrRefused     = errors.New("the model refused to answer")
	ErrCutOff      = errors.New("the answer was cut off")
	ErrEmpty       = errors.New("the answer is empty")
	ErrMalformed   = errors.New("the answer was malformed")
)

const hiddenKey = "[key]"

// failure explains a reply whose status is not a success.
func (s *server) failure(response *http.Response, body string) error {
	kind, advice := ErrRejected, "check the model's name and "+s.baseVariable
	switch status := response.StatusCode; {
	case status == http.StatusUnauthorized, status == http.StatusForbidden:
		kind, advice = ErrAuth, "check "+s.keyVariable
	case status == http.StatusPaymentRequired, outOfCredit(body):
		kind, advice = ErrQuota, "check the account's billing and spend limits"
	case status == http.StatusTooManyRequests:
		kind, advice = ErrRateLimited, "try again later"
	case status == http.StatusRequestEntityTooLarge, tooLong(body):
		kind, advice = ErrTooLong, "use a model with a larger context window"
	case status == http.StatusRequestTimeout, status >= 500:
		kind, advice = ErrUnavailable, "try again later"
	case status < 400:
		advice = "redirects are not followed, so set " + s.baseVariable + " to the final address"
	}
	if wait := retryAfter(response); wait > maxWait {
		advice = fmt.Sprintf("try again in %s", wait)
	}
	return fmt.Errorf("%w (HTTP %d from %s: %s); %s",
		kind, response.StatusCode, shown(*response.Request.URL), quote(errorMessage(body), s.key), advice)
}

func errorMessage(body string) string {
	if !gjson.Valid(body) {
		return cmp.Or(strings.TrimSpace(body), "no reason given")
	}
	reply := gjson.Parse(body)
	return cmp.Or(reply.Get("error.message").Str, reply.Get("error").Str, reply.Get("message").Str, reply.Get("detail").Str, body)
}

// outOfCredit recognizes the limits that no wait lifts, which both APIs can send as a 429.
func outOfCredit(body string) bool {
	return containsAny(body, "insufficient_quota", "enforced_spend_limit_reached", "credit balance is too low")
}

func tooLong(body string) bool {
	return containsAny(body, "context_length_exceeded", "exceed_context_size_error", "prompt is too long", "maximum context length")
}

func containsAny(text string, parts ...string) bool {
	for _, part := range parts {
		if strings.Contains(text, part) {
			return true
		}
	}
	return false
}

// quote makes a server's words fit for an error. Servers echo a wrong key, whole or with its middle starred out.
func quote(text, key string) string {
	words := strings.Fields(text)
	for i, word := range words {
		if strings.Contains(word, "***") || key != "" && strings.Contains(word, key) {
			words[i] = hiddenKey
		}
	}
	return source.Shorten(source.Printable(strings.Join(words, " ")), 300)
}
