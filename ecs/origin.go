package ecs

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// Object returns the level's object that the entity began as, or nil.
func (w *World) Object(id ID) *asset.Object {
	if index := int(id) - int(ObjectID(0)); index >= 0 && index < len(w.Level.Objects) && w.Level.Objects[index].Prefab != vacant {
		return &w.Level.Objects[index]
	}
	return nil
}

// Prefab returns what the entity was made from, or nil. Its components say what it is now.
func (w *World) Prefab(id ID) *asset.Prefab {
	if object := w.Object(id); object != nil {
		return object.Prefab
	}
	if _, lost := slices.BinarySearch(w.loading.lost, id); lost {
		return vacant
	}
	identity := (*Identity)(w.identities.find(id))
	if identity == nil || identity.Prefab == "" {
		return nil
	}
	prefab, _ := w.FindPrefab(identity.Prefab) // Spawn refuses a name that gives an error, and Load drops it
	return prefab
}

// objectPrefix, before the name of one of the level's objects, stands for its prefab as the level has it.
const objectPrefix = "level:"

// PrefabNameOf returns a name under which [World.Spawn] makes another entity like one, or nothing if it has no prefab.
func (w *World) PrefabNameOf(id ID) string {
	if object := w.Object(id); object != nil && object.Name != "" {
		return objectPrefix + object.Name
	}
	identity, _ := Identities.Read(w, id)
	return identity.Prefab
}

// FindPrefab returns what [World.Spawn] makes of a name.
func (w *World) FindPrefab(name string) (*asset.Prefab, error) {
	if prefab := w.prefabs[name]; prefab != nil {
		return prefab, nil
	}
	if wanted, ofLevel := strings.CutPrefix(name, objectPrefix); ofLevel {
		if i := slices.IndexFunc(w.Level.Objects, func(o asset.Object) bool { return o.Name == wanted && o.Prefab != nil }); i >= 0 {
			w.prefabs[name] = w.Level.Objects[i].Prefab
			return w.prefabs[name], nil
		}
	}
	if w.Catalogue == nil {
		return nil, fmt.Errorf("cannot spawn %q: this world has no catalogue", name)
	}
	prefab, err := w.Catalogue.Prefab(name)
	if whole, part, isPart := strings.Cut(name, partMark); err != nil && isPart {
		prefab, err = w.findPart(whole, part)
	}
	if err != nil {
		return nil, err
	}
	w.notePrefab(prefab)
	w.prefabs[name] = prefab
	return prefab, nil
}

func (w *World) notePrefab(prefab *asset.Prefab) {
	for _, c := range bundleOf(prefab) {
		w.bundled[c.Name] = true
	}
}

// original returns a pointer to the value that the files give an entity, or nil. The value may be shared.
func (w *World) original(c *ComponentInfo, id ID) any {
	if c.derive != nil {
		return c.derive(w, id)
	}
	prefab := w.player
	if id != PlayerID {
		prefab = w.Prefab(id)
	}
	value := bundleOf(prefab).Get(c.Name)
	if value != nil && reflect.TypeOf(value).Elem() != c.GoType {
		value = nil // the level was read with other mods than this world has
	}
	if object := w.Object(id); object != nil && c.place != nil {
		return c.place(object, value)
	}
	return value
}

// ModelOf returns the model of a prefab, or nil if it has none.
func ModelOf(prefab *asset.Prefab) *asset.Model {
	if drawing := Drawings.In(prefab); drawing != nil {
		return drawing.Model
	}
	return nil
}

// BoxesOf returns the collision boxes of a prefab, if it is solid.
func BoxesOf(prefab *asset.Prefab) []asset.Collider {
	if shape := Colliders.In(prefab); shape != nil {
		return shape.Boxes
	}
	return nil
}

func bundleOf(prefab *asset.Prefab) asset.Bundle {
	if prefab == nil {
		return nil
	}
	return prefab.Components
}

// BoundsOf returns the box round what is drawn of a prefab or, if nothing is, round its boxes. It takes in any parts.
func BoundsOf(p *asset.Prefab) geom.Bounds {
	if p.Parts != nil {
		return p.Parts.Bounds
	}
	if m := ModelOf(p); m != nil && len(m.Details) > 0 {
		return m.Bounds()
	}
	return Colliders.In(p).Bounds()
}

// partMark joins the name of an assembly and that of one of its objects, to make a name for that object's prefab.
const partMark = "#"

// PartPrefab returns the name by which [World.Spawn] finds the prefab of one of an assembly's objects.
func PartPrefab(assembly, part string) string { return assembly + partMark + part }

func (w *World) findPart(assembly, part string) (*asset.Prefab, error) {
	whole, err := w.Catalogue.Prefab(assembly)
	if err != nil {
		return nil, err
	}
	if whole.Parts != nil {
		if i := slices.IndexFunc(whole.Parts.Objects, func(o asset.Object) bool { return o.Name == part }); i >= 0 {
			return whole.Parts.Objects[i].Prefab, nil
		}
	}
	return nil, fmt.Errorf("%q has no part %q", assembly, part)
}
