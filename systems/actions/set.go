package actions

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/schema"
	"github.com/cycad-engine/cycad/formats/tomlfile"
)

// maxComponentValues bounds the values in one component that is set, as its lists and tables can grow each time.
const maxComponentValues = 4096

// setComponent changes all of the things or, if the keys do not suit one of them, none.
func setComponent(call *ecs.ActionCall, a asset.Set) error {
	w := call.World
	component := w.Component(a.Component)
	if component == nil || !component.Public() {
		return fmt.Errorf("component: there is none named %q", a.Component)
	}
	ids := call.Things(a.Things...)
	if a.Remove && component == ecs.Transforms.Info() {
		return errors.New("remove: every thing has a transform")
	}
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
			values[i] = component.Initial(w, id)
		}
		keys := tomlfile.FromDocument("keys", a.Keys)
		tomlfile.Decoder{Resolver: resolver{call}, InPlay: true}.Decode(keys, values[i])
		if err := keys.Err(); err != nil {
			return err
		}
		if CountValues(schema.Encoder{}.Encode(values[i], nil)) > maxComponentValues {
			return fmt.Errorf("keys: a component may hold at most %d values", maxComponentValues)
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
		return fmt.Errorf("component: %s cannot have %q, as it has no %q", w.Name(id), c.Name, c.Needs.Name)
	case c.Excludes != nil && c.Excludes.Has(w, id):
		return fmt.Errorf("component: %s cannot have %q, as it has %q", w.Name(id), c.Name, c.Excludes.Name)
	}
	return nil
}

// addModels makes the models that a level's triggers may set known by name, so that a save can refer to them.
func addModels(w *ecs.World) {
	for _, trigger := range w.Level.Triggers {
		for _, action := range trigger.Do {
			a, _ := action.(asset.Set)
			for _, entry := range a.Keys {
				if model, isModel := entry.Value.(*asset.Model); isModel && model != nil {
					w.AddModel(model)
				}
			}
		}
	}
}

// resolver finds the entities that keys name. Assets were found when the action was read.
type resolver struct{ call *ecs.ActionCall }

func (resolver) Name(_ *tomlfile.Table, _ string, _ *schema.Field, typed string) string { return typed }

func (r resolver) Reference(t *tomlfile.Table, key string, f *schema.Field) any {
	if f.Type == reflect.TypeFor[ecs.ID]() && t.HasBool(key) && !t.Bool(key, false) {
		return ecs.None
	}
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

// CountValues returns how many values a document's value holds, itself included.
func CountValues(value any) int {
	count := 1
	switch value := value.(type) {
	case schema.Document:
		for _, entry := range value {
			count += CountValues(entry.Value)
		}
	case []schema.Document:
		for _, item := range value {
			count += CountValues(item)
		}
	case []any:
		for _, item := range value {
			count += CountValues(item)
		}
	}
	return count
}
