package source

import (
	"crypto/sha256"
	"io"
	"os"
)

// Digest returns the SHA-256 of a file of any size, exactly as it is saved.
func Digest(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	hash := sha256.New()
	if _, err := io.Copy(hash, file); err != nil {
		return nil, err
	}
	return hash.Sum(nil), nil
}
