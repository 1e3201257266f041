package script

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/schema"
	"github.com/cycad-engine/cycad/formats/tomlfile"
	"github.com/cycad-engine/cycad/mods"
	"github.com/cycad-engine/cycad/mods/assets"
)

// maxComponentValues bounds the values in one component that scripts fill, as its lists and tables can grow with each set.
const maxComponentValues = 4096

func componentAPI() section {
	return section{thingType, "Components", "These take any component, with the keys and units that files give it. Leave out the mod in the name of one that your mod declares.", []function{
		{"get", "component: string", "fields: table?", reads, "A copy of a component's fields, or nil if the thing lacks it.", getComponent},
		{"set", "component: string, fields?: table", "", changes,
			"Changes the given fields, and leaves the others. A thing that lacks the component gains it. If a field is wrong, nothing changes.", setComponent},
		{"unset", "component: string", "", changes, "Takes a component from the thing, if it has it.",
			func(c *call) int {
				id, component := c.thing(), c.component()
				if component == ecs.Transforms.Info() {
					c.fail("every thing has a transform")
				}
				c.charge(spawnFuel)
				component.Remove(c.world, id)
				return 0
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
	w := c.world
	id, component := c.thing(), c.component()
	var fields schema.Document
	if !c.absent() {
		fields = c.table()
	}
	c.charge(rayFuel)
	value := component.Value(w, id)
	if value == nil {
		c.checkFits(component, id)
		c.charge(spawnFuel)
		value = component.Initial(w, id)
	}
	c.decode(fmt.Sprintf("component %q", component.Name), fields, value)
	count := countValues(componentEncoder.Encode(value, nil))
	c.charge(count * valueFuel)
	if count > maxComponentValues {
		c.fail("a component may hold at most %d values", maxComponentValues)
	}
	component.SetValue(w, id, value)
	return 0
}

// checkFits fails if a thing cannot gain a component, by the rules that hold in files.
func (c *call) checkFits(component *ecs.ComponentInfo, id ecs.ID) {
	if needed := component.Needs; needed != nil && !needed.Has(c.world, id) {
		c.fail("%s cannot have %q, as it has no %q", c.world.Name(id), component.Name, needed.Name)
	}
	if excluded := component.Excludes; excluded != nil && excluded.Has(c.world, id) {
		c.fail("%s cannot have %q, as it has %q", c.world.Name(id), component.Name, excluded.Name)
	}
}

// decode reads fields over a component's value, as if they were typed in the script's file.
func (c *call) decode(title string, fields schema.Document, value any) {
	catalogue, ok := c.world.Catalogue.(*mods.Catalogue)
	if !ok {
		c.fail("this game has no mods")
	}
	source := catalogue.Store.SourceOf(tomlfile.FromDocument(title, fields), c.home(catalogue))
	tomlfile.Decoder{Resolver: playResolver{assets.Resolver{Source: source}, c}, InPlay: true}.Decode(source.Table, value)
	if err := source.Err(); err != nil {
		c.fail("%v", err)
	}
}

// playResolver adds the things in the world to what the names in a file can stand for.
type playResolver struct {
	assets.Resolver
	call *call
}

func (r playResolver) Reference(t *tomlfile.Table, key string, f *schema.Field) any {
	switch {
	case f.Type == idType:
		return r.thing(t, key)
	case f.Names == "model":
		return r.model(t, key)
	}
	return r.Resolver.Reference(t, key, f)
}

// thing reads a thing, a thing's name, or false for none.
func (r playResolver) thing(t *tomlfile.Table, key string) ecs.ID {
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

// model reads the name of a model, or that of a prefab, which stands for its model.
func (r playResolver) model(t *tomlfile.Table, key string) any {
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
