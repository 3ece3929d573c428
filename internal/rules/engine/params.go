package engine

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/skillcheck/skillcheck/internal/rules/expression"
	"github.com/skillcheck/skillcheck/internal/rules/pack"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// A Param is a parameter as its pack declares it.
type Param struct {
	// Pack is the name of that pack, and Name is the key under [params].
	Pack, Name string
	// Doc is the comment above the declaration.
	Doc string
	// Default is its value before any override. Every override has the same type.
	Default any
	// At is the key of the declaration.
	At Span
	// Builtin reports that its pack is built in.
	Builtin bool
}

// yields reports whether a user's parameter of the same name hides this one.
func (p *Param) yields() bool { return p.Builtin && !slices.Contains(sharedParams, p.Name) }

// Params returns every parameter, in the order of the packs.
func (p *Policy) Params() []*Param {
	params := slices.Clone(p.held)
	for _, pk := range p.packs {
		for _, declared := range pk.Params {
			if param := pk.ownParam(declared.Text); param != nil {
				params = append(params, param)
			}
		}
	}
	return params
}

// ParamValue returns a parameter that a pack can read, as it is set for a path. It is nil if the pack is not loaded.
func (p *Policy) ParamValue(packName, name, path string) any {
	pk := p.packNamed(packName)
	if pk == nil || len(pk.params[name]) == 0 {
		return nil
	}
	params := pk.params[name]
	return p.viewOf(path).value(params[len(params)-1])
}

// DecodeParams stores the parameters that a pack can read, as they are set for a
// path, in the fields of a struct with json tags. A workflow gets its word lists
// and weights this way.
func (p *Policy) DecodeParams(packName, path string, target any) error {
	pk := p.packNamed(packName)
	if pk == nil {
		return fmt.Errorf("the pack %s is not loaded", packName)
	}
	encoded, err := json.Marshal(p.viewOf(path).paramsOf(pk))
	if err == nil {
		err = json.Unmarshal(encoded, target)
	}
	if err != nil {
		return fmt.Errorf("the parameters of %s: %w", packName, err)
	}
	return nil
}

// FromParams returns what build makes of the parameters that [Policy.DecodeParams] gives.
// All paths with the same settings share one value of each type.
func FromParams[P, T any](p *Policy, packName, path string, build func(P) T) (T, error) {
	once, _ := p.viewOf(path).derived.LoadOrStore(reflect.TypeFor[T](), sync.OnceValues(func() (built T, err error) {
		var params P
		if err := p.DecodeParams(packName, path, &params); err != nil {
			return built, err
		}
		return build(params), nil
	}))
	return once.(func() (T, error))()
}

func (pk *loadedPack) ownParam(name string) *Param {
	if params := pk.params[name]; len(params) > 0 && params[0].At.Path == pk.File.Path {
		return params[0]
	}
	return nil
}

// addParams declares each parameter that is not inherited. A name of a built-in pack that a pack
// sets and also reads is its own, unless it is one of [sharedParams], and hides the built-in one.
func (p *Policy) addParams(pk *loadedPack) error {
	pk.params = map[string][]*Param{}
	inherited := map[string]bool{}
	for _, ancestor := range pk.ancestors {
		for _, declared := range ancestor.Params {
			if param := ancestor.ownParam(declared.Text); param != nil {
				pk.params[param.Name] = append(pk.params[param.Name], param)
				inherited[param.Name] = inherited[param.Name] || !ancestor.base && (pk.builtin || !param.yields())
			}
		}
	}
	for name, params := range pk.params {
		if slices.ContainsFunc(params, func(param *Param) bool { return !param.Builtin }) {
			pk.params[name] = slices.DeleteFunc(params, (*Param).yields)
		}
	}
	names := slices.Sorted(maps.Keys(pk.params))
	for _, declared := range pk.Params {
		name := declared.Text
		if inherited[name] || strings.Contains(name, "/") {
			continue
		}
		isRead := !pk.builtin && pk.Mentions(name)
		if pk.params[name] != nil && !isRead && !pk.builtin {
			continue
		}
		if !isRead && !pk.builtin {
			if hint := source.DidYouMean(name, names); hint != "" || pk.isConfig {
				return mistake(declared.Name, "no rule reads a parameter %q%s", name, hint)
			}
		}
		param := &Param{
			Pack: pk.Name.Text, Name: name, Doc: declared.Doc, Default: typed(declared.Value), At: declared.At, Builtin: pk.builtin,
		}
		pk.params[name] = []*Param{param}
	}
	return nil
}

// paramsNamed returns what a key of [params] refers to: NAME, or PACK/NAME.
func (pk *loadedPack) paramsNamed(key pack.Name) ([]*Param, error) {
	params := pk.params[key.Text]
	if packName, name, qualified := strings.Cut(key.Text, "/"); qualified {
		for _, ancestor := range pk.ancestors {
			if param := ancestor.ownParam(name); param != nil && param.Pack == packName {
				params = append(params, param)
			}
		}
	}
	if len(params) == 0 {
		return nil, mistake(key, "unknown parameter %q%s", key.Text, source.DidYouMean(key.Text, slices.Sorted(maps.Keys(pk.params))))
	}
	return params, nil
}

// typed gives a list whose items are all text, or all whole numbers, that type.
func typed(value any) any {
	if list, ok := value.([]any); ok && len(list) > 0 {
		for _, t := range []reflect.Type{reflect.TypeFor[[]string](), reflect.TypeFor[[]int]()} {
			if converted, err := expression.Convert(list, t); err == nil && reflect.TypeOf(list[0]) == t.Elem() {
				return converted.Interface()
			}
		}
	}
	return value
}

// override returns a parameter's value after a change. A table changes the keys
// that it has, {add = […], remove = […]} changes a list, and the rest replaces.
func override(old, change any) (any, error) {
	table, isTable := change.(map[string]any)
	oldTable, wasTable := old.(map[string]any)
	switch {
	case isTable && wasTable:
		merged := maps.Clone(oldTable)
		for _, key := range slices.Sorted(maps.Keys(table)) {
			merged[key] = table[key]
			if before, ok := oldTable[key]; ok {
				var err error
				merged[key], err = override(before, table[key])
				if err != nil {
					return nil, fmt.Errorf("%s: %w", key, err)
				}
			}
		}
		return merged, nil
	case isTable && reflect.TypeOf(old).Kind() == reflect.Slice:
		var err error
		change, err = editList(old, table)
		if err != nil {
			return nil, err
		}
	}
	converted, err := expression.Convert(change, reflect.TypeOf(old))
	if err != nil {
		return nil, err
	}
	return converted.Interface(), nil
}

func editList(old any, edits map[string]any) ([]any, error) {
	converted, err := expression.Convert(old, reflect.TypeFor[[]any]())
	if err != nil {
		return nil, err
	}
	list := slices.Clone(converted.Interface().([]any))
	for _, key := range slices.Sorted(maps.Keys(edits)) {
		items, isList := edits[key].([]any)
		switch {
		case isList && key == "add":
			list = append(list, items...)
		case isList && key == "remove":
			list = slices.DeleteFunc(list, func(item any) bool {
				return slices.ContainsFunc(items, func(gone any) bool { return reflect.DeepEqual(item, gone) })
			})
		default:
			return nil, fmt.Errorf("want a list, or {add = […], remove = […]}, not the key %q", key)
		}
	}
	return list, nil
}
