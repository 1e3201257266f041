package editor

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/cmd/internal/editor/document"
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
)

// partsKey marks the row of a form that starts a change to one part of a copy of an assembly.
const partsKey = "/"

// wholeOf returns the name of the copy of an assembly that a part belongs to. Any other name is its own.
func wholeOf(name string) string {
	whole, _, _ := strings.Cut(name, "/")
	return whole
}

// amendsPart reports whether an object or creature only changes a part of another.
func (it *item) amendsPart() bool {
	has := it.entry.Table().Has
	return wholeOf(it.name) != it.name && (!has("position") || !slices.ContainsFunc([]string{"prefab", "species", "generator", "model", "box"}, has))
}

// partEntries returns the kind of entry that changes each part and trigger of a named copy of an assembly, by its name.
func (it *item) partEntries() map[string]string {
	if it.template == nil || it.template.object.Prefab.Parts == nil || it.name == "" {
		return nil
	}
	assembly, kinds := it.template.object.Prefab.Parts, map[string]string{}
	for _, part := range assembly.Objects[1:] {
		kinds[asset.PartName(it.name, part.Name)] = kindObject
		if ecs.Creatures.In(part.Prefab) != nil {
			kinds[asset.PartName(it.name, part.Name)] = kindCreature
		}
	}
	for _, trigger := range assembly.Triggers {
		kinds[asset.PartName(it.name, trigger.Name)] = kindTrigger
	}
	return kinds
}

// changePart selects the entry that changes a part of an item, which it adds if there is none.
func (in *Inspector) changePart(whole *item, name string) {
	kind := whole.partEntries()[name]
	if kind == "" {
		in.status.ShowError(fmt.Errorf("%s has no part %q", whole.name, name))
		return
	}
	if it := in.scene.first(kind, func(it *item) bool { return it.name == name }); it != nil {
		in.selection.Set(it.entry.ID)
		return
	}
	var id document.ID
	in.history.do("change "+name, func(edit *document.Edit) {
		id = edit.Add(kind, document.Pair{Key: "name", Value: document.Text(name)})
		edit.MarkSubjects(id)
	})
	in.selection.Set(id)
}

// amend gives each copy of an assembly the entries that change its parts.
func (s *scene) amend(changed *region) {
	amendments := map[string]string{}
	for _, it := range s.items {
		if it.template == nil && it.isThing() && it.amendsPart() {
			amendments[wholeOf(it.name)] += "\n" + it.entry.Source().Text
		}
	}
	if len(amendments) == 0 && !s.amended {
		return
	}
	s.amended = len(amendments) > 0
	for i, it := range s.items {
		if it.template != nil && it.template.object.Prefab.Parts != nil && it.amendments != amendments[it.name] {
			it = s.renew(i)
			it.amendments = amendments[it.name]
			s.stand(it, it.place)
			changed.add(it)
		}
	}
}

// partsOf returns the parts of an item's object, as the level changes them.
func (s *scene) partsOf(it *item, whole asset.Object) []asset.Object {
	if it.amendments == "" {
		return ecs.PartsOf(whole, it.grounded, s.terrain)
	}
	objects := s.draft.Part([]byte(it.entry.Source().Text+it.amendments), s.terrain).Objects
	parts := slices.DeleteFunc(objects, func(o asset.Object) bool { return o.Name == it.name })
	for i := range parts {
		parts[i].Transform.Position.Z += whole.Transform.Position.Z - it.onTerrain.Position.Z
	}
	return parts
}
