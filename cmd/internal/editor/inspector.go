package editor

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/cmd/internal/editor/document"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/tomlfile"
)

// exclusiveKeys gives, for a kind of entry, keys of which it can have only one.
var exclusiveKeys = map[string][]string{kindTrigger: {"radius", "size"}, kindTerrain: {"generator", "heightmap", "mesh"}}

// assetNames lists the assets that a field can name.
type assetNames interface{ names(kind string) []string }

// Inspector makes the form of the selection or of the level, and applies what is entered in it.
type Inspector struct {
	history   *History
	scene     *scene
	selection *Selection
	status    *Status
	assets    assetNames
	// camera and settings give a new table its place and its texture.
	camera   *FlyCamera
	settings *Settings

	// folded holds the state of each heading that the user has clicked, and version counts those changes.
	folded  map[string]bool
	version int
}

// SetField gives a row's key what was typed, in all the selection that shares the row. Nothing unsets it.
// A value that the reader would refuse is not taken. The error, if any, is also the status.
func (in *Inspector) SetField(row Row, typed string) error {
	value, err := parse(typed, row.Type)
	if err != nil {
		err = fmt.Errorf("%s: %w", row.Key, err)
	} else {
		err = in.setField(row, value)
	}
	in.status.Report("Set "+row.Key, err)
	return err
}

func (in *Inspector) setField(row Row, value document.Value) error {
	ids := []document.ID{row.entry}
	if len(in.selection.ids) > 1 && !row.listed && in.selection.Has(row.entry) {
		ids = in.selection.peers()
	}
	return in.history.try("set "+row.Key, func(edit *document.Edit) {
		for _, id := range ids {
			if id == 0 && value == "" {
				continue
			} else if id == 0 {
				id = edit.AddSingle(row.kind)
			}
			before := edit.Entry(id)
			if row.Switchable && before.Table().At(row.path).Tables(row.Key) != nil {
				edit.Drop(id, row.path.Into(row.Key, 0))
			}
			edit.Set(id, row.path, row.Key, value)
			if edit.Entry(id) == before {
				continue
			}
			if refusal := in.cascade(edit, before, row, value, id == ids[0] || len(ids) == 1); refusal != nil {
				edit.Fail(refusal)
				return
			}
		}
	})
}

// cascade makes the changes that follow from a new value, or refuses the value. Validating it is slow,
// so that is done for only one of many entries.
func (in *Inspector) cascade(edit *document.Edit, before *document.Entry, row Row, value document.Value, validate bool) error {
	id := before.ID
	if set := exclusiveKeys[before.Kind]; value != "" && slices.Contains(set, row.Key) {
		for _, key := range set {
			if key != row.Key {
				edit.Set(id, row.path, key, "")
			}
		}
	}
	if row.Key == "name" && len(row.path) == 0 && in.scene.byID[id] != nil {
		return in.rename(edit, in.scene.byID[id], value.Text())
	}
	if !validate && row.Type != tomlfile.OneOf {
		return nil
	}
	now := within(in.scene.describe(edit.Entry(id).Source()), row.path)
	if now == nil {
		return nil
	}
	if row.Type == tomlfile.OneOf { // the keys of the old choice mean nothing to the new
		was := within(in.scene.describe(before.Source()), row.path)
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
func (in *Inspector) rename(edit *document.Edit, it *item, name string) error {
	old := it.referent()
	if in.scene.reserved[name] {
		return fmt.Errorf("name: %q is that of something in the level that this one extends", name)
	}
	if name == "" || !it.isThing() && it.entry.Kind != kindTrigger {
		return nil
	}
	for _, other := range in.scene.items {
		if other != it && other.referent() == (referent{old.trigger, name}) {
			return fmt.Errorf("name: %q is already used", name)
		}
	}
	if old.name == "" {
		return nil
	}
	renamed := renaming{old: name}
	for _, other := range in.scene.items {
		in.scene.rename(edit, other, other.entry.ID, renamed)
	}
	return nil
}

// Suggestions returns what a row's key could be set to, where that can be listed.
func (in *Inspector) Suggestions(row Row) (names []string) {
	if row.Choices != nil {
		return row.Choices
	}
	things, triggers := namespaceOf(row.Field)
	if !things && !triggers {
		return in.assets.names(cmp.Or(row.Names, row.Key)) // a key such as "prefab" is called after what it names
	}
	names = slices.Clone(row.Words)
	if names == nil && row.Declared != nil && (row.Names == "thing" || row.Names == "creature") {
		names = []string{"player"}
	}
	for _, it := range in.scene.items {
		if r := it.referent(); r.name != "" && (things && !r.trigger || triggers && r.trigger) {
			names = append(names, r.name)
		}
		parts := it.partEntries()
		for _, name := range slices.Sorted(maps.Keys(parts)) {
			if parts[name] == kindTrigger && triggers || parts[name] != kindTrigger && things {
				names = append(names, name)
			}
		}
	}
	return names
}

// addableLists are those for which [Inspector.initialKeys] has keys.
var addableLists = []string{kindRoad, "water", "ground", kindScatter, "keep_out", kindLight, kindLink, kindTrigger}

// initialKeys returns the keys that a new table of a list starts with, placed in view. It is nil for a list that has none.
func (in *Inspector) initialKeys(key string) []document.Pair {
	const reach = 10 // metres
	pair := func(key string, value document.Value) document.Pair { return document.Pair{Key: key, Value: value} }
	middle := func() geom.Vec3 {
		at := in.camera.Aim(in.camera.middle())
		return geom.V3(round(at.X, 1), round(at.Y, 1), round(at.Z, 1))
	}
	switch key {
	case kindRoad:
		aside := in.camera.nearestAxis(geom.Vec2{X: 1}).Scale(reach)
		return []document.Pair{pair("points", document.List(position(middle().Sub(aside), true), position(middle().Add(aside), true)))}
	case "water":
		return []document.Pair{pair("height", document.Number(middle().Z+0.5)), pair("position", position(middle(), true)), pair("size", document.Number(4*reach))}
	case "shape":
		return []document.Pair{pair("position", position(middle(), true))}
	case "ground":
		return []document.Pair{pair("texture", document.Text(in.settings.Texture.Name)), pair("patches", document.Number(2*reach))}
	case kindScatter:
		return []document.Pair{pair("prefab", document.Text("base:fern")), pair("density", "200")}
	case "keep_out":
		return []document.Pair{pair("position", position(middle(), true)), pair("size", document.Numbers(reach, reach, reach))}
	case kindLight:
		return []document.Pair{pair("position", position(middle().Add(geom.Vec3{Z: roomHeight}), false))}
	case kindLink:
		return []document.Pair{pair("kind", document.Text("hinge"))}
	case kindTrigger:
		return []document.Pair{pair("name", in.scene.newNamer().after(kindTrigger)), pair("when", document.Text("start"))}
	}
	return nil
}

// Add adds a table to the list of an [AddRow]. Choice is one of the row's choices, if it has any.
func (in *Inspector) Add(row Row, choice string) {
	if row.TakesName() {
		in.addKey(row, choice)
		return
	}
	if row.Key == partsKey {
		in.changePart(in.scene.byID[row.entry], choice)
		return
	}
	pairs := in.initialKeys(row.Key)
	if row.Choices != nil {
		if !slices.Contains(row.Choices, choice) {
			in.status.ShowError(fmt.Errorf("there is no %s %q%s", row.Label, choice, tomlfile.Suggest(choice, row.Choices)))
			return
		}
		pairs = []document.Pair{{Key: variantKeys[row.Key], Value: document.Text(choice)}}
	}
	var added document.ID
	in.history.do("add "+row.Label, func(edit *document.Edit) {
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
		in.selection.Set(added)
	}
}

// TakesName reports whether an [AddRow] adds a key to a table of names, and so must be given "name = value".
func (r Row) TakesName() bool { return r.Kind == AddRow && r.Key == "" }

func (in *Inspector) addKey(row Row, typed string) {
	name, value, _ := strings.Cut(typed, "=")
	row.Key = strings.Trim(name, `" `)
	if row.Key == "" || strings.TrimSpace(value) == "" {
		in.status.ShowError(errors.New(row.Field.Help))
		return
	}
	_ = in.SetField(row, value) // the status shows a refusal
}

// Remove removes the table of an [ItemRow].
func (in *Inspector) Remove(row Row) {
	in.history.do("remove "+row.Label, func(edit *document.Edit) { edit.Drop(row.entry, row.path) })
}

// MoveUp swaps the table of an [ItemRow] with the one before it.
func (in *Inspector) MoveUp(row Row) {
	in.history.do("move up "+row.Label, func(edit *document.Edit) { edit.Raise(row.entry, row.path) })
}
