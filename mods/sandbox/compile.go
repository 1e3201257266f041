package sandbox

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
	"github.com/yuin/gopher-lua/parse"
	"golang.org/x/text/unicode/norm"

	"github.com/cycad-engine/cycad/formats/tomlfile"
)

// MaxSource is the length of the longest file of Lua, in bytes.
const MaxSource = 256 << 10

// Chunk is a compiled file. Any number of states may share it.
type Chunk struct{ proto *lua.FunctionProto }

// Compile reads Lua as [tomlfile.Text] decodes it. Messages call it name.
// Accents are composed, as in TOML, so that a name typed in each is the same name.
func Compile(name string, source []byte) (chunk *Chunk, err error) {
	if len(source) > MaxSource {
		return nil, fmt.Errorf("%s:1: the file is over the limit of %d KB; split it and use require", name, MaxSource>>10)
	}
	source, err = tomlfile.Text(name, source)
	if err != nil {
		return nil, err
	}
	source = norm.NFC.Bytes(source)
	if bytes.HasPrefix(source, []byte("#")) {
		source = append([]byte("--"), source...)
	}
	defer func() {
		if failure := recover(); failure != nil {
			refused, ok := failure.(refusal)
			if !ok {
				refused = refusal{1, fmt.Sprint("cannot be compiled: ", failure)}
			}
			chunk, err = nil, fmt.Errorf("%s:%d: %s", name, refused.line, refused.reason)
		}
	}()
	statements, err := parse.Parse(bytes.NewReader(hideReservedName(source)), name)
	if wrong, ok := errors.AsType[*parse.Error](err); ok {
		line, near := wrong.Pos.Line, fmt.Sprintf("near '%.40s'", trueName(wrong.Token))
		if hasGoto(source, line) {
			return nil, fmt.Errorf("%s:%d: %s", name, line, noGoto)
		}
		if line == parse.EOF {
			line, near = 1+bytes.Count(bytes.TrimRight(source, "\n"), []byte("\n")), "at the end of the file (a missing 'end'?)"
		}
		return nil, fmt.Errorf("%s:%d: %s %s", name, line, strings.TrimSpace(wrong.Message), near)
	} else if err != nil {
		return nil, fmt.Errorf("%s:1: %w", name, err)
	}
	r := &rewriter{scopes: scopes{}}
	proto, err := lua.Compile(r.withHelpers(statements), name)
	if wrong, ok := errors.AsType[*lua.CompileError](err); ok {
		return nil, fmt.Errorf("%s:%d: %s", name, max(1, wrong.Line), wrong.Message)
	}
	if err != nil {
		return nil, fmt.Errorf("%s:1: %w", name, err)
	}
	checkSize(proto)
	r.scopes.mend(proto)
	return &Chunk{proto}, nil
}

// checkSize refuses a function that overflows the fields of the machine's instructions, which the compiler does not check.
func checkSize(proto *lua.FunctionProto) {
	const maxUpvalues, maxJump = 255, 1<<17 - 1
	if len(proto.DbgUpvalues) > maxUpvalues || len(proto.Code) > maxJump {
		panic(refusal{max(1, proto.LineDefined), "the function is too long, or uses too many locals of other functions; split it"})
	}
	for _, inner := range proto.FunctionPrototypes {
		checkSize(inner)
	}
}

// withHelpers turns a file into one that takes the helpers and returns the rewritten file as a function.
func (r *rewriter) withHelpers(statements []ast.Stmt) []ast.Stmt {
	body := &ast.FunctionExpr{ParList: &ast.ParList{HasVargs: true}, Stmts: statements}
	body.SetLine(1)
	if len(statements) > 0 {
		last := statements[len(statements)-1]
		body.SetLastLine(max(last.Line(), last.LastLine()))
	}
	return []ast.Stmt{
		&ast.LocalAssignStmt{Names: helperNames, Exprs: []ast.Expr{&ast.Comma3Expr{}}},
		&ast.ReturnStmt{Exprs: []ast.Expr{r.expression(body)}},
	}
}

// Load returns a chunk as a function of this state.
func (s *State) Load(chunk *Chunk) lua.LValue {
	s.L.Push(s.L.NewFunctionFromProto(chunk.proto))
	for _, helper := range s.helpers {
		s.L.Push(helper)
	}
	s.L.Call(len(s.helpers), 1) // this is only the code of withHelpers, which cannot fail
	defer s.L.Pop(1)
	return s.L.Get(-1)
}
