package modfiles

import (
	"path"
	"slices"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/cycad-engine/cycad/formats/tomlfile"
	"github.com/cycad-engine/cycad/mods"
	"github.com/cycad-engine/cycad/mods/sandbox"
	"github.com/cycad-engine/cycad/mods/store"
)

// literal is a string that is typed in a file.
type literal struct {
	text string
	line int
	// callee is the Lua function, such as "cycad.spawn", whose first argument starts with it.
	callee string
}

// literalsIn returns the strings of a TOML or Lua file. One that is malformed has none: its own reader says why.
func literalsIn(m *mods.Mod, name string) []literal {
	extension := extensionOf(name)
	if extension != ".toml" && extension != ".lua" {
		return nil
	}
	data, err := m.Read(name)
	if err != nil {
		return nil
	}
	text, err := tomlfile.Text(name, data)
	if err != nil {
		return nil
	}
	if extension == ".lua" {
		return luaLiterals(text)
	}
	if _, err := tomlfile.Parse(name, text); err != nil { // it bounds the nesting
		return nil
	}
	return tomlLiterals(text)
}

func extensionOf(name string) string { return store.Fold(path.Ext(name)) }

func tomlLiterals(text []byte) (found []literal) {
	var lineEnds []int
	for i, c := range text {
		if c == '\n' {
			lineEnds = append(lineEnds, i)
		}
	}
	var visit func(node *unstable.Node)
	visit = func(node *unstable.Node) {
		if node.Kind == unstable.String || node.Kind == unstable.Key {
			line, _ := slices.BinarySearch(lineEnds, int(node.Raw.Offset))
			found = append(found, literal{text: string(node.Data), line: line + 1})
		}
		for children := node.Children(); children.Next(); {
			visit(children.Node())
		}
	}
	var parser unstable.Parser
	parser.Reset(text)
	for parser.NextExpression() {
		visit(parser.Expression())
	}
	return found
}

func luaLiterals(text []byte) (found []literal) {
	for _, l := range sandbox.Literals(text) {
		found = append(found, literal{l.Text, l.Line, l.Callee})
	}
	return found
}
