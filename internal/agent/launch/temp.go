package launch

import (
	"errors"
	"fmt"
	"os"
	"sync"
)

// sharedTemp is the TMPDIR of the runs whose driver asks to share one. It lasts only while they
// overlap, so a run on its own starts with an empty folder.
var sharedTemp struct {
	sync.Mutex
	path  string
	users int
}

// shareTemp gives the workspace the shared temporary folder, until release is called.
func (w *workspace) shareTemp() (release func(), err error) {
	sharedTemp.Lock()
	defer sharedTemp.Unlock()
	if sharedTemp.users == 0 {
		sharedTemp.path, err = PrivateFolder()
		if err != nil {
			return nil, fmt.Errorf("creating a temporary folder: %w", err)
		}
	}
	sharedTemp.users++
	w.temp = sharedTemp.path
	return func() {
		sharedTemp.Lock()
		defer sharedTemp.Unlock()
		sharedTemp.users--
		if sharedTemp.users == 0 {
			_ = removeAll(sharedTemp.path) // What remains costs the run nothing.
		}
	}, nil
}

// PrivateFolder makes a temporary folder and returns its real path, which is what agents report.
// On macOS it lies behind a link.
func PrivateFolder() (string, error) {
	made, err := os.MkdirTemp("", "skillcheck-")
	if err != nil {
		return "", err
	}
	path, err := resolve(made)
	if err != nil {
		return "", errors.Join(err, os.Remove(made))
	}
	return path, nil
}
