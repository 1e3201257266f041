package ecs

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/schema"
)

// checkArgument tests what one of an action's arguments refers to against the world as it is now.
func (w *World) checkArgument(_ string, f *schema.Field, value reflect.Value) error {
	var names []string
	switch argument := value.Interface().(type) {
	case geom.Place:
		return w.Level.Terrain.CheckPlace(argument)
	case string:
		names = []string{argument}
	case []string:
		names = argument
	}
	for _, name := range names {
		if name == "" {
			continue
		}
		if err := w.checkName(f, name); err != nil {
			return err
		}
	}
	return nil
}

func (w *World) checkName(f *schema.Field, name string) error {
	switch {
	case asset.NamesThing(f):
		return w.checkThing(f.Names, name)
	case f.Names == "trigger" && !slices.ContainsFunc(w.Level.Triggers, func(t asset.Trigger) bool { return t.Name == name }):
		return fmt.Errorf("the level has no trigger named %.200q", name)
	case f.Names == "water" && !slices.ContainsFunc(w.Level.Waters, func(water asset.Water) bool { return water.Name == name }):
		return fmt.Errorf("the level has no water named %.200q", name)
	}
	return nil
}

func (w *World) checkThing(sort, name string) error {
	ids := w.Named(name)
	if len(ids) == 0 && !w.couldBeNamed(name) {
		return fmt.Errorf("nothing is named %.200q", name)
	}
	for _, id := range ids {
		if sort == "loose thing" && Bodies.Get(w, id) == nil {
			return fmt.Errorf("%q is not a thing with loose = true", w.Name(id))
		}
		if sort == "creature" && Healths.Get(w, id) == nil && Walkers.Get(w, id) == nil {
			return fmt.Errorf("%q is no creature", w.Name(id))
		}
	}
	return nil
}

// couldBeNamed reports whether a name that no entity has is of one that has gone or is yet to come, and so no mistake.
func (w *World) couldBeNamed(name string) bool {
	spawns := func(action asset.Action) bool {
		spawn, _ := action.(asset.Spawn)
		return spawn.Name == name
	}
	return strings.HasPrefix(name, refPrefix) || strings.EqualFold(name, asset.PlayerName) ||
		slices.ContainsFunc(w.Level.Objects, func(o asset.Object) bool { return o.Name == name }) ||
		slices.ContainsFunc(w.Level.Triggers, func(t asset.Trigger) bool { return slices.ContainsFunc(t.Do, spawns) })
}
