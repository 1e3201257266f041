package sandbox

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/yuin/gopher-lua/ast"
)

const (
	// maxDepth bounds how deeply code may nest, since the compiler recurses.
	maxDepth = 600
	// maxConstants bounds the different numbers, strings and names in a function, since the compiler's
	// time grows with their square.
	maxConstants = 6000
)

// The helpers are locals whose names no script can type.
const concatHelper, lengthHelper, storeHelper, keyHelper, tableHelper = "(..)", "(#)", "(store)", "(key)", "(table)"

var helperNames = []string{concatHelper, lengthHelper, storeHelper, keyHelper, tableHelper}

// refusal is the panic with which the rewriter gives up.
type refusal struct {
	line   int
	reason string
}

// rewriter replaces whatever the machine would do wrongly, or for free, with calls of helpers.
type rewriter struct {
	depth     int
	constants map[string]bool // of the function being rewritten
}

func (r *rewriter) descend(node ast.PositionHolder) {
	if r.depth++; r.depth > maxDepth {
		panic(refusal{node.Line(), fmt.Sprintf("the code is nested more than %d deep", maxDepth)})
	}
}

func (r *rewriter) constant(node ast.PositionHolder, text string) {
	if r.constants[text] = true; len(r.constants) > maxConstants {
		panic(refusal{node.Line(), fmt.Sprintf("one function has over %d different constants; split it", maxConstants)})
	}
}

// at gives a new node the line of the one that it replaces.
func at[T ast.PositionHolder](original ast.PositionHolder, node T) T {
	node.SetLine(original.Line())
	node.SetLastLine(max(original.Line(), original.LastLine()))
	return node
}

func helperCall(original ast.PositionHolder, name string, arguments ...ast.Expr) *ast.FuncCallExpr {
	switch last := arguments[len(arguments)-1].(type) {
	case *ast.FuncCallExpr:
		last.AdjustRet = true
	case *ast.Comma3Expr:
		last.AdjustRet = true
	}
	return at(original, &ast.FuncCallExpr{Func: at(original, &ast.IdentExpr{Value: name}), Args: arguments, AdjustRet: true})
}

func (r *rewriter) block(statements []ast.Stmt) {
	for i, statement := range statements {
		r.descend(statement)
		statements[i] = r.statement(statement)
		r.depth--
	}
}

func (r *rewriter) list(expressions []ast.Expr) {
	for i, e := range expressions {
		expressions[i] = r.expression(e)
	}
}

func (r *rewriter) statement(statement ast.Stmt) ast.Stmt {
	switch s := statement.(type) {
	case *ast.AssignStmt:
		r.list(s.Lhs)
		r.list(s.Rhs)
		if len(s.Lhs) > 1 || len(s.Rhs) > 1 {
			return assignSeveral(s)
		}
		return assignOne(s, s.Lhs[0], s.Rhs[0])
	case *ast.LocalAssignStmt:
		r.list(s.Exprs)
	case *ast.FuncCallStmt:
		s.Expr = r.expression(s.Expr)
	case *ast.DoBlockStmt:
		r.block(s.Stmts)
	case *ast.WhileStmt:
		s.Condition = r.expression(s.Condition)
		r.block(s.Stmts)
	case *ast.RepeatStmt:
		s.Condition = r.expression(s.Condition)
		r.block(s.Stmts)
	case *ast.IfStmt:
		s.Condition = r.expression(s.Condition)
		r.block(s.Then)
		r.block(s.Else)
	case *ast.NumberForStmt:
		s.Init, s.Limit, s.Step = r.expression(s.Init), r.expression(s.Limit), r.expression(s.Step)
		r.block(s.Stmts)
	case *ast.GenericForStmt:
		r.list(s.Exprs)
		r.block(s.Stmts)
	case *ast.FuncDefStmt:
		r.expression(s.Name.Func)
		r.expression(s.Name.Receiver)
		r.expression(s.Func)
	case *ast.ReturnStmt:
		r.list(s.Exprs)
	}
	return statement
}

// assignOne sends a store under a computed key through the helper, which charges for the gap that it may open.
func assignOne(original ast.Stmt, target, value ast.Expr) ast.Stmt {
	if field, ok := target.(*ast.AttrGetExpr); ok && !isName(field.Key) {
		return at(original, &ast.FuncCallStmt{Expr: helperCall(original, storeHelper, field.Object, field.Key, value)})
	}
	return at(original, &ast.AssignStmt{Lhs: []ast.Expr{target}, Rhs: []ast.Expr{value}})
}

func isName(key ast.Expr) bool {
	_, ok := key.(*ast.StringExpr)
	return ok
}

// assignSeveral works everything out before it stores anything, as `a, b = b, a` needs.
func assignSeveral(s *ast.AssignStmt) ast.Stmt {
	block := at(s, &ast.DoBlockStmt{})
	hold := func(e ast.Expr) ast.Expr {
		name := fmt.Sprintf("(place %d)", len(block.Stmts))
		block.Stmts = append(block.Stmts, at(s, &ast.LocalAssignStmt{Names: []string{name}, Exprs: []ast.Expr{e}}))
		return at(s, &ast.IdentExpr{Value: name})
	}
	values := at(s, &ast.LocalAssignStmt{Exprs: s.Rhs})
	for i, target := range s.Lhs {
		values.Names = append(values.Names, fmt.Sprintf("(value %d)", i))
		if field, ok := target.(*ast.AttrGetExpr); ok {
			if field.Object = hold(field.Object); !isName(field.Key) {
				field.Key = hold(field.Key)
			}
		}
	}
	block.Stmts = append(block.Stmts, values)
	for i, target := range slices.Backward(s.Lhs) {
		block.Stmts = append(block.Stmts, assignOne(s, target, at(s, &ast.IdentExpr{Value: values.Names[i]})))
	}
	return block
}

func (r *rewriter) expression(expression ast.Expr) ast.Expr {
	if expression == nil {
		return nil
	}
	r.descend(expression)
	defer func() { r.depth-- }()
	switch e := expression.(type) {
	case *ast.NumberExpr:
		r.constant(e, e.Value)
	case *ast.StringExpr:
		r.constant(e, e.Value)
	case *ast.IdentExpr:
		r.constant(e, e.Value)
	case *ast.AttrGetExpr:
		e.Object, e.Key = r.expression(e.Object), r.expression(e.Key)
	case *ast.TableExpr:
		return r.constructor(e)
	case *ast.FuncCallExpr:
		r.constant(e, e.Method)
		e.Func, e.Receiver = r.expression(e.Func), r.expression(e.Receiver)
		r.list(e.Args)
	case *ast.LogicalOpExpr:
		e.Lhs, e.Rhs = r.expression(e.Lhs), r.expression(e.Rhs)
	case *ast.RelationalOpExpr:
		e.Lhs, e.Rhs = r.expression(e.Lhs), r.expression(e.Rhs)
	case *ast.ArithmeticOpExpr:
		e.Lhs, e.Rhs = r.expression(e.Lhs), r.expression(e.Rhs)
	case *ast.StringConcatOpExpr:
		return r.concatenation(e)
	case *ast.UnaryMinusOpExpr:
		e.Expr = r.expression(e.Expr)
	case *ast.UnaryNotOpExpr:
		e.Expr = r.expression(e.Expr)
	case *ast.UnaryLenOpExpr:
		return helperCall(e, lengthHelper, r.expression(e.Expr))
	case *ast.FunctionExpr:
		outer := r.constants
		r.constants = map[string]bool{}
		r.block(e.Stmts)
		r.constants = outer
	}
	return expression
}

func (r *rewriter) concatenation(e *ast.StringConcatOpExpr) ast.Expr {
	var parts []ast.Expr
	rest := ast.Expr(e)
	for pair, ok := e, true; ok; pair, ok = rest.(*ast.StringConcatOpExpr) {
		parts, rest = append(parts, r.expression(pair.Lhs)), pair.Rhs
	}
	return helperCall(e, concatHelper, append(parts, r.expression(rest))...)
}

func (r *rewriter) constructor(e *ast.TableExpr) ast.Expr {
	keyed := 0
	for _, field := range e.Fields {
		field.Key, field.Value = r.expression(field.Key), r.expression(field.Value)
		if field.Key != nil {
			if keyed++; !isName(field.Key) {
				field.Key = helperCall(field.Key, keyHelper, field.Key)
			}
		}
	}
	return helperCall(e, tableHelper, e, at(e, &ast.NumberExpr{Value: strconv.Itoa(keyed)}))
}
