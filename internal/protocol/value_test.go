package protocol

import (
	"math"
	"reflect"
	"strings"
	"testing"
	"time"
)

type Inner struct{ URLPath string }

type outer struct {
	Inner
	ID      int
	Renamed []bool         `json:"other"`
	Skipped string         `json:"-"`
	Table   map[string]any `json:"table,omitempty"`
}

func TestEncode(t *testing.T) {
	for want, value := range map[string]any{
		`{"id":0,"other":[],"table":{},"urlPath":""}`: &outer{},
		`{"1":"NaN"}`:             map[any]any{1: math.NaN()},
		`"2020-01-02T00:00:00Z"`:  time.Date(2020, 1, 2, 0, 0, 0, 0, time.UTC),
		`["<a>","\"\n","\ufffd"]`: []string{"<a>", "\"\n", "\xff"},
		`[null]`:                  []*int{nil},
	} {
		if got, err := Encode(value); string(got) != want || err != nil {
			t.Errorf("Encode = %s, %v, want %s", got, err, want)
		}
	}
}

func TestDecode(t *testing.T) {
	got, err := Decode([]byte(`{"urlPath":"a","id":1,"other":[true],"newer":0}`), reflect.TypeFor[outer]())
	if want := (outer{Inner: Inner{"a"}, ID: 1, Renamed: []bool{true}}); err != nil || !reflect.DeepEqual(got.Interface(), want) {
		t.Errorf("Decode = %v, %v, want %v", got, err, want)
	}
	for _, test := range []struct {
		json string
		into any
		want string
	}{
		{`null`, &outer{}, "want object, not null"},
		{`{"a":"1"}`, map[string]float64{}, `"a": want float, not string`},
		{`300`, int8(0), "want int8, not int"},
		{`1`, "", "want string, not int"},
	} {
		if _, err := Decode([]byte(test.json), reflect.TypeOf(test.into)); err == nil || err.Error() != test.want {
			t.Errorf("Decode(%s) = %v, want %s", test.json, err, test.want)
		}
	}
}

func TestDecodeTellsWholeNumbersFromFractions(t *testing.T) {
	got, err := Decode([]byte(`[1, 1.0, {"a": [9007199254740993, 1e3]}]`), reflect.TypeFor[any]())
	want := []any{1, 1.0, map[string]any{"a": []any{9007199254740993, 1000.0}}}
	if err != nil || !reflect.DeepEqual(got.Interface(), want) {
		t.Errorf("Decode = %#v, %v", got, err)
	}
}

func TestDecodeRefusesWhatIsNotOneValue(t *testing.T) {
	for _, text := range []string{``, `[1,]`, `[] []`, `1]`, `1e999`} {
		if got, err := Decode([]byte(text), reflect.TypeFor[any]()); err == nil {
			t.Errorf("Decode(%s) = %v", text, got)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte(`{"urlPath":"a\n\u00e9","id":1,"other":[true],"table":{"a":[1.5,null]}}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		value, err := Decode(data, reflect.TypeFor[outer]())
		if err != nil {
			return
		}
		encoded, err := Encode(value.Interface())
		if err == nil {
			_, err = Decode(encoded, reflect.TypeFor[outer]())
		}
		if err != nil {
			t.Errorf("%s does not survive a second trip: %v", data, err)
		}
	})
}

func BenchmarkRoundTrip(b *testing.B) {
	value := Inner{strings.Repeat("Read the file, then write a short summary of it.\n", 400)}
	for b.Loop() {
		data, _ := Encode(value)
		_, _ = Decode(data, reflect.TypeFor[Inner]())
	}
}
