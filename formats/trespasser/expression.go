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

// expression returns a trigger's FireExpression, or nil if it has none. It is false if that cannot be read.
func (im *importer) expression(t *placed) (*asset.Expression, bool) {
	text := strings.Join(strings.Fields(t.props.Text("FireExpression", "")), "")
	if text == "" {
		return nil, true
	}
	p := expressionParser{text: text, resolve: func(name string) string { return im.triggerNamed(t, im.withSpaces(name)) }}
	e, err := p.parse()
	if err != nil {
		im.warnf("%q never fires, as its expression cannot be read: %v", t.master.name, err)
		return nil, false
	}
	return &e, true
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
	resolve func(name string) string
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
	e.Trigger, p.text = p.resolve(p.text[:end]), p.text[end:]
	return e, nil
}
