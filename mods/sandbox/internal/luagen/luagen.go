// Package luagen generates Lua 5.1 programs from a seed, for differential testing.
//
// A program ends, and prints only what the language's manual fixes. So it never shows the order of
// pairs, an address, the sign of a NaN or of a computed zero, or the last digit of a transcendental function.
package luagen

import (
	_ "embed"
	"fmt"
	"math/rand/v2"
	"strings"
)

// Prelude defines the functions that programs call. Run it once, and then each program as run(chunk).
//
//go:embed prelude.lua
var Prelude string

// LastWords is what a program prints if it reaches its last line.
const LastWords = "the end"

const (
	// maxDepth is the nesting of rules beyond which an expression is a leaf.
	maxDepth = 3
	// maxNesting is the nesting of blocks beyond which a statement has no block of its own.
	maxNesting = 3
	// statementBudget is the number of statements after which blocks get no more.
	statementBudget = 14
	// functionCount is the number of function variables, f1 to f3.
	functionCount = 3
)

// context is what the place in a program allows.
type context struct {
	depth, nesting int
	// callable is the highest function variable that may be called. A body calls only lower ones, so none recurses.
	callable           int
	inLoop, hasVarargs bool
}

type generator struct {
	random     *rand.Rand
	out        strings.Builder
	statements int
}

// Program returns the program of a seed.
func Program(seed uint64) string {
	g := generator{random: rand.New(rand.NewPCG(seed, 0))}
	c := context{callable: functionCount, hasVarargs: true}
	g.expand(c, "$locals\n")
	for g.statements < statementBudget {
		g.statement(c)
	}
	g.expand(c, "$report print'"+LastWords+"'")
	return g.out.String()
}

func (g *generator) pick(choices []string) string { return choices[g.random.IntN(len(choices))] }

// expand writes a template, in which $name stands for a rule. $_ writes nothing, and so ends a name.
func (g *generator) expand(c context, template string) {
	for {
		before, after, found := strings.Cut(template, "$")
		g.out.WriteString(before)
		if !found {
			return
		}
		template = strings.TrimLeft(after, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ")
		if name := after[:len(after)-len(template)]; name != "" {
			g.rule(c, name)
		} else {
			template = strings.TrimPrefix(template, "_")
		}
	}
}

func (g *generator) rule(c context, name string) {
	switch name {
	case "block":
		g.block(c)
	case "loop":
		c.inLoop = true
		g.block(c)
	case "body", "varargBody":
		c.inLoop, c.hasVarargs = false, name == "varargBody"
		g.block(c)
		g.expand(c, " return $results ")
	case "definition":
		callable, template := g.random.IntN(functionCount), g.pick(definitions)
		if !strings.Contains(template, "NAME") { // it is called on the spot
			callable = min(callable, c.callable)
		}
		c.callable = callable
		g.expand(c, strings.ReplaceAll(template, "NAME", fmt.Sprint("f", callable+1)))
	case "f":
		fmt.Fprint(&g.out, "f", g.random.IntN(c.callable+1)) // f0 is the prelude's
	case "dots":
		g.expand(c, map[bool]string{true: "...", false: "three()"}[c.hasVarargs])
	case "exit":
		g.expand(c, map[bool]string{true: "break", false: "say('on')"}[c.inLoop])
	case "long":
		g.longList(c)
	case "end":
		g.out.WriteByte('$')
	default:
		g.choose(c, name)
	}
}

func (g *generator) choose(c context, name string) {
	if choices, ok := words[name]; ok {
		g.expand(c, g.pick(choices))
		return
	}
	e, ok := expressions[name]
	if !ok {
		panic("luagen: no rule " + name)
	}
	choices := e.compound
	if g.random.IntN(maxDepth+1) <= c.depth {
		choices = e.leaves
	}
	c.depth++
	g.expand(c, g.pick(choices))
}

func (g *generator) block(c context) {
	const maxStatements = 3
	c.nesting++
	g.endLine(c)
	for range g.random.IntN(maxStatements + 1) {
		if g.statements < 2*statementBudget {
			g.statement(c)
		}
	}
}

func (g *generator) statement(c context) {
	g.statements++
	choices := [][]string{assignments, assignments, libraryCalls, failures, controls, controls}
	if c.nesting >= maxNesting {
		choices = choices[:4]
	}
	template := g.pick(choices[g.random.IntN(len(choices))])
	if c.inLoop && g.random.IntN(8) == 0 {
		template = g.pick(exits)
	}
	g.expand(c, template)
	g.endLine(c)
}

// endLine keeps each expression on one line, since the line that an error names within one is not fixed.
func (g *generator) endLine(c context) {
	if c.depth > 0 {
		g.out.WriteByte(' ')
	} else {
		g.out.WriteByte('\n')
	}
}

// longList writes about 50 or 100 values, around which constructors store a batch.
func (g *generator) longList(c context) {
	const batch = 50
	for i := range batch*(1+g.random.IntN(2)) - 2 + g.random.IntN(5) {
		if g.random.IntN(batch) == 0 {
			g.expand(c, "$name = $N, ")
		}
		fmt.Fprint(&g.out, i%9, ",")
	}
}
