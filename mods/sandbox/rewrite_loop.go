package sandbox

import (
	"slices"

	"github.com/yuin/gopher-lua/ast"
)

func (r *rewriter) loop(loop ast.Stmt) ast.Stmt {
	breaks, closures, outer := r.breaks, r.closures, len(r.locals)
	switch s := loop.(type) {
	case *ast.WhileStmt:
		r.whileLoop(s)
	case *ast.RepeatStmt:
		s.Stmts = r.loopBody(s, s.Stmts)
		s.Condition = r.test(s.Condition)
	case *ast.NumberForStmt:
		s.Init, s.Limit, s.Step = r.bound(s.Init), r.bound(s.Limit), r.bound(s.Step)
		r.block(s.Stmts, s.Name)
	case *ast.GenericForStmt:
		loop = r.genericFor(s)
	}
	r.locals = r.locals[:outer]
	if r.breaks > breaks && r.closures > closures {
		return closeAfter(loop)
	}
	return loop
}

// loopBody rewrites the statements to which a loop jumps back, and leaves their locals in scope.
// The compiler misdirects a jump back to another jump, so a body that may open with one gets a spare instruction.
func (r *rewriter) loopBody(loop ast.Stmt, body []ast.Stmt) []ast.Stmt {
	spare := do(loop, declare(loop, []string{"(spare)"}))
	if len(body) == 0 {
		return []ast.Stmt{spare}
	}
	first, tests := body[0], r.constantTests
	r.statements(body[:1])
	mayJump := r.constantTests > tests || is[*ast.BreakStmt](first) || is[*ast.DoBlockStmt](first)
	r.statements(body[1:])
	if mayJump {
		return slices.Insert(body, 0, ast.Stmt(spare))
	}
	return body
}

func (r *rewriter) whileLoop(s *ast.WhileStmt) {
	tests := r.constantTests
	s.Condition = r.test(s.Condition)
	switch {
	case is[*ast.TrueExpr](s.Condition): // it compiles to nothing, so the loop jumps back to its body
		s.Stmts = r.loopBody(s, s.Stmts)
		return
	case r.constantTests > tests: // it may open with a jump, so first test a helper, which is always true
		s.Condition = at(s, &ast.LogicalOpExpr{Operator: "and", Lhs: variable(s, lengthHelper), Rhs: s.Condition})
	}
	r.statements(s.Stmts)
}

// genericFor works out the iterator's three values before the loop. In the loop's own header, the
// compiler leaves missing ones stale and loses the result of a call that is called in turn.
func (r *rewriter) genericFor(s *ast.GenericForStmt) ast.Stmt {
	r.list(s.Exprs)
	names := []string{"(iterator)", "(state)", "(control)"}
	header := declare(s, names, s.Exprs...)
	s.Exprs = []ast.Expr{variable(s, names[0]), variable(s, names[1]), variable(s, names[2])}
	r.locals = append(r.locals, s.Names...)
	s.Stmts = r.loopBody(s, s.Stmts)
	return do(s, header, s)
}

// bound rewrites a bound or step of a numeric for, which may be a string.
func (r *rewriter) bound(e ast.Expr) ast.Expr {
	if e == nil {
		return nil
	}
	e = r.expression(e)
	if isNumeric(e) {
		return e
	}
	return helperCall(e, boundHelper, e)
}

// isNumeric reports whether a rewritten expression is sure to give a number.
func isNumeric(expression ast.Expr) bool {
	switch e := expression.(type) {
	case *ast.NumberExpr:
		return true
	case *ast.UnaryMinusOpExpr:
		return isNumeric(e.Expr)
	case *ast.ArithmeticOpExpr:
		return isNumeric(e.Lhs) && isNumeric(e.Rhs)
	case *ast.FuncCallExpr:
		return sameName(e.Func, &ast.IdentExpr{Value: lengthHelper})
	}
	return false
}

// closeAfter detaches closures from a loop's locals when it ends, which a break from an inner block fails to do.
// The compiler does that at the end of any block that has a captured local, even if the capture never runs:
//
//	do local captured; LOOP; if false then return function() return captured end end end
func closeAfter(loop ast.Stmt) ast.Stmt {
	const name = "(captured)"
	returns := func(e ast.Expr) []ast.Stmt { return []ast.Stmt{at(loop, &ast.ReturnStmt{Exprs: []ast.Expr{e}})} }
	closure := at(loop, &ast.FunctionExpr{ParList: &ast.ParList{}, Stmts: returns(variable(loop, name))})
	never := at(loop, &ast.IfStmt{Condition: at(loop, &ast.FalseExpr{}), Then: returns(closure)})
	return do(loop, declare(loop, []string{name}), loop, never)
}
