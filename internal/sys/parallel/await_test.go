package parallel

import (
	"context"
	"errors"
	"testing"
)

func TestAwaitDoesNotWaitForInterruptedWork(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	_, err := Await(ctx, func() (int, error) {
		cancel()
		<-t.Context().Done()
		return 1, nil
	})
	if !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}
