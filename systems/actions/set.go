package actions

import (
	"fmt"
	"reflect"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/schema"
	"github.com/cycad-engine/cycad/formats/tomlfile"
)

// setComponent changes all of the things or, if the keys do not suit one of them, none.
func setComponent(call *ecs.ActionCall, a asset.Set) error {
	w := call.World
	component := w.Component(a.Component)
	if component == nil || !component.Public() {
		return fmt.Errorf("component: there is none named %q", a.Component)
	}
	ids := call.Things(a.Things...)
	if a.Remove {
		for _, id := range ids {
			component.Remove(w, id)
		}
		return nil
	}
	values := make([]any, len(ids))
	for i, id := range ids {
		if err := checkSuits(w, id, component); err != nil {
			return err
		}
		values[i] = component.Value(w, id)
		if values[i] == nil {
			values[i] = component.New()
		}
		keys := tomlfile.FromDocument("keys", a.Keys)
		tomlfile.Decoder{Resolver: resolver{call}, InPlay: true}.Decode(keys, values[i])
		if err := keys.Err(); err != nil {
			return err
		}
	}
	for i, id := range ids {
		component.SetValue(w, id, values[i])
	}
	return nil
}

// checkSuits applies to an entity the rules by which a prefab's file may give a component.
func checkSuits(w *ecs.World, id ecs.ID, c *ecs.ComponentInfo) error {
	switch {
	case c.Has(w, id):
	case c.Needs != nil && !c.Needs.Has(w, id):
		return fmt.Errorf("component: %q cannot have %s without %s", w.Name(id), c.Name, c.Needs.Name)
	case c.Excludes != nil && c.Excludes.Has(w, id):
		return fmt.Errorf("component: %q cannot have %s beside %s", w.Name(id), c.Name, c.Excludes.Name)
	}
	return nil
}

// resolver finds the entities that keys name. Assets were found when the action was read.
type resolver struct{ call *ecs.ActionCall }

func (resolver) Name(_ *tomlfile.Table, _ string, _ *schema.Field, typed string) string { return typed }

func (r resolver) Reference(t *tomlfile.Table, key string, f *schema.Field) any {
	items := t.Items(key)
	if len(items) != 1 {
		t.Errorf(key, "must be one %s", f.Names)
		return nil
	}
	name, isName := items[0].(string)
	switch {
	case !isName:
		return items[0]
	case f.Type == reflect.TypeFor[ecs.ID]():
		return r.call.Thing(name)
	case f.Names == "model":
		model, err := r.call.World.Model(name)
		t.Check(key, err)
		return model
	}
	t.Errorf(key, "must be the %s itself, not its name", f.Names)
	return nil
}
