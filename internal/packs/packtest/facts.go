package packtest

import (
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/skillcheck/skillcheck/internal/rules/expression"
	"github.com/skillcheck/skillcheck/internal/skill"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// decode sets a fact from the value that an example gives for it, which may be
// nil. A fact that is a skill becomes the example's own.
func decode(target reflect.Value, value any, example *skill.Skill) error {
	table, isTable := value.(map[string]any)
	list, isList := value.([]any)
	switch kind := target.Kind(); {
	case target.Type() == reflect.TypeOf(example):
		target.Set(reflect.ValueOf(example))
	case kind == reflect.Struct && (isTable || value == nil):
		return decodeStruct(target, table, example)
	case value == nil:
	case kind == reflect.Pointer:
		target.Set(reflect.New(target.Type().Elem()))
		return decode(target.Elem(), value, example)
	case kind == reflect.Slice && isList:
		target.Set(reflect.MakeSlice(target.Type(), len(list), len(list)))
		for i, item := range list {
			if err := decode(target.Index(i), item, example); err != nil {
				return err
			}
		}
	case kind == reflect.Map && isTable:
		target.Set(reflect.MakeMap(target.Type()))
		for _, key := range slices.Sorted(maps.Keys(table)) {
			entry := reflect.New(target.Type().Elem()).Elem()
			if err := decode(entry, table[key], example); err != nil {
				return fmt.Errorf("%s: %w", key, err)
			}
			target.SetMapIndex(reflect.ValueOf(key), entry)
		}
	default:
		converted, err := expression.Convert(value, target.Type())
		if err != nil {
			return err
		}
		target.Set(converted)
	}
	return nil
}

func decodeStruct(target reflect.Value, table map[string]any, example *skill.Skill) error {
	var names []string
	for _, field := range expression.Fields(target.Type()) {
		names = append(names, field.Name)
		if err := decode(target.FieldByIndex(field.Go.Index), table[field.Name], example); err != nil {
			return fmt.Errorf("%s: %w", field.Name, err)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(table)) {
		if !slices.Contains(names, key) {
			return fmt.Errorf("unknown fact %q%s", key, source.Suggest(key, names))
		}
	}
	return nil
}
