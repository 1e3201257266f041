package sandbox

import (
	"fmt"
	"slices"

	"github.com/yuin/gopher-lua/ast"
)

const (
	// maxDepth bounds how deeply code may nest, since the compiler recurses.
	maxDepth = 600
	// maxConstants bounds the different numbers, strings and names in a function, since the compiler's
	// time grows with their square.
	maxConstants = 6000
)

// refusal is the panic with which the rewriter gives up.
type refusal struct {
	line   int
	reason string
}

// rewriter replaces whatever gopher-lua would compile or run wrongly, or for free, with forms that it
// gets right and with calls of helpers. This file has the statements.
type rewriter struct {
	depth int
	// constants and locals are those of the function being rewritten. Only locals in scope are listed.
	constants map[string]bool
	locals    []string
	scopes    scopes
	// These count what has been met so far, so that a loop can tell what it contains.
	breaks, closures, constantTests int
}

func (r *rewriter) descend(node ast.PositionHolder) {
	r.depth++
	if r.depth > maxDepth {
		panic(refusal{node.Line(), fmt.Sprintf("the code is nested more than %d deep", maxDepth)})
	}
}

func (r *rewriter) constant(node ast.PositionHolder, text string) {
	r.constants[text] = true
	if len(r.constants) > maxConstants {
		panic(refusal{node.Line(), fmt.Sprintf("one function has over %d different constants; split it", maxConstants)})
	}
}

// isLocal reports whether an expression is a local of this function. Lua 5.1 reads such an operand
// only when it applies the operator, and so sees what the operands after it have assigned to it.
func (r *rewriter) isLocal(e ast.Expr) bool {
	name, ok := e.(*ast.IdentExpr)
	return ok && slices.Contains(r.locals, name.Value)
}

// at gives a new node the line of the one that it replaces.
func at[T ast.PositionHolder](original ast.PositionHolder, node T) T {
	node.SetLine(original.Line())
	node.SetLastLine(max(original.Line(), original.LastLine()))
	return node
}

func variable(original ast.PositionHolder, name string) ast.Expr {
	return at(original, &ast.IdentExpr{Value: name})
}

func declare(original ast.PositionHolder, names []string, values ...ast.Expr) ast.Stmt {
	return at(original, &ast.LocalAssignStmt{Names: names, Exprs: values})
}

func do(original ast.PositionHolder, statements ...ast.Stmt) *ast.DoBlockStmt {
	return at(original, &ast.DoBlockStmt{Stmts: statements})
}

// block rewrites statements in a scope of their own, which starts with some locals.
func (r *rewriter) block(statements []ast.Stmt, locals ...string) {
	outer := len(r.locals)
	r.locals = append(r.locals, locals...)
	r.statements(statements)
	r.locals = r.locals[:outer]
}

func (r *rewriter) statements(statements []ast.Stmt) {
	for i, statement := range statements {
		r.descend(statement)
		statements[i] = r.statement(statement)
		r.depth--
	}
}

func (r *rewriter) statement(statement ast.Stmt) ast.Stmt {
	switch s := statement.(type) {
	case *ast.AssignStmt:
		return r.assignment(s)
	case *ast.LocalAssignStmt:
		r.declaration(s)
	case *ast.FuncCallStmt:
		s.Expr = r.expression(s.Expr)
	case *ast.DoBlockStmt:
		r.block(s.Stmts)
	case *ast.WhileStmt, *ast.RepeatStmt, *ast.NumberForStmt, *ast.GenericForStmt:
		return r.loop(s)
	case *ast.BreakStmt:
		r.breaks++
	case *ast.IfStmt:
		s.Condition = r.test(s.Condition)
		r.block(s.Then)
		r.block(s.Else)
	case *ast.FuncDefStmt:
		r.expression(s.Name.Func)
		r.expression(s.Name.Receiver)
		if s.Name.Func == nil {
			s.Name.Method = trueName(s.Name.Method)
			r.function(s.Func, "self")
		} else {
			r.function(s.Func)
		}
	case *ast.ReturnStmt:
		r.list(s.Exprs)
	case *ast.LabelStmt:
		panic(refusal{s.Line(), noGoto})
	}
	return statement
}

func (r *rewriter) declaration(s *ast.LocalAssignStmt) {
	r.list(s.Exprs)
	r.locals = append(r.locals, s.Names...)
	// The compiler takes `local f = function` for `local function f`, in which f sees itself.
	// The parser gives only the latter a last line. A spare value keeps the compiler from confusing them.
	if len(s.Names) == 1 && len(s.Exprs) == 1 && s.LastLine() == 0 && is[*ast.FunctionExpr](s.Exprs[0]) {
		s.Exprs = append(s.Exprs, at(s, &ast.NilExpr{}))
	}
}

func is[T ast.PositionHolder](node ast.PositionHolder) bool {
	_, ok := node.(T)
	return ok
}

func (r *rewriter) assignment(s *ast.AssignStmt) ast.Stmt {
	for _, target := range s.Lhs {
		if field, ok := target.(*ast.AttrGetExpr); ok {
			field.Object, field.Key = r.expression(field.Object), r.expression(field.Key)
		} else {
			r.expression(target)
		}
	}
	r.list(s.Rhs)
	if len(s.Lhs) == 1 && len(s.Rhs) == 1 && r.isDirect(s.Lhs[0], s.Rhs[0]) {
		return assignOne(s, s.Lhs[0], s.Rhs[0])
	}
	return r.assignThroughLocals(s)
}

// isDirect reports whether [assignOne] can assign a value that has not been worked out first.
func (r *rewriter) isDirect(target, value ast.Expr) bool {
	field, ok := target.(*ast.AttrGetExpr)
	switch {
	case !ok:
		// The compiler builds `and` and `or` in the local itself: it skips the store, or stores too early.
		return !r.isLocal(target) || !is[*ast.LogicalOpExpr](value)
	case isNamedField(field):
		return true
	}
	return !r.isLocal(field.Object) && !r.isLocal(field.Key) || r.isInert(field.Key) && r.isInert(value)
}

// isInert reports whether working out an expression can run no code, and so cannot assign to a local.
func (r *rewriter) isInert(e ast.Expr) bool { return isLiteral(e) || r.isLocal(e) }

// isNamedField reports whether the machine can store a field by itself. It cannot store into a constant.
func isNamedField(field *ast.AttrGetExpr) bool {
	object := field.Object
	return is[*ast.StringExpr](field.Key) && (is[*ast.IdentExpr](object) || is[*ast.AttrGetExpr](object) || is[*ast.FuncCallExpr](object))
}

func assignOne(original ast.Stmt, target, value ast.Expr) ast.Stmt {
	if field, ok := target.(*ast.AttrGetExpr); ok && !isNamedField(field) {
		return at(original, &ast.FuncCallStmt{Expr: helperCall(original, storeHelper, field.Object, field.Key, value)})
	}
	// Brackets round a call or ... change nothing here, but the compiler would overwrite other locals.
	limitToOne(value, false)
	return at(original, &ast.AssignStmt{Lhs: []ast.Expr{target}, Rhs: []ast.Expr{value}})
}

// assignThroughLocals works everything out before it stores anything, as `a, b = b, a` needs.
func (r *rewriter) assignThroughLocals(s *ast.AssignStmt) ast.Stmt {
	block := do(s)
	hold := func(e ast.Expr, laterTargets []ast.Expr) ast.Expr {
		if isLiteral(e) || r.isLocal(e) && !slices.ContainsFunc(laterTargets, func(target ast.Expr) bool { return sameName(e, target) }) {
			return e
		}
		name := fmt.Sprintf("(place %d)", len(block.Stmts))
		block.Stmts = append(block.Stmts, declare(s, []string{name}, e))
		return variable(s, name)
	}
	names := make([]string, len(s.Lhs))
	for i, target := range s.Lhs {
		names[i] = fmt.Sprintf("(value %d)", i)
		if field, ok := target.(*ast.AttrGetExpr); ok {
			field.Object = hold(field.Object, s.Lhs[i+1:])
			field.Key = hold(field.Key, s.Lhs[i+1:])
		}
	}
	block.Stmts = append(block.Stmts, declare(s, names, s.Rhs...))
	for i, target := range slices.Backward(s.Lhs) {
		block.Stmts = append(block.Stmts, assignOne(s, target, variable(s, names[i])))
	}
	return block
}

func sameName(a, b ast.Expr) bool {
	first, firstIsName := a.(*ast.IdentExpr)
	second, secondIsName := b.(*ast.IdentExpr)
	return firstIsName && secondIsName && first.Value == second.Value
}
