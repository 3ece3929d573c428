package project

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

const (
	lockPatience = 2 * time.Minute
	lockRetry    = 5 * time.Millisecond
)

// withLock calls change while no other process is changing the file at path. The
// system frees the lock of a process that dies.
func (p *Project) withLock(ctx context.Context, path string, change func() error) error {
	target, err := p.Resolve(path)
	if err != nil {
		return err
	}
	lock, err := acquire(ctx, filepath.Join(filepath.Dir(target), "."+filepath.Base(target)+".lock"))
	if errors.Is(err, context.DeadlineExceeded) {
		err = fmt.Errorf("another process has been writing it for %v", lockPatience)
	}
	if err != nil {
		return fmt.Errorf("%s cannot be written: %w", p.Display(p.Abs(path)), Cause(err))
	}
	defer lock.Close()
	defer os.Remove(lock.Path()) // Windows refuses, and the empty file stays.
	return change()
}

func acquire(ctx context.Context, path string) (*flock.Flock, error) {
	ctx, cancel := context.WithTimeout(ctx, lockPatience)
	defer cancel()
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return nil, err
	}
	if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("its lock %s is %w; remove it", filepath.Base(path), ErrNotRegular)
	}
	for {
		lock := flock.New(path, flock.SetPermissions(0o666))
		if _, err := lock.TryLockContext(ctx, lockRetry); err != nil {
			return nil, err
		}
		// The last holder may have removed the file between its opening and its locking.
		held, err := lock.Stat()
		if present, _ := os.Lstat(path); err == nil && os.SameFile(held, present) {
			return lock, nil
		}
		err = errors.Join(err, lock.Close())
		if err != nil {
			return nil, err
		}
	}
}
