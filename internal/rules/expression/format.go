package expression

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"

	"github.com/skillcheck/skillcheck/internal/text/plainjson"
)

var errTooLarge = errors.New("memory budget exceeded")

// Format returns a value as a message shows it: text as it is, a list joined by
// commas, a fraction with at most three decimals, and nil as nothing.
func Format(value any) string {
	text, err := new(Run).format(value)
	if err != nil {
		return "…"
	}
	return text
}

// Plain returns a value with each fact in it turned into a map, ready for JSON.
// It leaves out lazy fields, through which facts refer to each other.
func Plain(value any) (any, error) { return new(Run).plain(value) }

func (r *Run) format(value any) (string, error) {
	v := reflect.Indirect(reflect.ValueOf(value))
	switch v.Kind() {
	case reflect.Invalid:
		return "", nil
	case reflect.String:
		return v.String(), r.spend(v.Len())
	case reflect.Float64:
		return strconv.FormatFloat(math.Round(v.Float()*1000)/1000, 'f', -1, 64), r.spend(1)
	case reflect.Slice:
		items := make([]string, v.Len())
		for i := range items {
			item, err := r.format(v.Index(i).Interface())
			if err != nil {
				return "", err
			}
			items[i] = item
		}
		return strings.Join(items, ", "), r.spend(len(items))
	case reflect.Struct:
		if text, ok := Get(value, "text").(string); ok {
			return text, r.spend(len(text))
		}
		return r.toJSON(value)
	case reflect.Map:
		return r.toJSON(value)
	}
	return fmt.Sprint(v.Interface()), r.spend(1)
}

func (r *Run) toJSON(value any) (string, error) {
	plain, err := r.plain(value)
	if err != nil {
		return "", err
	}
	return plainjson.Line(plain)
}

func (r *Run) plain(value any) (any, error) {
	const perValue = 16 // bytes
	err := r.spend(perValue)
	item := func(value any) (plain any) {
		if err == nil {
			plain, err = r.plain(value)
		}
		return plain
	}
	switch v := reflect.Indirect(reflect.ValueOf(value)); v.Kind() {
	case reflect.Invalid, reflect.Func:
		return nil, err
	case reflect.String:
		return v.String(), r.spend(v.Len())
	case reflect.Slice:
		list := make([]any, v.Len())
		for i := range list {
			list[i] = item(v.Index(i).Interface())
		}
		return list, err
	case reflect.Map:
		table := map[string]any{}
		for _, key := range sortedKeys(v) {
			table[Format(key.Interface())] = item(v.MapIndex(key).Interface())
		}
		return table, err
	case reflect.Struct:
		table := map[string]any{}
		for _, field := range Fields(v.Type()) {
			if !field.lazy {
				table[field.Name] = item(field.Of(value))
			}
		}
		return table, err
	default:
		return v.Interface(), err
	}
}
