package recording

import (
	"regexp"
	"strings"
	"sync"
)

const sqliteStart = "SQLite format 3\x00"

var (
	tableDefinition = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`CREATE TABLE [^(\x00]*(\([^\x00]*)`) })
	columnName      = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("[(,][\\s\"'`[]*([\\pL\\d_]+)") })
)

// isCleanSQLite reports whether a database has no column of secrets. Its rows lie far from
// their headings, so each heading is judged above a value that could be a password.
func (in *inspector) isCleanSQLite(content []byte) bool {
	var tables strings.Builder
	for _, definition := range tableDefinition().FindAllSubmatch(content, -1) {
		for _, column := range columnName().FindAllSubmatch(definition[1], -1) {
			tables.WriteString("id," + string(column[1]) + "\n1,value123\n\n")
		}
	}
	return in.isCleanText(tables.String())
}
