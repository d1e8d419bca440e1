// Package tsgen writes the TypeScript types of the JSON that encoding/json makes of Go types.
// It also writes the keys of each game's rule files, for the rule editors.
package tsgen

import (
	"fmt"
	"maps"
	"path"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// enum is a type whose JSON is one of a few strings.
type enum interface{ Values() []string }

type generator struct {
	prefixes     map[string]string
	declarations map[string]string
}

// Generate declares the types of the values, and all that they refer to. A type's name gets the prefix
// that is given for its package's name.
func Generate(prefixes map[string]string, values ...any) string {
	g := generator{prefixes: prefixes, declarations: map[string]string{}}
	for _, value := range values {
		g.typeOf(reflect.TypeOf(value))
	}
	var out strings.Builder
	for _, name := range slices.Sorted(maps.Keys(g.declarations)) {
		out.WriteString("\n" + g.declarations[name])
	}
	return out.String()
}

func (g generator) typeOf(t reflect.Type) string {
	if t.Kind() == reflect.Pointer {
		return g.typeOf(t.Elem())
	}
	name := g.prefixes[path.Base(t.PkgPath())] + t.Name()
	if e, ok := reflect.TypeAssert[enum](reflect.Zero(t)); ok {
		g.declarations[name] = declareUnion(name, e.Values())
		return name
	}
	switch t.Kind() {
	case reflect.Struct:
		g.declareStruct(name, t)
		return name
	case reflect.Slice:
		return g.typeOf(t.Elem()) + "[]"
	case reflect.Array:
		return "[" + strings.Join(slices.Repeat([]string{g.typeOf(t.Elem())}, t.Len()), ", ") + "]"
	case reflect.Map:
		return "Record<string, " + g.typeOf(t.Elem()) + ">"
	case reflect.Interface:
		return "unknown"
	case reflect.String:
		return "string"
	case reflect.Bool:
		return "boolean"
	default:
		return "number"
	}
}

// declareUnion breaks a long declaration into lines just as the page's formatter does.
func declareUnion(name string, values []string) string {
	const lineWidth = 120
	var quoted []string
	for _, value := range values {
		quoted = append(quoted, strconv.Quote(value))
	}
	oneLine := fmt.Sprintf("export type %s = %s;", name, strings.Join(quoted, " | "))
	if len(oneLine) <= lineWidth {
		return oneLine + "\n"
	}
	return fmt.Sprintf("export type %s =\n  | %s;\n", name, strings.Join(quoted, "\n  | "))
}

func (g generator) declareStruct(name string, t reflect.Type) {
	if _, declared := g.declarations[name]; declared {
		return
	}
	g.declarations[name] = "" // so that a type may refer to itself
	var fields strings.Builder
	for _, field := range reflect.VisibleFields(t) {
		key, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		if key == "" || key == "-" {
			continue
		}
		if strings.Contains(options, "omit") {
			key += "?"
		}
		fmt.Fprintf(&fields, "  %s: %s;\n", key, g.typeOf(field.Type))
	}
	g.declarations[name] = fmt.Sprintf("export interface %s {\n%s}\n", name, &fields)
}
