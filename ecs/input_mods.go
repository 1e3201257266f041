package ecs

import (
	"slices"
	"strings"
)

// ModInput is the part of a tick's input that is for what mods declare.
type ModInput struct {
	// Held and Pressed are as in [Input], for controls named mod:name.
	Held    NameSet `cbor:"Held"`
	Pressed NameSet `cbor:"Pressed"`
	// Choice answers the question that is open, counting from 1. It is 0 for no answer.
	Choice int `cbor:"Choice"`
}

// NameSet is a set of names without spaces. Equal sets are equal values, and the zero value is empty.
type NameSet string

// Names returns the names, in order.
func (s NameSet) Names() []string { return strings.Fields(string(s)) }

// Has reports whether a name is in the set.
func (s NameSet) Has(name string) bool { return s != "" && slices.Contains(s.Names(), name) }

// With returns the set with more names.
func (s NameSet) With(names ...string) NameSet {
	all := append(s.Names(), names...)
	slices.Sort(all)
	return NameSet(strings.Join(slices.Compact(all), " "))
}

// Without returns the set without some names.
func (s NameSet) Without(names ...string) NameSet {
	return NameSet(strings.Join(slices.DeleteFunc(s.Names(), func(name string) bool { return slices.Contains(names, name) }), " "))
}
