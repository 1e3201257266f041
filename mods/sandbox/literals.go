package sandbox

import (
	"bytes"

	"github.com/yuin/gopher-lua/parse"
)

// Literal is a string that is typed in Lua source.
type Literal struct {
	Text string
	Line int
	// Callee is the function, such as "cycad.spawn", whose first argument starts with it.
	Callee string
}

// Literals returns the strings of a UTF-8 source, as far as it can be scanned.
func Literals(text []byte) (found []Literal) {
	if bytes.HasPrefix(text, []byte("#")) {
		text = append([]byte("--"), text...)
	}
	scanner, lexer := parse.NewScanner(bytes.NewReader(text), ""), new(parse.Lexer)
	callee, previous := "", 0 // the dotted name just scanned, and the type of the last token
	for {
		token, err := scanner.Scan(lexer)
		if err != nil || token.Type == parse.EOF {
			return found
		}
		switch {
		case token.Type == parse.TString:
			found = append(found, Literal{Text: token.Str, Line: token.Pos.Line, Callee: callee})
			callee = ""
		case token.Type == parse.TIdent && previous == '.':
			callee += "." + token.Str
		case token.Type == parse.TIdent:
			callee = token.Str
		case token.Type != '.' && token.Type != '(':
			callee = ""
		}
		previous = token.Type
	}
}
