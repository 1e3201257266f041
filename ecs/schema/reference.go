package schema

import (
	"cmp"
	"fmt"
	"reflect"
	"strconv"
	"strings"
)

// Markdown returns a table of the keys for a reference page, or nothing if there are none.
func (s *Struct) Markdown() string {
	rows := s.rows("", false)
	if len(rows) == 0 {
		return ""
	}
	return "| Key | Value | Default | Meaning |\n|---|---|---|---|\n" + strings.Join(rows, "")
}

func (s *Struct) rows(prefix string, fixed bool) (rows []string) {
	for _, f := range s.Fields {
		if f.Inline {
			for _, row := range f.Struct.rows(prefix, fixed || f.Fixed) {
				if f.Optional { // its keys may all be left out
					row = strings.Replace(row, "| required |", "|  |", 1)
				}
				rows = append(rows, row)
			}
			continue
		}
		help := f.Help
		if f.Like != "" {
			help += fmt.Sprintf(" `%s` takes any other name.", f.Like)
		}
		if f.Fixed && !fixed {
			help += " It cannot be changed in play."
		}
		if f.Play {
			help += " Only in play."
		}
		rows = append(rows, fmt.Sprintf("| `%s%s` | %s | %s | %s |\n", prefix, f.Key, f.Takes(), f.shownDefault(), strings.TrimSpace(help)))
		if f.Struct != nil {
			rows = append(rows, f.Struct.rows(prefix+f.Key+".", fixed || f.Fixed)...)
		}
	}
	return rows
}

func (f *Field) shownDefault() string {
	switch {
	case f.Required:
		return "required"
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
