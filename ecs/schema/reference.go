package schema

import (
	"cmp"
	"fmt"
	"reflect"
	"strconv"
	"strings"
)

// Markdown returns a list of the keys for a reference page, or nothing if there are none.
// Each has any default after an equals sign, and then what it takes.
func (s *Struct) Markdown() string { return listed{}.keys(s, keyScope{}) }

// listed gives the key under which each type of table stands in a list, so that none is explained twice.
type listed map[reflect.Type]string

// keyScope is what some keys inherit from the table that holds them.
type keyScope struct {
	prefix          string
	fixed, optional bool
}

func (l listed) keys(s *Struct, scope keyScope) string {
	var list strings.Builder
	for _, f := range s.Fields {
		key, fixed := scope.prefix+f.Key, scope.fixed || f.Fixed
		switch {
		case f.Inline:
			list.WriteString(l.keys(f.Struct, keyScope{scope.prefix, fixed, scope.optional || f.Optional}))
		case f.Struct == nil:
			list.WriteString(f.entry(scope) + "\n")
		case l[f.Struct.Type] != "":
			fmt.Fprintf(&list, "%s It has the keys of `%s`.\n", f.entry(scope), l[f.Struct.Type])
		default:
			l[f.Struct.Type] = key
			list.WriteString(f.entry(scope) + "\n" + l.keys(f.Struct, keyScope{prefix: key + ".", fixed: fixed}))
		}
	}
	return list.String()
}

// entry returns the key's line of a list.
func (f *Field) entry(scope keyScope) string {
	line, help := "- `"+scope.prefix+f.Key+"`", f.Help
	var notes []string
	value := f.shownDefault()
	if value != "" {
		line += " = " + value
	}
	if f.Kind != Bool || value == "" {
		notes = append(notes, f.Takes())
	}
	if f.Required && !scope.optional {
		notes = append(notes, "required")
	}
	if f.Fixed && !scope.fixed {
		notes = append(notes, "read-only in play")
	}
	if f.Play {
		notes = append(notes, "only in play")
	}
	if len(notes) > 0 {
		line += " (" + strings.Join(notes, "; ") + ")"
	}
	if f.Like != "" {
		help += fmt.Sprintf(" `%s` takes any other name.", f.Like)
	}
	if help != "" {
		line += ": " + help
	}
	return line
}

func (f *Field) shownDefault() string {
	switch {
	case f.Required:
		return ""
	case f.Default != "" || f.Optional:
		return strings.ReplaceAll(f.Default, ",", ", ")
	case f.Kind == Bool:
		return strconv.FormatBool(f.Inverse)
	case f.Kind == Choice && f.Type.Kind() != reflect.String:
		return f.Choice(reflect.Zero(f.Type))
	case (f.Kind == Int || f.Kind == Float) && f.Min <= 0 && f.Max >= 0:
		return "0"
	}
	return ""
}

// Takes says in words what the key takes, with its unit and any range that it states.
func (f *Field) Takes() string {
	words := map[Kind]string{
		Bool: "true or false", Int: "whole number", Float: "number", Text: "text", Colour: "colour", Span: "number or [from, to]",
		Numbers: "numbers", Texts: "texts", Points: "[x, y] points", Table: "table", Tables: "tables",
	}[f.Kind]
	switch {
	case f.Kind == Map:
		return "name = " + f.Element.Takes()
	case f.Kind == Choice:
		return "`" + strings.Join(f.Choices, "`, `") + "`"
	case f.Names != "" && f.Kind == Texts:
		return f.Names + ", or a list"
	case f.Names != "":
		return f.Names
	case f.IsPlace():
		words = "[x, y] or [x, y, z]"
	case f.Kind == Vector:
		words = "[" + strings.Join([]string{"x", "y", "z"}[:f.Type.NumField()], ", ") + "]"
	case f.Kind == Int || f.Kind == Float:
		words = cmp.Or(f.Unit, words)
	}
	if f.Unit != "" && words != f.Unit {
		words += " in " + f.Unit
	}
	switch {
	case f.Min == -f.Max && f.Max >= maxDegrees:
	case f.Max >= Reach:
		words += ", from " + plain(f.Min)
	default:
		words += ", " + plain(f.Min) + " to " + plain(f.Max)
	}
	return words
}
