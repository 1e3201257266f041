package sandbox

import (
	"slices"
	"strconv"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

// limitToOne sets whether a call or ... gives only its first value, as it does in brackets.
func limitToOne(expression ast.Expr, limited bool) {
	switch e := expression.(type) {
	case *ast.FuncCallExpr:
		e.AdjustRet = limited
	case *ast.Comma3Expr:
		e.AdjustRet = limited
	}
}

func givesMany(expression ast.Expr) bool {
	switch e := expression.(type) {
	case *ast.FuncCallExpr:
		return !e.AdjustRet
	case *ast.Comma3Expr:
		return !e.AdjustRet
	}
	return false
}

func isLiteral(e ast.Expr) bool {
	switch e.(type) {
	case *ast.NilExpr, *ast.TrueExpr, *ast.FalseExpr, *ast.NumberExpr, *ast.StringExpr:
		return true
	}
	return false
}

func helperCall(original ast.PositionHolder, name string, arguments ...ast.Expr) *ast.FuncCallExpr {
	limitToOne(arguments[len(arguments)-1], true)
	return at(original, &ast.FuncCallExpr{Func: variable(original, name), Args: arguments, AdjustRet: true})
}

// binaryCall calls the helper of an operator. If the left operand is a local, it is read last: see [rewriter.isLocal].
func (r *rewriter) binaryCall(original ast.Expr, helper, swapped string, left, right ast.Expr) ast.Expr {
	if r.isLocal(left) {
		return helperCall(original, swapped, right, left)
	}
	return helperCall(original, helper, left, right)
}

func (r *rewriter) list(expressions []ast.Expr) {
	for i, e := range expressions {
		expressions[i] = r.expression(e)
	}
}

// test rewrites an expression whose truth decides a jump. A literal there compiles to a bare jump, or to nothing.
func (r *rewriter) test(e ast.Expr) ast.Expr {
	inner := e
	for not, ok := inner.(*ast.UnaryNotOpExpr); ok; not, ok = inner.(*ast.UnaryNotOpExpr) {
		inner = not.Expr
	}
	if isLiteral(inner) {
		r.constantTests++
	}
	return r.expression(e)
}

func (r *rewriter) expression(expression ast.Expr) ast.Expr {
	if expression == nil {
		return nil
	}
	r.descend(expression)
	defer func() { r.depth-- }()
	switch e := expression.(type) {
	case *ast.NumberExpr:
		r.numeral(e)
	case *ast.StringExpr:
		e.Value = trueName(e.Value)
		r.constant(e, e.Value)
	case *ast.IdentExpr:
		r.constant(e, e.Value)
	case *ast.AttrGetExpr:
		e.Object, e.Key = r.expression(e.Object), r.expression(e.Key)
		if !is[*ast.StringExpr](e.Key) {
			return r.binaryCall(e, indexHelper, swappedIndexHelper, e.Object, e.Key)
		}
	case *ast.TableExpr:
		return r.constructor(e)
	case *ast.FuncCallExpr:
		e.Method = trueName(e.Method)
		r.constant(e, e.Method)
		e.Func, e.Receiver = r.expression(e.Func), r.expression(e.Receiver)
		r.list(e.Args)
	case *ast.LogicalOpExpr:
		e.Lhs, e.Rhs = r.test(e.Lhs), r.expression(e.Rhs)
	case *ast.RelationalOpExpr:
		e.Lhs, e.Rhs = r.expression(e.Lhs), r.expression(e.Rhs)
	case *ast.ArithmeticOpExpr:
		e.Lhs, e.Rhs = r.expression(e.Lhs), r.expression(e.Rhs)
		if e.Operator == "%" {
			return r.binaryCall(e, moduloHelper, swappedModuloHelper, e.Lhs, e.Rhs)
		}
	case *ast.StringConcatOpExpr:
		return r.concatenation(e)
	case *ast.UnaryMinusOpExpr:
		e.Expr = r.expression(e.Expr)
	case *ast.UnaryNotOpExpr:
		e.Expr = r.expression(e.Expr)
	case *ast.UnaryLenOpExpr:
		return helperCall(e, lengthHelper, r.expression(e.Expr))
	case *ast.FunctionExpr:
		r.function(e)
	}
	return expression
}

// numeral respells a number, since the compiler reads 0010 as octal, and 1e999 or a malformed number as NaN.
func (r *rewriter) numeral(e *ast.NumberExpr) {
	n, ok := parseNumber(e.Value)
	if !ok {
		panic(refusal{e.Line(), "malformed number near " + strconv.Quote(e.Value)})
	}
	e.Value = strconv.FormatFloat(float64(n), 'e', -1, 64)
	r.constant(e, e.Value)
}

func (r *rewriter) function(e *ast.FunctionExpr, hiddenParameters ...string) {
	constants, locals, breaks := r.constants, r.locals, r.breaks
	r.constants, r.locals = map[string]bool{}, hiddenParameters
	r.block(e.Stmts, e.ParList.Names...)
	r.scopes.note(e, slices.Concat(hiddenParameters, e.ParList.Names))
	r.constants, r.locals, r.breaks = constants, locals, breaks
	r.closures++
}

func (r *rewriter) concatenation(e *ast.StringConcatOpExpr) ast.Expr {
	var parts []ast.Expr
	rest := ast.Expr(e)
	for pair, ok := e, true; ok; pair, ok = rest.(*ast.StringConcatOpExpr) {
		parts, rest = append(parts, r.expression(pair.Lhs)), pair.Rhs
	}
	return helperCall(e, concatHelper, append(parts, r.expression(rest))...)
}

// constructor leaves a table to the machine if it has only names for keys and fewer than 50 listed
// values. The compiler stores those 50 at a time, and misplaces what comes just after a full batch.
func (r *rewriter) constructor(e *ast.TableExpr) ast.Expr {
	named, computed := 0, false
	for _, field := range e.Fields {
		field.Key, field.Value = r.expression(field.Key), r.expression(field.Value)
		if field.Key != nil {
			limitToOne(field.Value, true) // or a final call is listed as well
			named++
			computed = computed || !is[*ast.StringExpr](field.Key)
		}
	}
	if computed || len(e.Fields)-named >= lua.FieldsPerFlush {
		return builtTable(e)
	}
	return helperCall(e, tableHelper, e, at(e, &ast.NumberExpr{Value: strconv.Itoa(named)}))
}

// builtTable turns a constructor into a call of [State.buildTable].
func builtTable(e *ast.TableExpr) ast.Expr {
	const batch = 10_000 // the compiler loses values past 25,550 in one list
	var shape []byte
	var values, final []*ast.Field
	for i, field := range e.Fields {
		switch {
		case field.Key != nil:
			shape, values = append(shape, keyedField), append(values, &ast.Field{Value: field.Key}, &ast.Field{Value: field.Value})
		case i == len(e.Fields)-1 && givesMany(field.Value):
			final = []*ast.Field{field}
		default:
			shape, values = append(shape, listedField), append(values, field)
		}
	}
	arguments := []ast.Expr{at(e, &ast.StringExpr{Value: string(shape)})}
	for fields := range slices.Chunk(values, batch) {
		limitToOne(fields[len(fields)-1].Value, true)
		arguments = append(arguments, at(e, &ast.TableExpr{Fields: fields}))
	}
	if final != nil {
		arguments = append(arguments, at(e, &ast.TableExpr{Fields: final}))
	}
	return helperCall(e, buildHelper, arguments...)
}
