package source

import (
	"io"
	"strings"
	"testing"
)

func TestDecode(t *testing.T) {
	tests := []struct{ raw, text, encoding string }{
		{"", "", UTF8},
		{"café 中文", "café 中文", UTF8},
		{"a zero \x00 in a café", "a zero \x00 in a café", UTF8},
		{"\xef\xbb\xbfa", "a", UTF8BOM},
		{"\xff\xfea\x00\x2d\x4e", "a中", UTF16LE},
		{"\xfe\xff\x00a\x4e\x2d", "a中", UTF16BE},
		{"\xff\xfe\x00\x00a\x00\x00\x00", "a", UTF32LE},
		{"\x00\x00\xfe\xff\x00\x00\x00a", "a", UTF32BE},
		{"a\x00:\x00 \x001\x00\n\x00", "a: 1\n", UTF16LE},
		{"\x00a\x00:\x00 \x001\x00\n", "a: 1\n", UTF16BE},
		{"\xff\xfea\x00b", "a\uFFFD", Unknown},
		{"\xef\xbb\xbfcaf\xe9", "caf\uFFFD", Unknown},
		{"根据本周的工作记录生成周\xe6\x8a", "根据本周的工作记录生成周\uFFFD", Unknown},
	}
	for _, test := range tests {
		if text, encoding := Decode(test.raw); text != test.text || encoding != test.encoding {
			t.Errorf("Decode(%q) = %q, %s; want %q, %s", test.raw, text, encoding, test.text, test.encoding)
		}
	}
}

func TestShortFilesInOtherEncodingsAreReadAsGuesses(t *testing.T) {
	for _, test := range []struct{ encoding, text string }{
		{GBK, "---\nname: memo\ndescription: 根据本周的工作记录生成周报。\n---\n"},
		{GBK, "prompt,should_trigger\n写周报,TRUE\n天气,FALSE\n"},
		{Latin1, "prompt,should_trigger\nPlan a café menu,TRUE\n"},
		{Latin1, "prompt;should_trigger\nWhat’s 5 € in “Größe”;TRUE\n"},
		{"big5", "description: 根據本週的工作記錄產生週報。\n"},
		{"shift_jis", "description: 週報を作成します。依頼されたときに使用します。\n"},
	} {
		raw, err := Encode(test.text, test.encoding)
		file := FromString("f", raw)
		if err != nil || file.Text != test.text || file.Encoding != test.encoding {
			t.Errorf("%s comes back as %q in %s, %v", test.encoding, file.Text, file.Encoding, err)
		}
		for _, told := range []string{file.EncodingNotice(), Errorf(file.At(1, 1), "no").Error()} {
			if !strings.Contains(told, "read as "+test.encoding+", which is a guess") {
				t.Errorf("%q does not name %s", told, test.encoding)
			}
		}
	}
}

func TestUnicodeThatDeclaresItselfIsNoGuess(t *testing.T) {
	const text = "name: 中文\n"
	for _, encoding := range []string{UTF8, UTF8BOM, UTF16LE, UTF16BE, UTF32LE, UTF32BE} {
		raw, err := Encode(text, encoding)
		file := FromString("f", raw)
		if err != nil || file.Text != text || file.Encoding != encoding || file.EncodingNotice() != "" {
			t.Errorf("%s comes back as %q in %s, %v", encoding, file.Text, file.Encoding, err)
		}
		streamed, err := io.ReadAll(NewReader(strings.NewReader(raw)))
		if err != nil || string(streamed) != text {
			t.Errorf("%s is streamed as %q, %v", encoding, streamed, err)
		}
	}
}

func TestNothingIsWrittenInAnUnknownEncoding(t *testing.T) {
	if _, err := Encode("a", Unknown); err == nil {
		t.Error("text was written")
	}
}

func TestUTF16WithAnAppendedLineIsNeverSaved(t *testing.T) {
	for raw, want := range map[string]string{
		"\xff\xfeh\x00\n\x00appended!\n":      Unknown,
		"\xff\xfeh\x00\n\x00":                 UTF16LE,
		"\xff\xfeh\x00\n\x00\x38\x0a\x24\x0a": UTF16LE, // Two letters of Punjabi.
	} {
		if _, got := Decode(raw); got != want {
			t.Errorf("%q: got %s, want %s", raw, got, want)
		}
	}
}
