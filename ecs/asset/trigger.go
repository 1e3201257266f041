package asset

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/ecs/schema"
)

// PlayerName stands for the player wherever a trigger names a thing.
const PlayerName = "Player"

// Trigger does something when something happens.
//
// Each time that one of its conditions comes, it is refused if it is used up, cooling down
// or still running its actions; then If is tested, then chance. A refusal is not remembered.
type Trigger struct {
	Name string `key:"name" help:"How others refer to it."`
	// When lists its conditions. With none, only a script or another trigger fires it.
	When []Condition
	If   *Expression `key:"if" names:"test" help:"A test of other triggers, such as fired(key) and not holds(power)."`
	// Times of zero is without end.
	Times  int  `key:"times" range:"1,1000000000" help:"How many times it may fire. Left out, without end."`
	OnLast bool `key:"last_only" help:"Acts only on the last of its times."`
	Renews bool `key:"renew" help:"Starts counting its times again once it has used them all."`
	// Miss is the share of its conditions' comings that it lets go by chance.
	Miss     float64 `key:"chance,inverse" default:"1" range:"0,1" help:"How likely it is to fire."`
	Delay    float64 `key:"delay" unit:"seconds" range:"0,1000000" help:"The wait from the condition to the firing. A new entry or event starts it afresh."`
	Cooldown float64 `key:"cooldown" unit:"seconds" range:"0,1000000" help:"The shortest time between firings."`
	Set      bool    `key:"set" help:"Its flag at the start. A trigger also holds while its flag is set."`

	Do    []Action
	Order Order      `key:"order" choices:"together,one_by_one,any_one,in_turn,any_in_turn" help:"How it goes through its actions. A wait makes the default in_turn."`
	Loops bool       `key:"loop" help:"Repeats actions that go in turn until the trigger's zone is empty."`
	Pause [2]float64 `key:"pause" unit:"seconds" range:"0,1000000" help:"Added after each action that goes in turn."`

	Past *TriggerPast `key:"past" help:"What has already happened to it, for a level that starts part of the way through."`
}

// TriggerPast is the state in which a trigger starts.
type TriggerPast struct {
	Fired    bool     `key:"fired" help:"Whether it has fired."`
	Count    int      `key:"count" range:"0,1000000000" help:"How many of its times it has used."`
	Next     int      `key:"next" range:"0,1000000000" help:"How many of its actions it has been through."`
	Resume   *float64 `key:"resume" unit:"seconds" range:"0,1000000" help:"If its actions are going in turn, the wait for the next."`
	Due      *float64 `key:"due" unit:"seconds" range:"0,1000000" help:"The wait for a delayed firing."`
	Cooldown float64  `key:"cooldown" unit:"seconds" range:"0,1000000" help:"What is left of its cooldown."`
	Phase    *float64 `key:"phase" unit:"seconds" range:"0,1000000" help:"The wait until its timer next changes."`
	On       bool     `key:"on" help:"Whether its timer is on until then."`
	Inside   []string `key:"inside" names:"thing" help:"Those who have entered its zone."`
	Pressed  []string `key:"pressed" names:"trigger" help:"The presses of its code so far."`
}

// Order is how a trigger goes through its actions.
type Order uint8

// The orders. Only the last two take time.
const (
	Together  Order = iota // all at once
	OneByOne               // the next one at each firing, and then round again
	AnyOne                 // one at random at each firing
	InTurn                 // each when the one before has finished
	AnyInTurn              // as many random picks as there are actions, in turn
)

func (t *Trigger) waits() bool {
	return slices.ContainsFunc(t.Do, func(action Action) bool {
		_, is := action.(Wait)
		return is
	})
}

// Complete implements [schema.Completer]. The actions must have been read already.
func (t *Trigger) Complete(given schema.Keys) {
	if t.waits() && !given.Has("order") {
		t.Order = InTurn
	}
	const inTurn = `without order = "in_turn" or "any_in_turn"`
	if t.Order < InTurn {
		refuse(given, inTurn, "pause")
	}
	if t.Loops && t.Order < InTurn {
		refuse(given, inTurn, "loop")
	}
	if t.OnLast && !given.Has("times") {
		refuse(given, "without times", "last_only")
	}
	if t.Renews && !t.OnLast {
		refuse(given, "without last_only = true", "renew")
	}
}

// Document returns the trigger as a [[trigger]] table. It leaves out settings that have no effect, which a reader refuses.
func (t Trigger) Document(e schema.Encoder) (schema.Document, error) {
	if t.Order < InTurn {
		t.Loops, t.Pause = false, [2]float64{}
	}
	t.OnLast = t.OnLast && t.Times > 0
	t.Renews = t.Renews && t.OnLast
	document := e.Encode(t, schema.Default[Trigger]())
	if t.waits() && t.Order == Together {
		document = append(document, schema.Entry{Key: "order", Value: "together"})
	}
	when, err := encodeAll(e, Conditions, t.When)
	if err != nil {
		return nil, err
	}
	if len(when) > 0 {
		document = slices.Insert(document, min(len(t.Name), 1), when[0]...)
	}
	if len(when) > 1 {
		document = append(document, schema.Entry{Key: "also", Value: when[1:]})
	}
	do, err := encodeAll(e, Actions, t.Do)
	if len(do) > 0 {
		document = append(document, schema.Entry{Key: "do", Value: do})
	}
	return document, err
}

func encodeAll[T any](e schema.Encoder, u *schema.Union, values []T) (documents []schema.Document, err error) {
	for _, value := range values {
		document, err := e.EncodeVariant(u, value)
		if err != nil {
			return nil, err
		}
		documents = append(documents, document)
	}
	return documents, nil
}

// DefaultName returns the name of the unnamed item with an index in a level's list of a kind, such as "trigger".
func DefaultName(kind string, index int) string { return fmt.Sprintf("%s #%d", kind, index+1) }

// IsDefaultName reports whether a name is a [DefaultName]. Such a name shifts as the level is edited, so saves cannot go by it.
func IsDefaultName(kind, name string) bool {
	number, found := strings.CutPrefix(name, kind+" #")
	return found && number != "" && strings.Trim(number, "0123456789") == ""
}
