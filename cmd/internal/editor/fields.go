package editor

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/cmd/internal/editor/document"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/tomlfile"
)

// rivals gives, for a kind of entry, keys of which it can have only one.
var rivals = map[string][]string{kindTrigger: {"radius", "size"}, kindTerrain: {"generator", "heightmap", "mesh"}}

// SetField gives a row's key what was typed, in all the selection that shares the row. Nothing unsets it.
// A value that the reader would refuse is not taken. The error, if any, is also the status.
func (e *Editor) SetField(row Row, typed string) error {
	e.Cancel()
	value, err := parse(typed, row.Type)
	if err != nil {
		err = fmt.Errorf("%s: %w", row.Key, err)
	} else {
		err = e.setField(row, value)
	}
	e.sync()
	e.report("Set "+row.Key, err)
	return err
}

func (e *Editor) setField(row Row, value document.Value) error {
	ids := []document.ID{row.entry}
	if len(e.selection) > 1 && len(row.path) == 0 && e.selected[row.entry] {
		ids = e.peers()
	}
	return e.File.Do("set "+row.Key, func(edit *document.Edit) {
		edit.MarkSubjects(e.selection...)
		for _, id := range ids {
			if id == 0 && value == "" {
				continue
			} else if id == 0 {
				id = edit.AddSingle(row.kind)
			}
			before := edit.Entry(id)
			edit.Set(id, row.path, row.Key, value)
			if edit.Entry(id) == before {
				continue
			}
			if refusal := e.follow(edit, before, row, value, id == ids[0] || len(ids) == 1); refusal != nil {
				edit.Fail(refusal)
				return
			}
		}
	})
}

// follow makes the changes that go with a new value, or refuses it. Asking the reader is slow, so
// of many entries only one is vetted.
func (e *Editor) follow(edit *document.Edit, before *document.Entry, row Row, value document.Value, vet bool) error {
	id := before.ID
	if set := rivals[before.Kind]; value != "" && slices.Contains(set, row.Key) {
		for _, key := range set {
			if key != row.Key {
				edit.Set(id, row.path, key, "")
			}
		}
	}
	if row.Key == "name" && len(row.path) == 0 && e.stage.byID[id] != nil {
		return e.rename(edit, e.stage.byID[id], value.Text())
	}
	if !vet && row.Type != tomlfile.OneOf {
		return nil
	}
	now := within(e.describe(edit.Entry(id)), row.path)
	if now == nil {
		return nil
	}
	if row.Type == tomlfile.OneOf { // the keys of the old choice mean nothing to the new
		was := within(e.describe(before), row.path)
		for _, key := range edit.Entry(id).Table().At(row.path).Keys() {
			if fieldOf(was, key).Key != "" && fieldOf(now, key).Key == "" {
				edit.Set(id, row.path, key, "")
			}
		}
	}
	return refusalOf(now, row.Key)
}

// refusalOf returns what the reader found wrong with the form or range of a key's value.
func refusalOf(t *tomlfile.Table, key string) error {
	problems, _ := errors.AsType[tomlfile.FileErrors](t.Err())
	_, line := t.Where(key)
	for _, p := range problems {
		_, message, _ := strings.Cut(p.Message, key+": ")
		if t.Has(key) && p.Line == line && (strings.HasPrefix(message, "must be ") || strings.Contains(message, " is not one of ")) {
			return fmt.Errorf("%s: %s", key, message)
		}
	}
	return nil
}

// rename changes all that refers to an item by its old name.
func (e *Editor) rename(edit *document.Edit, it *item, name string) error {
	old := it.referent()
	if name == "" || !it.isThing() && it.entry.Kind != kindTrigger {
		return nil
	}
	for _, other := range e.stage.items {
		if other != it && other.referent() == (referent{old.trigger, name}) {
			return fmt.Errorf("name: %q is already used", name)
		}
	}
	for _, other := range e.stage.items {
		if old.name != "" && other.mayRefer {
			renaming{old: name}.apply(edit, other.entry.ID)
		}
	}
	return nil
}

// Suggestions returns what a row's key could be set to, where that can be listed.
func (e *Editor) Suggestions(row Row) (names []string) {
	if row.Choices != nil {
		return row.Choices
	}
	if kind := slices.Index(assetKeys[:], row.Key); kind >= 0 {
		for _, a := range e.library.Search("", AssetKind(kind)) {
			names = append(names, a.Name)
		}
		return names
	}
	things, triggers := slices.Contains(thingKeys, row.Key), slices.Contains(triggerKeys, row.Key)
	switch {
	case row.Key == "who" || row.Key == "with":
		names = []string{"player", "hand", "feet", "creatures", "things", "bullets", "anything"}
	case row.Key == "level":
		return e.catalogue.Levels()
	case row.Key == "material":
		return e.catalogue.Materials()
	case row.Key == "sound":
		return e.catalogue.Sounds()
	case row.Type != tomlfile.String && row.Type != tomlfile.Strings && row.Type != tomlfile.Untyped:
		return nil
	}
	for _, it := range e.stage.items {
		if r := it.referent(); r.name != "" && (things && !r.trigger || triggers && r.trigger) {
			names = append(names, r.name)
		}
	}
	return names
}

// starter returns the keys that a new table of a list starts with, placed in view; nil if there are no usual ones.
func (e *Editor) starter(key string) []document.Pair {
	const reach = 10 // metres
	pair := func(key string, value document.Value) document.Pair { return document.Pair{Key: key, Value: value} }
	middle := func() geom.Vec3 {
		at := e.Aim(e.Camera.middle())
		return geom.V3(round(at.X, 1), round(at.Y, 1), round(at.Z, 1))
	}
	switch key {
	case kindRoad:
		aside := e.nearestAxis(geom.Vec2{X: 1}).Scale(reach)
		return []document.Pair{pair("points", document.List(position(middle().Sub(aside), true), position(middle().Add(aside), true)))}
	case "water":
		return []document.Pair{pair("height", document.Number(middle().Z+0.5)), pair("position", position(middle(), true)), pair("size", document.Number(4*reach))}
	case "shape":
		return []document.Pair{pair("position", position(middle(), true))}
	case "ground":
		return []document.Pair{pair("texture", document.Text(e.Texture.Name)), pair("patches", document.Number(2*reach))}
	case kindScatter:
		return []document.Pair{pair("prefab", document.Text("base:fern")), pair("density", "200")}
	case "link":
		return []document.Pair{pair("kind", document.Text("hinge"))}
	case kindTrigger:
		return []document.Pair{pair("name", e.newNamer().after(kindTrigger)), pair("when", document.Text("start"))}
	}
	return nil
}

// Add adds a table to the list of an [AddRow]. Choice is one of the row's choices, if it has any.
func (e *Editor) Add(row Row, choice string) {
	pairs := e.starter(row.Key)
	if row.Choices != nil {
		if !slices.Contains(row.Choices, choice) {
			e.report("", fmt.Errorf("there is no %s %q%s", row.Label, choice, tomlfile.Suggest(choice, row.Choices)))
			return
		}
		pairs = []document.Pair{{Key: leadKeys[row.Key], Value: document.Text(choice)}}
	}
	var added document.ID
	e.do("add "+row.Label, func(edit *document.Edit) {
		switch {
		case row.kind == document.Top && row.entry == 0:
			added = edit.Add(row.Key, pairs...)
			edit.MarkSubjects(added)
		case row.entry == 0:
			edit.Push(edit.AddSingle(row.kind), row.path, row.Key, pairs...)
		default:
			edit.Push(row.entry, row.path, row.Key, pairs...)
		}
	})
	if added != 0 {
		e.Select(added)
	}
}

// Remove removes the table of an [ItemRow].
func (e *Editor) Remove(row Row) {
	e.do("remove "+row.Label, func(edit *document.Edit) { edit.Drop(row.entry, row.path) })
}

// MoveUp swaps the table of an [ItemRow] with the one before it.
func (e *Editor) MoveUp(row Row) {
	e.do("move up "+row.Label, func(edit *document.Edit) { edit.Raise(row.entry, row.path) })
}
