package asset

import (
	"fmt"
	"strings"
)

// Expression is a test of other triggers.
type Expression struct {
	Op Operator
	// Trigger is the subject of [Fired] and [Holds].
	Trigger string
	// Terms are one for [Not], and two or more, taken from left to right, for the rest.
	Terms []Expression
}

// Operator is the kind of an [Expression].
type Operator uint8

// The operators.
const (
	Fired Operator = iota // the trigger has fired at least once
	Holds                 // the trigger's flag is set, or one of its conditions is true now
	Not
	And
	Or
	Xor
	Same
)

// String returns the operator as it is typed.
func (o Operator) String() string {
	return [...]string{"fired", "holds", "not", "and", "or", "xor", "=="}[min(o, Same)]
}

// Spell implements [schema.Speller].
func (e *Expression) Spell() any {
	if e == nil {
		return nil
	}
	return e.text()
}

func (e *Expression) text() string {
	if len(e.Terms) == 0 {
		return fmt.Sprintf("%v(%s)", e.Op, e.Trigger)
	}
	terms := make([]string, len(e.Terms))
	for i, term := range e.Terms {
		terms[i] = term.text()
		if len(term.Terms) > 1 {
			terms[i] = "(" + terms[i] + ")"
		}
	}
	if e.Op == Not {
		return "not " + terms[0]
	}
	return strings.Join(terms, " "+e.Op.String()+" ")
}
