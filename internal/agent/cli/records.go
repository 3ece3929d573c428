package cli

import (
	"bufio"
	"encoding/json"
	"errors"
	"io"
)

// Records calls visit with each line of a session file that has the shape of T.
func Records[T any](r io.Reader, visit func(T)) error {
	lines := bufio.NewReader(r)
	for {
		line, err := lines.ReadBytes('\n')
		var record T
		if json.Unmarshal(line, &record) == nil {
			visit(record)
		}
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
}
