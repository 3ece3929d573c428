package model

import (
	"bytes"
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"time"

	"github.com/hashicorp/go-retryablehttp"
)

const (
	maxRetries = 4
	firstWait  = 500 * time.Millisecond
	// maxWait is the longest Retry-After that is sat out. A longer one fails at once.
	maxWait = time.Minute
	// attemptTimeout is how long both vendors allow a request that does not stream.
	attemptTimeout = 10 * time.Minute
)

func newRetryingClient() *retryablehttp.Client {
	client := retryablehttp.NewClient()
	client.Logger = nil
	client.RetryMax = maxRetries
	client.RetryWaitMin = firstWait
	client.RetryWaitMax = maxWait
	client.CheckRetry = shouldRetry
	client.Backoff = backoff
	client.ErrorHandler = retryablehttp.PassthroughErrorHandler
	client.HTTPClient.Timeout = attemptTimeout
	// A redirect would take Anthropic's key header along to any host.
	client.HTTPClient.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return client
}

// shouldRetry is the library's policy of 429, 5xx and broken connections, without the cases that waiting does not mend.
func shouldRetry(ctx context.Context, response *http.Response, err error) (bool, error) {
	if failure, ok := errors.AsType[*net.OpError](err); ok && failure.Op == "dial" || errors.Is(err, context.DeadlineExceeded) {
		return false, nil
	}
	if err == nil && response.StatusCode >= 400 && (retryAfter(response) > maxWait || outOfCredit(peek(response))) {
		return false, nil
	}
	return retryablehttp.DefaultRetryPolicy(ctx, response, err)
}

// peek returns the start of a body, and makes that the whole body for the next reader.
func peek(response *http.Response) string {
	start, _ := io.ReadAll(io.LimitReader(response.Body, 64<<10)) // The status is what matters.
	response.Body.Close()
	response.Body = io.NopCloser(bytes.NewReader(start))
	return string(start)
}

// backoff obeys Retry-After with any status, since the library's own does not with Anthropic's 529.
func backoff(first, longest time.Duration, attempt int, response *http.Response) time.Duration {
	if wait := retryAfter(response); wait >= 0 {
		return wait
	}
	wait := retryablehttp.DefaultBackoff(first, longest, attempt, nil)
	return wait + rand.N(wait/4+1) // Jitter keeps parallel cases from returning together.
}

// retryAfter returns the wait that a response asks for, or a negative one if it names none.
func retryAfter(response *http.Response) time.Duration {
	if response == nil {
		return -1
	}
	header := response.Header.Get("Retry-After")
	if wait, err := time.ParseDuration(header + "s"); err == nil {
		return wait
	}
	if date, err := http.ParseTime(header); err == nil {
		return max(time.Until(date).Round(time.Second), 0)
	}
	return -1
}
