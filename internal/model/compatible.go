package model

import (
	"net/http"
	"net/url"
	"slices"
	"strings"
)

// joinPath appends an API's path to a base, which may already end with a part of it, such as /v1.
func joinPath(base, path string) string {
	base = strings.TrimRight(base, "/")
	for end := len(path); end > 0; end = strings.LastIndexByte(path[:end], '/') {
		if root, ok := strings.CutSuffix(base, path[:end]); ok {
			return root + path
		}
	}
	return base + path
}

// addVersion reports whether an address was not found for want of /v1, and adds that from now on.
// It is not added at the start, since some servers have none.
func (s *server) addVersion(tried url.URL, status int, body string) bool {
	if status != http.StatusNotFound || strings.Contains(tried.Path, "/v1/") || strings.Contains(strings.ToLower(body), "model") {
		return false
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.address.Path = strings.TrimSuffix(tried.Path, s.path) + "/v1" + s.path
	return true
}

// dropRejected reports whether the server objects to an optional parameter of the payload, and leaves that out from now on.
func (s *server) dropRejected(payload object, status int, body string) bool {
	if status != http.StatusBadRequest && status != http.StatusUnprocessableEntity || tooLong(body) {
		return false
	}
	named := slices.IndexFunc(s.optional, func(parameter string) bool {
		return payload[parameter] != nil && strings.Contains(body, parameter)
	})
	if named < 0 && (payload[s.optional[0]] == nil || !mayMeanSchema(body)) {
		return false
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.rejected = append(s.rejected, s.optional[max(named, 0)])
	return true
}

// mayMeanSchema recognizes an objection to the schema that does not name its parameter.
func mayMeanSchema(body string) bool {
	return containsAny(strings.ToLower(errorMessage(body)), "schema", "structured output", "json mode", "format", "grammar",
		"unsupported", "not support", "unknown field", "unknown parameter", "unrecognized", "not permitted")
}
