package source

import (
	"reflect"
	"sync"
)

// Derive returns what work makes of a file. It calls work once for each file and type of
// result, and keeps the result for as long as the file is in use.
func Derive[T any](f *File, work func() T) T {
	once, _ := f.derived.LoadOrStore(reflect.TypeFor[T](), sync.OnceValue(work))
	return once.(func() T)()
}
