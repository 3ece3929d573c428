package redact

import "reflect"

// A Quoter is a part of a document that quotes from a file. Cutting a quotation
// could split a secret, so it is left until [Gate.MaskAll] hands the part its gate.
type Quoter interface {
	Quote(*Gate)
}

// MaskAll masks every string that can be reached from a pointer through exported fields.
// It changes structs in place. Maps and lists of plain values may be shared with
// a pack or a case, so it replaces them with copies.
func (g *Gate) MaskAll(pointer any) {
	w := walker{newValueMasker(g)}
	w.walk("", reflect.ValueOf(pointer))
}

// MaskValue is [Gate.MaskAll] for a plain value that is judged together with its name, as in password = "…".
func (g *Gate) MaskValue(name string, value any) any {
	w := walker{newValueMasker(g)}
	w.walk(keyLead(name), reflect.ValueOf(&value))
	return value
}

type walker struct{ valueMasker }

// walk masks v, which is a pointer or can be set. The lead is what stands before it, or "".
func (w walker) walk(lead string, v reflect.Value) {
	switch v.Kind() {
	case reflect.String:
		v.SetString(w.masked(lead, v.String()))
	case reflect.Pointer:
		w.walk(lead, v.Elem())
	case reflect.Struct:
		w.walkFields(v)
	case reflect.Slice, reflect.Array:
		w.walkItems(lead, v)
	case reflect.Interface:
		if digits := digitsOf(v.Interface()); lead != "" && w.masked(lead, digits) != digits {
			v.Set(reflect.ValueOf(w.masked(lead, digits)))
		} else if !v.IsNil() {
			v.Set(w.maskedCopy(lead, v.Elem()))
		}
	case reflect.Map:
		if v.Len() > 0 {
			v.Set(w.maskedMap(lead, v))
		}
	}
}

func (w walker) walkFields(v reflect.Value) {
	if quoter, ok := v.Addr().Interface().(Quoter); ok {
		quoter.Quote(w.gate)
	}
	for i := range v.NumField() {
		if field := v.Field(i); field.CanSet() {
			w.walk("", field)
		}
	}
}

func (w walker) walkItems(lead string, v reflect.Value) {
	if v.Kind() == reflect.Slice && v.Len() > 0 && v.Type().Elem().Kind() != reflect.Struct {
		v.Set(reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v))
	}
	word := func(i int) string { return textOf(v.Index(i)) }
	for i := range v.Len() {
		w.walk(itemLead(lead, i, word), v.Index(i))
	}
}

// textOf returns the string that v is or holds, or "".
func textOf(v reflect.Value) string {
	if v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	if v.Kind() != reflect.String {
		return ""
	}
	return v.String()
}

func (w walker) maskedCopy(lead string, v reflect.Value) reflect.Value {
	copied := reflect.New(v.Type()).Elem()
	copied.Set(v)
	w.walk(lead, copied)
	return copied
}

func (w walker) maskedMap(lead string, v reflect.Value) reflect.Value {
	table := reflect.MakeMapWithSize(v.Type(), v.Len())
	plain, _ := v.Interface().(map[string]any) // Only decoded data pairs a name with a value.
	for key, value := range v.Seq2() {
		name := ""
		if key.Kind() == reflect.String {
			name = key.String()
		}
		masked := w.maskedCopy("", key)
		for name != "" && table.MapIndex(masked).IsValid() { // Two secrets can look alike when masked.
			masked.SetString(masked.String() + "*")
		}
		table.SetMapIndex(masked, w.maskedCopy(entryLead(lead, name, textsOf(plain)), value))
	}
	return table
}
