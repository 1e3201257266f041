package editor

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/cmd/internal/editor/document"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/tomlfile"
)

// Duplicate copies the selection to beside itself, with its links and triggers, and selects the copies.
func (c *Commands) Duplicate() {
	c.history.Cancel()
	chosen, all, err := c.copied()
	if len(all) == 0 {
		c.history.status.ShowError(err)
		return
	}
	right := c.camera.nearestAxis(geom.Vec2{X: 1})
	shift := right.Scale(math.Ceil(math.Abs(boundsOf(c.selection.placed()).Size().Dot(right))))
	c.stamp("duplicate "+c.selection.label(), all, chosen, shift, c.scene.copyable)
}

// copied returns the selected items that can be copied, and after that many of them whatever belongs to those.
func (c *Commands) copied() (chosen int, items []*item, err error) {
	for _, id := range c.selection.ids {
		it := c.scene.byID[id]
		if it.entry.Parent != nil && !c.scene.standsAlone(it) {
			return 0, nil, fmt.Errorf("%s is in the original game's own files, which cannot be copied from; extract the game, and extend its level there", it.name)
		}
		if it.entry.Listed() {
			items = append(items, it)
		}
	}
	return len(items), append(items, c.scene.belongings(items)...), nil
}

// belongings returns the links that hold some things, the entries that change their parts, and the triggers that name no other thing.
func (s *scene) belongings(owners []*item) (found []*item) {
	things, among := map[string]bool{}, map[*item]bool{}
	for _, it := range owners {
		among[it] = true
		things[it.name] = things[it.name] || it.isThing() && it.name != ""
	}
	isOwned := func(name string) bool { return things[name] || things[wholeOf(name)] }
	for _, it := range s.items {
		belongs := false
		switch {
		case wholeOf(it.name) != it.name:
			belongs = things[wholeOf(it.name)]
		case it.entry.Kind == kindLink:
			belongs = isOwned(it.entry.Get("object").Text())
		case it.entry.Kind == kindTrigger:
			named := slices.DeleteFunc(s.references(it, isOwned), func(r referent) bool { return !s.isThingOrPart(r) })
			belongs = len(named) > 0 && !slices.ContainsFunc(named, func(r referent) bool { return !isOwned(r.name) })
		}
		if belongs && !among[it] && (it.entry.Parent == nil || s.standsAlone(it)) {
			found = append(found, it)
		}
	}
	return found
}

// isThingOrPart reports whether a name is that of one of the level's things or of a part of one, and not a word such as "player".
func (s *scene) isThingOrPart(r referent) bool {
	whole := wholeOf(r.name)
	return (!r.trigger || whole != r.name) && slices.ContainsFunc(s.items, func(it *item) bool { return it.name == whole && it.isThing() })
}

// stamp adds a moved copy of each item, and selects the first few. A copy keeps its name and group if those are free.
// Copies that refer to things which were copied too refer to those copies.
func (c *Commands) stamp(label string, items []*item, chosen int, shift geom.Vec3, text func(*item) *document.Entry) {
	names, renamed, groups := c.scene.newNamer(), renaming{}, map[string]document.Value{}
	copies := make([]document.ID, len(items))
	c.history.do(label, func(edit *document.Edit) {
		for i, it := range items {
			copies[i] = edit.Copy(text(it))
			if it.name != "" && wholeOf(it.name) == it.name {
				name := names.like(it.name)
				edit.Set(copies[i], nil, "name", name)
				renamed[it.referent()] = name.Text()
			}
			if it.group != "" {
				if groups[it.group] == "" {
					groups[it.group] = names.like(it.group)
				}
				edit.Set(copies[i], nil, groupKey, groups[it.group])
			}
			c.scene.shift(edit, it, copies[i], shift)
		}
		for i, it := range items {
			c.scene.rename(edit, it, copies[i], renamed)
		}
		edit.MarkSubjects(copies[:chosen]...)
	})
	c.selection.Set(copies[:chosen]...)
}

// shift moves every place that the copy of an item gives, those of its actions too. What stands on the ground stays on it.
func (s *scene) shift(edit *document.Edit, it *item, id document.ID, by geom.Vec3) {
	move := func(at document.Path, key string) {
		value := it.entry.Table().At(at).Get(key)
		if points := pointsOf(value); points != nil {
			for i := range points {
				points[i] = points[i].Add(by.XY())
			}
			edit.Set(id, at, key, pointList(points))
		} else if n := append(value.Numbers(), 0); len(n) > 2 {
			edit.Set(id, at, key, position(geom.V3(n[0], n[1], n[2]).Add(by), len(n) == 3))
		}
	}
	for _, key := range []string{"position", pointsKey} {
		move(nil, key)
		move(document.Path{{Key: patrolKey}}, key)
		move(document.Path{{Key: "guard"}}, key)
	}
	if it.entry.Kind != kindTrigger {
		return
	}
	visitFields(s.describe(it.entry.Source()), nil, func(at document.Path, f tomlfile.Field) {
		if len(at) > 0 && (f.Key == pointsKey || f.Declared != nil && f.Declared.IsPlace()) {
			move(at, f.Key)
		}
	})
}

// visitFields visits those of a table that a reader has described, and of the tables within it.
func visitFields(read *tomlfile.Table, at document.Path, visit func(document.Path, tomlfile.Field)) {
	for _, field := range cmp.Or(read, &tomlfile.Table{}).Fields() {
		visit(at, field)
		for i, inner := range field.Tables {
			visitFields(inner, at.Into(field.Key, i), visit)
		}
	}
}
