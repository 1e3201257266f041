package script

import (
	"reflect"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/schema"
	"github.com/cycad-engine/cycad/formats/tomlfile"
	"github.com/cycad-engine/cycad/systems/actions"
)

func componentAPI() section {
	return section{thingType, "Components", "These take any component, with the keys and units that files give it. Leave out the mod in the name of one that your mod declares.", []function{
		{"get", "component: string", "fields: table?", reads, "A copy of a component's fields, or nil if the thing lacks it.", getComponent},
		{"set", "component: string, fields?: table", "", changes,
			"Changes the given fields, and leaves the others. A thing that lacks the component gains it. If a field is wrong, nothing changes.", setComponent},
		{"unset", "component: string", "", changes, "Takes a component from the thing, if it has it.",
			func(c *call) int {
				c.charge(spawnFuel)
				return c.run(asset.Set{Things: []string{c.thing().Ref()}, Component: c.component().Name, Remove: true})
			}},
	}}
}

// component reads the name of a component. One without a mod is the program's own, or else built in.
func (c *call) component() *ecs.ComponentInfo {
	name := strings.ToLower(c.text())
	for _, full := range []string{c.mod + ":" + name, name} {
		if info := c.world.Component(full); info != nil && info.Public() {
			return info
		}
	}
	var names []string
	for _, info := range c.world.Components() {
		if info.Public() {
			names = append(names, strings.TrimPrefix(info.Name, c.mod+":"))
		}
	}
	c.charge(len(names) * len(name))
	c.fail("there is no component %q%s", name, tomlfile.Suggest(name, names))
	return nil
}

// queryThings is cycad.query.
func queryThings(c *call) int {
	ids := c.component().IDs(c.world)
	c.charge(len(ids))
	for c.peek() != lua.LNil {
		other := c.component()
		c.charge(len(ids))
		ids = slices.DeleteFunc(ids, func(id ecs.ID) bool { return !other.Has(c.world, id) })
	}
	return c.things(ids)
}

// componentEncoder gives texts and things as they are, and models by name. Other assets have no form in Lua.
var componentEncoder = schema.Encoder{Name: func(_ *schema.Field, value any) any {
	if id, isThing := value.(ecs.ID); isThing {
		return id
	}
	if model, isModel := value.(*asset.Model); isModel && model.Name != "" {
		return model.Name
	}
	if v := reflect.ValueOf(value); v.Kind() == reflect.String {
		return v.String()
	}
	return nil
}}

func getComponent(c *call) int {
	id, component := c.thing(), c.component()
	value := component.Value(c.world, id)
	if value == nil {
		return c.give(lua.LNil)
	}
	return c.give(c.luaOf(componentEncoder.Encode(value, nil)))
}

func setComponent(c *call) int {
	id, component := c.thing(), c.component()
	keys := schema.Document{}
	if !c.absent() {
		keys = append(keys, c.table()...)
	}
	c.charge(rayFuel)
	if value := component.Value(c.world, id); value != nil {
		c.charge(valueFuel * actions.CountValues(componentEncoder.Encode(value, nil)))
	} else {
		c.charge(spawnFuel)
	}
	return c.run(c.readAction(schema.Document{
		{Key: "action", Value: "set"}, {Key: "target", Value: id}, {Key: "component", Value: component.Name}, {Key: "keys", Value: keys},
	}))
}

// playResolver finds the things and models that a script names.
type playResolver struct{ call *call }

// Entity reads a thing, a thing's name, or false for none.
func (r playResolver) Entity(t *tomlfile.Table, key string) ecs.ID {
	if t.HasBool(key) && !t.Bool(key, false) {
		return ecs.None
	}
	if items := t.Items(key); len(items) == 1 {
		id, isThing := items[0].(ecs.ID)
		if name, isName := items[0].(string); isName {
			id = r.call.search(name)
		}
		if isThing || id != ecs.None {
			return id
		}
	}
	t.Errorf(key, "must be a thing, the name of one that exists, or false")
	return ecs.None
}

// Model reads the name of a model, or that of a prefab, which stands for its model.
func (r playResolver) Model(t *tomlfile.Table, key string) *asset.Model {
	c, name := r.call, t.String(key, "")
	model, err := c.world.Model(name)
	if err != nil && !strings.Contains(name, ":") {
		model, err = c.world.Model(c.assetName(name))
	}
	if err != nil {
		t.Errorf(key, "%v", err)
		return nil
	}
	return model
}
