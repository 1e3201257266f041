package ecs

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/cycad-engine/cycad/ecs/asset"
)

// ErrUnbound is the error of an action whose plugin has been left out of the game.
var ErrUnbound = errors.New("the plugin that carries it out is not in this game")

// ActionCall is one run of an action. The function that carries it out may set its results.
type ActionCall struct {
	World *World
	// Subject is the thing that set off the trigger, if there is one.
	Subject ID
	// Seconds is a result: how long a trigger whose actions go in turn waits before the next.
	Seconds float64
	// Made is a result: the entity that the action created.
	Made ID
}

// actionHandlers holds a world's bound functions, by the type of their arguments.
type actionHandlers map[reflect.Type]func(*ActionCall, asset.Action) error

// BindAction says how one game carries out the actions of type T, which [asset.NewAction] has declared.
// A plugin calls it as it is built. A later binding replaces an earlier one.
func BindAction[T any](w *World, run func(call *ActionCall, action T) error) {
	var zero T
	if asset.Actions.Of(zero) == nil {
		panic(fmt.Sprintf("ecs: %T is bound, but asset.NewAction has not declared it", zero))
	}
	if w.actions == nil {
		w.actions = actionHandlers{}
	}
	w.actions[reflect.TypeFor[T]()] = func(call *ActionCall, action asset.Action) error {
		arguments, _ := action.(T) // the map's key has matched its type
		return run(call, arguments)
	}
}

// Act checks an action's arguments and carries it out, in a system's step or between ticks.
// It returns the entity that the action made, if any. An error names the action and the key.
func (w *World) Act(action asset.Action) (ID, error) {
	if kind := asset.Actions.Of(action); kind != nil {
		if err := kind.Check(action, w.checkArgument); err != nil {
			return None, fmt.Errorf("action %q: %w", kind.Name, err)
		}
	}
	call := ActionCall{World: w}
	err := call.Run(action)
	return call.Made, err
}

// Run carries out an action whose arguments have been checked already, as a level's are when it is read.
func (c *ActionCall) Run(action asset.Action) error {
	kind, run := asset.Actions.Of(action), c.World.actions[reflect.TypeOf(action)]
	if kind == nil {
		return fmt.Errorf("a %T is no action: pass a struct that asset.NewAction has declared", action)
	}
	err := ErrUnbound
	if run != nil {
		err = run(c, action)
	}
	if err != nil {
		return fmt.Errorf("action %q: %w", kind.Name, err)
	}
	return nil
}

// Things returns the entities that have any of the names, in that order. It passes over those that are gone.
func (c *ActionCall) Things(names ...string) (ids []ID) {
	const few = 4 // for more, one search serves all
	var index map[string][]ID
	if len(names) > few {
		index = map[string][]ID{}
		for id, identity := range Identities.All(c.World) {
			index[identity.Name] = append(index[identity.Name], id)
		}
		delete(index, "")
	}
	for _, name := range names {
		found := index[name]
		if found == nil {
			found = c.World.Named(name)
		}
		ids = append(ids, found...)
	}
	return ids
}

// Thing returns the oldest entity with a name, or [None].
func (c *ActionCall) Thing(name string) ID { return c.World.Find(name) }
