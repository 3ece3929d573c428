package prompts

import (
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/text/datafile"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// A cell is one field of a table, trimmed.
type cell struct {
	at   source.Span
	text string
}

func parseTable(file *source.File) (*Set, error) {
	if file.Encoding == source.Unknown {
		return nil, source.Errorf(file.At(1, 1), `the file's encoding is not recognized; save it as "CSV UTF-8"`)
	}
	rows, err := readRows(file)
	if err != nil {
		return nil, err
	}
	// A spreadsheet may put a title above the header.
	top := slices.IndexFunc(rows, func(row []cell) bool { return column(row, promptKeys...) >= 0 })
	if top < 0 {
		return nil, noPromptColumn(file, rows)
	}
	titles := slices.DeleteFunc(slices.Clone(rows[:top]), func(row []cell) bool { return strings.HasPrefix(row[0].text, "sep=") })
	header, rows := rows[top], rows[top+1:]
	labels := labelColumn(header, rows)
	if labels < 0 {
		for _, name := range header {
			if hint := source.DidYouMean(name.text, []string{"should_trigger"}); hint != "" {
				return nil, source.Errorf(name.at, "unknown column %q%s", name.text, hint)
			}
		}
		return nil, unlabelledError{source.Errorf(header[0].at, "no should_trigger column; add one that holds true or false")}
	}

	for _, first := range []int{column(header, promptKeys...), labels} {
		if again := column(header[first+1:], datafile.FoldKey(header[first].text)); again >= 0 {
			return nil, source.Errorf(header[first+1+again].at, "the column %q is there twice; keep one", header[first].text)
		}
	}

	set := &Set{Span: header[0].at}
	set.skip(len(titles), "above the header")
	for _, row := range rows {
		if extra := row[min(len(header), len(row)):]; !blank(extra) {
			return nil, source.Errorf(extra[0].at, "this row has more cells than the header; put the prompt in double quotes")
		}
		get := func(keys ...string) cell { return cellAt(row, column(header, keys...)) }
		request, label := get(promptKeys...), cellAt(row, labels)
		if request.text == "" {
			return nil, source.Errorf(request.at, "the prompt is empty")
		}
		shouldTrigger, err := strictLabel(label.at, header[labels].text, label.text)
		if err != nil {
			return nil, err
		}
		set.Prompts = append(set.Prompts, Prompt{
			Span: request.at, ID: get("id").text, Text: request.text, ShouldTrigger: shouldTrigger,
			Split: get("split").text, Confidence: get("confidence").text, Note: get(noteKeys...).text,
		})
	}
	return set, nil
}

// noPromptColumn points at the header if a label column shows which row that is.
func noPromptColumn(file *source.File, rows [][]cell) error {
	const message = "no prompt column; start with the header id,should_trigger,prompt"
	top := slices.IndexFunc(rows, func(row []cell) bool { return column(row, strictLabelKeys...) >= 0 })
	if top < 0 {
		return unlabelledError{source.Errorf(file.At(1, 1), message)}
	}
	for _, name := range rows[top] {
		if hint := source.DidYouMean(name.text, []string{"prompt", "query"}); hint != "" {
			return source.Errorf(name.at, "unknown column %q%s", name.text, hint)
		}
	}
	return source.Errorf(rows[top][0].at, message)
}

func labelColumn(header []cell, rows [][]cell) int {
	if strict := column(header, strictLabelKeys...); strict >= 0 || len(rows) == 0 {
		return strict
	}
	for _, key := range looseLabelKeys {
		loose := column(header, key)
		isLabelled := func(row []cell) bool {
			_, ok := namedLabel(cellAt(row, loose).text)
			return ok
		}
		// The first row may be the one with a mistake.
		if slices.ContainsFunc(rows[:min(len(rows), 2)], isLabelled) {
			return loose
		}
	}
	return -1
}

// column returns the index of the first of the folded names in header, or -1.
func column(header []cell, names ...string) int {
	for _, name := range names {
		if i := slices.IndexFunc(header, func(c cell) bool { return datafile.FoldKey(c.text) == name }); i >= 0 {
			return i
		}
	}
	return -1
}

func cellAt(row []cell, i int) cell {
	if i < 0 || i >= len(row) {
		return cell{at: row[0].at}
	}
	return row[i]
}

func blank(row []cell) bool {
	return !slices.ContainsFunc(row, func(c cell) bool { return c.text != "" })
}

// readRows returns the rows that are not blank.
func readRows(file *source.File) ([][]cell, error) {
	reader := csv.NewReader(strings.NewReader(file.Text))
	reader.Comma = separator(file.Text)
	reader.FieldsPerRecord = -1
	reader.TrimLeadingSpace = reader.Comma != '\t'
	at := func(line, byteColumn int) source.Span {
		offset := min(file.Offset(line, 1)+byteColumn-1, len(file.Text))
		return file.Span(offset, offset)
	}
	if strings.Count(file.Text, string(reader.Comma))+strings.Count(file.Text, "\n") > datafile.MaxValues {
		const message = "the table has more than %d cells; delete any empty rows and columns"
		return nil, source.Errorf(file.At(1, 1), message, datafile.MaxValues)
	}
	var rows [][]cell
	for {
		record, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return rows, nil
		}
		if syntax, ok := errors.AsType[*csv.ParseError](err); ok {
			where := at(syntax.Line, syntax.Column)
			if syntax.StartLine != syntax.Line {
				where = at(syntax.StartLine, 1)
			}
			const message = `a double quote is out of place; put the whole cell in quotes and write "" for one inside it`
			return nil, source.Errorf(where, message)
		}
		row := make([]cell, len(record))
		for i, text := range record {
			row[i] = cell{at(reader.FieldPos(i)), strings.TrimSpace(text)}
		}
		if !blank(row) {
			rows = append(rows, row)
		}
	}
}

// separator returns the character that stands next to the name of a known
// column. Spreadsheets choose it by locale, and may put other lines on top.
func separator(text string) rune {
	for line := range strings.Lines(text) {
		for _, candidate := range ",;\t|" {
			names := strings.Split(strings.ReplaceAll(line, `"`, ""), string(candidate))
			if len(names) > 1 && slices.ContainsFunc(names, isColumnName) {
				return candidate
			}
		}
	}
	return ','
}

func isColumnName(name string) bool {
	return slices.Contains(promptKeys, datafile.FoldKey(name)) || slices.Contains(strictLabelKeys, datafile.FoldKey(name))
}
