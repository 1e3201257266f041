package levels

import (
	"errors"
	"fmt"
	"strings"
	"unicode"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/mods/store"
)

// longestExpression, in bytes, also bounds how deeply one can nest.
const longestExpression = 4096

// ranks lists the binary operators, the loosest first.
var ranks = []asset.Operator{asset.Or, asset.Xor, asset.And, asset.Same}

// readExpression reads a test such as "fired(gate) and not holds(power)". It is nil if key is not set.
func (st *stage) readExpression(s *store.Source, key string) *asset.Expression {
	p := expressionParser{text: s.String(key, ""), named: func(name string) { st.checkTrigger(s, key, name) }}
	if !s.Has(key) {
		return nil
	}
	if len(p.text) > longestExpression {
		s.Errorf(key, "must be at most %d letters long", longestExpression)
		return nil
	}
	e, err := p.chain(0)
	if err == nil && strings.TrimSpace(p.text) != "" {
		err = p.expected("and, or, xor or ==")
	}
	s.Check(key, err)
	return &e
}

type expressionParser struct {
	text  string // what is left
	named func(trigger string)
}

func (p *expressionParser) expected(what string) error {
	if left := strings.TrimSpace(p.text); left != "" {
		return fmt.Errorf("expected %s before %q", what, left)
	}
	return fmt.Errorf("expected %s at the end", what)
}

// eat takes a word or sign, in any letter case, if it comes next.
func (p *expressionParser) eat(token string) bool {
	text := strings.TrimSpace(p.text)
	if len(text) < len(token) || !strings.EqualFold(text[:len(token)], token) {
		return false
	}
	rest := text[len(token):]
	if rest != "" && unicode.IsLetter(rune(token[0])) && unicode.IsLetter(rune(rest[0])) {
		return false
	}
	p.text = rest
	return true
}

// chain reads terms joined by operators of one rank or tighter.
func (p *expressionParser) chain(rank int) (asset.Expression, error) {
	if rank == len(ranks) {
		return p.term()
	}
	joined := asset.Expression{Op: ranks[rank]}
	for more := true; more; more = p.eat(ranks[rank].String()) {
		term, err := p.chain(rank + 1)
		if err != nil {
			return joined, err
		}
		joined.Terms = append(joined.Terms, term)
	}
	if len(joined.Terms) == 1 {
		return joined.Terms[0], nil
	}
	return joined, nil
}

func (p *expressionParser) term() (e asset.Expression, err error) {
	switch {
	case p.eat("not"):
		e, err = p.term()
		return asset.Expression{Op: asset.Not, Terms: []asset.Expression{e}}, err
	case p.eat("("):
		e, err = p.chain(0)
		if err == nil && !p.eat(")") {
			err = p.expected(`")"`)
		}
		return e, err
	case p.eat("fired"):
		e.Op = asset.Fired
	case p.eat("holds"):
		e.Op = asset.Holds
	default:
		return e, p.expected("fired(NAME) or holds(NAME)")
	}
	if !p.eat("(") {
		return e, p.expected(`"("`)
	}
	name, rest, closed := strings.Cut(p.text, ")")
	if !closed {
		return e, errors.New("a bracket is not closed")
	}
	e.Trigger, p.text = strings.TrimSpace(name), rest
	p.named(e.Trigger)
	return e, nil
}
