package sandbox

import (
	"fmt"
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

// gopher-lua notes where each local begins, but gives its end to another local. This file works the ends out again,
// so that an error can name the right one.

// scopedLocal is a local, in the order in which the compiler declares them.
type scopedLocal struct {
	name     string
	register int
	// lastLine is the last on which it is sure to be in scope.
	lastLine int
}

// scopeWalk lists the locals of one rewritten function.
type scopeWalk struct {
	locals []scopedLocal
	active int
}

func (w *scopeWalk) declare(lastLine int, names ...string) {
	for _, name := range names {
		w.locals, w.active = append(w.locals, scopedLocal{name, w.active, lastLine}), w.active+1
	}
}

// block walks statements that belong to an owner and begin with some locals.
func (w *scopeWalk) block(owner ast.PositionHolder, statements []ast.Stmt, names ...string) {
	lastLine := math.MaxInt
	if owner != nil {
		lastLine = owner.LastLine() - 1 // more may follow its end, on the same line
		if n := len(statements); n > 0 {
			lastLine = min(lastLine, max(statements[n-1].Line(), statements[n-1].LastLine()))
		}
	}
	outer := w.active
	w.declare(lastLine, names...)
	for _, statement := range statements {
		switch s := statement.(type) {
		case *ast.LocalAssignStmt:
			w.declare(lastLine, s.Names...)
		case *ast.DoBlockStmt:
			w.block(s, s.Stmts)
		case *ast.WhileStmt:
			w.block(s, s.Stmts)
		case *ast.RepeatStmt:
			w.block(s, s.Stmts)
		case *ast.IfStmt:
			w.block(s, s.Then)
			w.block(s, s.Else)
		case *ast.NumberForStmt:
			w.block(s, s.Stmts, "(for index)", "(for limit)", "(for step)", s.Name)
		case *ast.GenericForStmt:
			w.block(s, s.Stmts, slices.Concat([]string{"(for generator)", "(for state)", "(for control)"}, s.Names)...)
		}
	}
	w.active = outer
}

// scopes holds the locals of a file's functions, by their line and names.
type scopes map[string][]scopedLocal

func scopeKey(line int, names []string) string { return fmt.Sprint(line, names) }

// note adds a function that has been rewritten.
func (s scopes) note(function *ast.FunctionExpr, parameters []string) {
	var w scopeWalk
	w.block(nil, function.Stmts, parameters...)
	names := make([]string, len(w.locals))
	for i, local := range w.locals {
		names[i] = local.name
	}
	s[scopeKey(function.Line(), names)] = w.locals
}

// mend sets the ends of the locals of a compiled function, and of those inside it.
func (s scopes) mend(proto *lua.FunctionProto) {
	names := make([]string, len(proto.DbgLocals))
	for i, local := range proto.DbgLocals {
		names[i], local.EndPc = local.Name, local.StartPc
	}
	locals := s[scopeKey(proto.LineDefined, names)]
	var open []int // the locals in scope, innermost last
	next := 0
	for pc, line := range proto.DbgSourcePositions {
		for ; next < len(locals) && proto.DbgLocals[next].StartPc <= pc; next++ {
			open = append(open[:min(len(open), locals[next].register)], next)
		}
		for len(open) > 0 && locals[open[len(open)-1]].lastLine < line {
			open = open[:len(open)-1]
		}
		for register, i := range open {
			if locals[i].register == register {
				proto.DbgLocals[i].EndPc = pc + 1
			}
		}
	}
	for _, inner := range proto.FunctionPrototypes {
		s.mend(inner)
	}
}
