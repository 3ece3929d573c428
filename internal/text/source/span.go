package source

// A Span is a stretch of a file. A fact that embeds one has a position: a rule
// can report it, search it and replace it.
type Span struct {
	// Path is the file, relative to the working directory.
	Path string `expr:"path" json:"path"`
	// Line is the line on which it starts, from 1.
	Line int `expr:"line" json:"line"`
	// Column is the character at which it starts, from 1.
	Column int `expr:"column" json:"column"`

	file       *File
	start, end int32
}

// Span returns the stretch between two byte offsets into Text.
func (f *File) Span(start, end int) Span {
	line, column := f.Position(start)
	return Span{Path: f.Path, Line: line, Column: column, file: f, start: int32(start), end: int32(end)}
}

// Whole returns the span of the whole file. Unlike [File.Span], it costs nothing.
func (f *File) Whole() Span {
	return Span{Path: f.Path, Line: 1, Column: 1, file: f, end: int32(len(f.Text))}
}

// At returns the empty span at a line and column.
func (f *File) At(line, column int) Span {
	offset := f.Offset(line, column)
	return f.Span(offset, offset)
}

// Top returns the first position of a file or folder that was not read.
func Top(path string) Span {
	return Span{Path: path, Line: 1, Column: 1}
}

// Location returns s. Through it, whatever embeds a Span reveals its position.
func (s Span) Location() Span { return s }

// File returns the file that s lies in, or nil if s was not made from one.
func (s Span) File() *File { return s.file }

// Offsets returns the bounds of s as byte offsets into its file's Text.
func (s Span) Offsets() (start, end int) { return int(s.start), int(s.end) }

// End returns the position just after s.
func (s Span) End() (line, column int) {
	if s.file == nil {
		return s.Line, s.Column
	}
	return s.file.Position(int(s.end))
}

// Source returns the text that s covers.
func (s Span) Source() string {
	if s.file == nil {
		return ""
	}
	return s.file.Text[s.start:s.end]
}
