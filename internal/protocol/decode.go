package protocol

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"reflect"
	"slices"
	"strconv"
)

// Decode reads JSON as a value of type t. Unlike encoding/json, it takes neither null
// nor a missing member for a zero value. A whole number of no given type is an int.
func Decode(data []byte, t reflect.Type) (reflect.Value, error) {
	value, err := parseJSON(data)
	if err != nil {
		return reflect.Value{}, err
	}
	to := reflect.New(t).Elem()
	return to, assign(to, value)
}

// parseJSON returns a value made of nil, bool, int, float64, string, []any and map[string]any.
func parseJSON(data []byte) (any, error) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	var value any
	if err := decoder.Decode(&value); err != nil {
		return nil, fmt.Errorf("not JSON: %w", err)
	}
	end := decoder.InputOffset()
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return nil, fmt.Errorf("not JSON: more follows the value at byte %d", end)
	}
	return convertNumbers(value)
}

// convertNumbers replaces each [json.Number] with an int if it is written as one, and else with a float64.
func convertNumbers(value any) (any, error) {
	var err error
	switch v := value.(type) {
	case json.Number:
		if whole, err := strconv.Atoi(v.String()); err == nil {
			return whole, nil
		}
		fraction, err := v.Float64()
		if err != nil {
			return nil, fmt.Errorf("the number %s is too large", v)
		}
		return fraction, nil
	case []any:
		for i, item := range v {
			v[i], err = convertNumbers(item)
			if err != nil {
				return nil, err
			}
		}
	case map[string]any:
		for key, item := range v {
			v[key], err = convertNumbers(item)
			if err != nil {
				return nil, err
			}
		}
	}
	return value, nil
}

func assign(to reflect.Value, value any) error {
	from, kind := reflect.ValueOf(value), to.Kind()
	list, isList := value.([]any)
	object, isObject := value.(map[string]any)
	switch {
	case value == nil && (kind == reflect.Interface || kind == reflect.Pointer && to.Type().Elem().Kind() != reflect.Struct):
	case kind == reflect.Pointer:
		to.Set(reflect.New(to.Type().Elem()))
		return assign(to.Elem(), value)
	case kind == reflect.Slice && isList:
		to.Set(reflect.MakeSlice(to.Type(), len(list), len(list)))
		for i, item := range list {
			if err := assign(to.Index(i), item); err != nil {
				return fmt.Errorf("item %d: %w", i+1, err)
			}
		}
	case kind == reflect.Map && isObject:
		return assignMap(to, object)
	case kind == reflect.Struct && isObject:
		return assignStruct(to, object)
	case kind == reflect.Interface, kind == from.Kind(),
		to.CanInt() && from.CanInt() && !to.OverflowInt(from.Int()),
		to.CanFloat() && (from.CanInt() || from.CanFloat()):
		to.Set(from.Convert(to.Type()))
	default:
		return fmt.Errorf("want %s, not %s", kindName(to), kindName(from))
	}
	return nil
}

func assignMap(to reflect.Value, object map[string]any) error {
	to.Set(reflect.MakeMapWithSize(to.Type(), len(object)))
	for _, key := range slices.Sorted(maps.Keys(object)) {
		item := reflect.New(to.Type().Elem()).Elem()
		if err := assign(item, object[key]); err != nil {
			return fmt.Errorf("%q: %w", key, err)
		}
		to.SetMapIndex(reflect.ValueOf(key).Convert(to.Type().Key()), item)
	}
	return nil
}

func assignStruct(to reflect.Value, object map[string]any) error {
	for _, member := range Members(to.Type()) {
		value, present := object[member.Name]
		if !present && member.Optional {
			continue
		}
		if !present {
			return fmt.Errorf("%s is missing", member.Name)
		}
		if err := assign(to.FieldByIndex(member.Field.Index), value); err != nil {
			return fmt.Errorf("%s: %w", member.Name, err)
		}
	}
	return nil
}

func kindName(v reflect.Value) string {
	switch {
	case !v.IsValid():
		return "null"
	case v.CanFloat():
		return KindFloat
	case v.Kind() == reflect.Slice:
		return KindList
	case v.Kind() == reflect.Map, v.Kind() == reflect.Struct:
		return KindObject
	}
	return v.Kind().String()
}
