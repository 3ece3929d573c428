package parallel

import "context"

// Await returns what work returns, or the context's error as soon as it ends. The
// work is then left to finish unheard, so it must change nothing that outlasts it.
func Await[R any](ctx context.Context, work func() (R, error)) (R, error) {
	var result, none R
	done := make(chan error, 1)
	go func() {
		var err error
		result, err = work()
		done <- err
	}()
	select {
	case err := <-done:
		return result, err
	case <-ctx.Done():
		return none, ctx.Err()
	}
}
