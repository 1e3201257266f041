package trespasser

import (
	"errors"
	"fmt"
	"strings"

	"github.com/cycad-engine/cycad/ecs/asset"
)

// longestExpression, in bytes, also bounds how deeply one can nest.
const longestExpression = 4096

var binaryOperators = map[byte]asset.Operator{'&': asset.And, '|': asset.Or, '^': asset.Xor, '=': asset.Same}

// maxGates bounds how many mass triggers' own expressions are taken into one expression, as they may name each other.
const maxGates = 16

// expression returns a trigger's FireExpression, or nil if it has none, and the names in it from left to right.
// It is false if that cannot be read. Gates counts the mass triggers whose expressions have been taken in.
func (im *importer) expression(t *placed, gates *int) (e *asset.Expression, names []string, valid bool) {
	text := strings.Join(strings.Fields(t.props.Text("FireExpression", "")), "")
	if text == "" {
		return nil, nil, true
	}
	p := expressionParser{text: text, resolve: func(op asset.Operator, name string) asset.Expression {
		name = im.triggerNamed(t, im.withSpaces(name))
		names = append(names, name)
		return im.term(t, asset.Expression{Op: op, Trigger: name}, gates)
	}}
	parsed, err := p.parse()
	if err != nil {
		im.warnf("%q never fires, as its expression cannot be read: %v", t.master.name, err)
		return nil, nil, false
	}
	return &parsed, names, true
}

// term returns what the game makes of one name in a trigger's expression.
func (im *importer) term(by *placed, e asset.Expression, gates *int) asset.Expression {
	self := asset.Expression{Trigger: by.name}
	never := asset.Expression{Op: asset.Xor, Terms: []asset.Expression{self, self}}
	switch named := im.named[e.Trigger]; {
	case named == nil || named == by || e.Op == asset.Holds && named.is("CObjectTrigger"):
		return never
	case e.Op == asset.Holds && named.is("CMoreMassTrigger") && has[string](named.props, "FireExpression") && *gates < maxGates:
		*gates++
		if gate, _, _ := im.expression(named, gates); gate != nil {
			return asset.Expression{Op: asset.And, Terms: []asset.Expression{e, *gate}}
		}
	}
	return e
}

// withSpaces finds the name that an expression, which ignores spaces, must mean.
func (im *importer) withSpaces(name string) string {
	if im.named[name] == nil {
		for _, t := range im.things {
			if strings.ReplaceAll(t.name, " ", "") == name {
				return t.name
			}
		}
	}
	return name
}

// expressionParser reads the game's expressions, whose binary operators all rank alike.
type expressionParser struct {
	text    string // what is left
	resolve func(op asset.Operator, name string) asset.Expression
}

func (p *expressionParser) parse() (asset.Expression, error) {
	if len(p.text) > longestExpression {
		return asset.Expression{}, fmt.Errorf("it is longer than %d letters", longestExpression)
	}
	e, err := p.chain()
	if err == nil && p.text != "" {
		err = fmt.Errorf("%q is left over", p.text)
	}
	return e, err
}

func (p *expressionParser) eat(prefix string) (found bool) {
	p.text, found = strings.CutPrefix(p.text, prefix)
	return found
}

func (p *expressionParser) chain() (asset.Expression, error) {
	left, err := p.term()
	for err == nil && p.text != "" {
		op, binary := binaryOperators[p.text[0]]
		if !binary {
			break
		}
		p.text = p.text[1:]
		var right asset.Expression
		right, err = p.term()
		left = asset.Expression{Op: op, Terms: []asset.Expression{left, right}}
	}
	return left, err
}

func (p *expressionParser) term() (asset.Expression, error) {
	if p.eat("!") {
		e, err := p.term()
		return asset.Expression{Op: asset.Not, Terms: []asset.Expression{e}}, err
	}
	if p.eat("(") {
		e, err := p.chain()
		if err == nil && !p.eat(")") {
			err = errors.New("a bracket is not closed")
		}
		return e, err
	}
	e := asset.Expression{Op: asset.Fired}
	if p.eat("@") {
		e.Op = asset.Holds
	}
	end := strings.IndexAny(p.text+")", "!&|^=()@")
	if end == 0 {
		return e, fmt.Errorf("a name is missing before %q", p.text)
	}
	e, p.text = p.resolve(e.Op, p.text[:end]), p.text[end:]
	return e, nil
}
