package sandbox

import (
	"bytes"
	"regexp"

	"github.com/yuin/gopher-lua/parse"
)

// In Lua 5.1 goto is an ordinary name, but gopher-lua reserves it. So the parser is shown a stand-in.
const reservedName, standInName = "goto", "goto__stand_in"

// noGoto explains a syntax error that is a goto statement. gopher-lua's would cut closures off from the locals that they share.
const noGoto = "Lua 5.1 has no goto; use break, return or if"

var (
	lineEnd       = regexp.MustCompile(`\r\n|\n\r|\r|\n`)
	gotoStatement = regexp.MustCompile(`(^|[\s;])goto\s+\w+\s*(;|end\b|else|--|$)`)
)

// hasGoto reports whether a line of source, counted from 1, seems to hold a goto statement.
func hasGoto(source []byte, line int) bool {
	lines := lineEnd.Split(string(source), line+1)
	return line > 0 && line <= len(lines) && gotoStatement.MatchString(lines[line-1])
}

// hideReservedName replaces each goto outside strings and comments.
func hideReservedName(source []byte) []byte {
	if !bytes.Contains(source, []byte(reservedName)) {
		return source
	}
	lineEnds := lineEnd.FindAllIndex(source, -1)
	scanner := parse.NewScanner(bytes.NewReader(source), "")
	var hidden []byte
	for copied := 0; ; {
		token, err := scanner.Scan(&parse.Lexer{})
		if token.Type == parse.TGoto {
			start := token.Pos.Column - 1
			if token.Pos.Line > 1 {
				start += lineEnds[token.Pos.Line-2][1]
			}
			hidden = append(append(hidden, source[copied:start]...), standInName...)
			copied = start + len(reservedName)
		}
		if err != nil || token.Type == parse.EOF { // the parser will report the error
			return append(hidden, source[copied:]...)
		}
	}
}

// trueName undoes [hideReservedName] for a field or method. A variable can keep the stand-in.
func trueName(name string) string {
	if name == standInName {
		return reservedName
	}
	return name
}
