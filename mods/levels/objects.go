package levels

import (
	"cmp"
	"errors"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/schema"
	"github.com/cycad-engine/cycad/mods/assets"
	"github.com/cycad-engine/cycad/mods/store"
)

var (
	// prefabLists are the lists whose entries are made from prefabs.
	prefabLists = []string{"object", "creature"}
	// thingLists are all those whose entries become a level's objects. They share one set of names.
	thingLists = slices.Concat(prefabLists, []string{store.LightList})
)

// typedThing is an [[object]] or a [[creature]].
type typedThing struct {
	*store.Source
	name, list string
}

// isWhole reports whether the table says what the thing is and where, as one that only changes another need not.
func (t typedThing) isWhole() bool {
	return t.Sets("position") && t.saysWhat()
}

func (t typedThing) saysWhat() bool {
	return slices.ContainsFunc([]string{"prefab", "species", "generator", "model", "box", "occluder"}, t.Sets)
}

// readObjects places the objects of the imported level, each [[object]], each [[creature]], and then the parts of assemblies.
// Any objects that the level already has stay as they are.
func (y *layout) readObjects() {
	things, byName := y.typedThings()
	for _, o := range y.imported.Objects {
		y.addImported(o, byName)
	}
	changes := map[string]typedThing{}
	for _, thing := range things {
		if _, imported := y.indices[thing.name]; imported && byName[thing.name].Source == nil {
			continue
		}
		if y.namesPart(thing, byName) || !thing.isWhole() && y.isInherited(thing.Source, "name") && y.wasRemoved(thing.name, thingLists...) {
			changes[thing.name] = thing
			continue
		}
		if y.refuseStray(thing, things) {
			continue
		}
		var o asset.Object
		at := y.readThing(thing, &o)
		y.add(o, at, thing.Source)
	}
	y.expand(changes)
}

// typedThings returns the tables in order, and by name.
func (y *layout) typedThings() (things []typedThing, byName map[string]typedThing) {
	byName = map[string]typedThing{}
	for _, list := range prefabLists {
		for i, section := range y.source.Sections(list) {
			thing := typedThing{section, section.String("name", asset.DefaultName(list, i)), list}
			if _, own := y.indices[thing.name]; own {
				section.Errorf("name", "%q stands for the assembly itself", thing.name)
			}
			if first, taken := byName[thing.name]; taken {
				_, line := first.Where("name")
				section.Errorf("name", "%q is already used on line %d", thing.name, line)
			}
			things, byName[thing.name] = append(things, thing), thing
		}
	}
	return things, byName
}

// addImported adds an object of the imported level, and takes from byName the table that changes it.
func (y *layout) addImported(o asset.Object, byName map[string]typedThing) {
	thing, changed := byName[o.Name]
	if y.source.Lineage.Replaced(listOf(o.Prefab)) || y.removals.removes(o.Name, thingLists...) || y.onlyTyped && !changed {
		y.gone[store.EntryName{List: "object", Name: o.Name}] = true
		return
	}
	if !changed {
		y.indices[o.Name] = len(y.level.Objects)
		y.level.Objects, y.placed = append(y.level.Objects, o), append(y.placed, placed{})
		return
	}
	delete(byName, o.Name)
	at := y.changeThing(thing, &o, PlacementOf(o.Transform))
	y.add(o, at, thing.Source)
}

func listOf(p *asset.Prefab) string {
	if ecs.Creatures.In(p) != nil {
		return "creature"
	}
	return "object"
}

// add stands an object on the terrain, and adds it to the level.
func (y *layout) add(o asset.Object, at asset.Placement, section *store.Source) {
	o.Transform, y.indices[o.Name] = ecs.Place(o.Prefab, at, y.level.Terrain), len(y.level.Objects)
	y.level.Objects = append(y.level.Objects, o)
	y.placed = append(y.placed, placed{section, asset.Mount{OnGround: at.Position.OnGround, Rotation: at.Rotation}})
}

// readThing reads a table that says all there is to say of an object.
func (y *layout) readThing(s typedThing, o *asset.Object) asset.Placement {
	*o = asset.Object{Name: s.name, Prefab: readThingPrefab(s)}
	return readPlacement(s.Source, o, y.level.Terrain)
}

// changeThing reads a table over an object that the level was given.
func (y *layout) changeThing(s typedThing, o *asset.Object, at asset.Placement) asset.Placement {
	if flag(s.Table, store.ReplaceKey) {
		return y.readThing(s, o)
	}
	if slices.ContainsFunc([]string{"prefab", "species", "generator"}, s.Sets) {
		o.Prefab, at.Scale = readThingPrefab(s), 0
	} else {
		o.Prefab = assets.Override(s.Source, o.Prefab, s.name)
	}
	s.InheritDocument(keysOf(ObjectForm{Placement: at, Hidden: o.Hidden, Asleep: o.Asleep}))
	return readPlacement(s.Source, o, y.level.Terrain)
}

// readThingPrefab returns the prefab that a table names, or the one that it spells out itself.
// After a problem that is an empty one, so that the rest of the table is still checked.
func readThingPrefab(s typedThing) *asset.Prefab {
	var p *asset.Prefab
	switch {
	case s.list == "creature":
		s.Require("species")
		p = override(s, assets.SpeciesKind.At(s.Source, "species"))
	case s.Has("prefab"):
		found, err := findPrefab(s.Source)
		if circle, is := errors.AsType[*store.CircleError](err); is {
			s.Errorf("prefab", "the assembly %q holds itself", circle.Name)
		} else {
			s.Check("prefab", err)
		}
		p = override(s, assets.Remake(s.Source, withoutParts(s.Source, found), ownName(s), objectKeys))
	case s.Has("model") || s.Has("generator") || s.Has("box") || s.Has("occluder"):
		own := *s.Source
		own.Name = ownName(s)
		p = assets.ReadPrefab(&own)
	default:
		s.Errorf("", "needs a prefab, a model or a generator")
	}
	return cmp.Or(p, asset.NewPrefab(""))
}

// objectKeys are those that place an [[object]], which no generator's key can take over.
var objectKeys = []string{"name", "prefab", "position", "heading", "pitch", "roll", "scale", "group", "asleep", "hidden", "buried", "follows", "shape"}

// ownName returns the name of a prefab that is made for one object.
func ownName(s typedThing) string {
	if s.Entry != nil {
		return asset.PartName(s.Name, s.name)
	}
	return s.name
}

func findPrefab(s *store.Source) (*asset.Prefab, error) {
	name := s.AssetName("prefab")
	return assets.PrefabKind(s.Store, name).Find(s.Store, s.Entry, name)
}

// withoutParts returns the body of an assembly, if the object asks for that alone. The prefab may be nil.
func withoutParts(s *store.Source, p *asset.Prefab) *asset.Prefab {
	const key = "parts"
	if p == nil || p.Parts == nil {
		flag(s.Table, key) // it is harmless, and an editor is not to offer it
		return p
	}
	if s.Bool(key, true) {
		return p
	}
	return p.Parts.Objects[0].Prefab
}

// override reads the keys with which an object differs from its prefab.
func override(s typedThing, p *asset.Prefab) *asset.Prefab {
	if p == nil {
		s.Quietly(func() { assets.Override(s.Source, asset.NewPrefab(""), s.name) }) // so that they are not called unknown
		return nil
	}
	return assets.Override(s.Source, p, s.name)
}

// readPlacement reads the [ObjectForm] of an object that has its prefab, and its own shape.
func readPlacement(s *store.Source, o *asset.Object, terrain *asset.Terrain) asset.Placement {
	form := schema.Default[ObjectForm]()
	form.Scale = cmp.Or(o.Prefab.UsualScale, 1)
	assets.Decode(s, &form)
	if !s.Has("position") {
		form.Position = geom.OnGround(0, 0) // so that it is not also reported as buried
	} else {
		s.Check("position", terrain.CheckPlace(form.Position))
	}
	if form.Scale > assets.UncheckedScale {
		assets.CheckExtent(s, "scale", o.Prefab, form.Scale)
	}
	o.Hidden, o.Asleep = form.Hidden, form.Asleep
	assets.ReadOwnShape(s, o)
	return form.Placement
}
