package levels

import (
	"maps"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/mods/store"
)

// The limits on assemblies. Each is checked before any copy is made.
const (
	// maxDepth bounds how many assemblies lie one within another.
	maxDepth = 16
	// maxAssemblySize bounds the [asset.Assembly.Size] of one, and maxCopiedSize the sum over a level's copies.
	maxAssemblySize, maxCopiedSize = 20_000, 500_000
	// maxCopiedCreatures bounds the animals in a level's copies, which cost far more than other parts.
	maxCopiedCreatures = 2000
)

// parts is what the copies of assemblies bring beside their objects.
type parts struct {
	links       []given[link]
	triggers    []given[asset.Trigger]
	decals      []given[asset.Decal]
	keepOuts    []given[geom.Box]
	attachments []asset.Attachment
	// depth is that of the deepest assembly.
	depth int
}

// namesPart reports whether a table has the name of a part of one of the others, and so changes that part.
func (y *layout) namesPart(thing typedThing, byName map[string]typedThing) bool {
	for _, owner := range owners(thing.name) {
		whole := byName[owner]
		if whole.Source == nil || !whole.Sets("prefab") {
			continue
		}
		p, _ := findPrefab(whole.Source) // that is reported at the copy
		p = withoutParts(whole.Source, p)
		if p == nil || p.Parts == nil {
			continue
		}
		local := thing.name[len(owner)+1:]
		if slices.ContainsFunc(p.Parts.Objects[1:], func(part asset.Object) bool { return part.Name == local }) {
			return true
		}
		if !thing.isWhole() {
			thing.Errorf("name", "%q has no part %q%s", owner, local, y.suggest(local, func() []string { return namesOf(p.Parts.Objects[1:]) }))
			thing.Skip()
			return true
		}
	}
	return false
}

// expand stands the level's objects on each other, and adds the parts of those that are assemblies.
// Changes holds the tables that change parts.
func (y *layout) expand(changes map[string]typedThing) {
	y.limitCopies()
	onGround, mounts := make([]bool, len(y.placed)), map[string]asset.Mount{}
	for i, p := range y.placed {
		onGround[i] = p.mount.OnGround
	}
	amend := func(part *asset.Object, at *asset.Placement) bool {
		if y.removals.removes(part.Name, thingLists...) {
			y.gone[store.EntryName{List: "object", Name: part.Name}] = true
			return false
		}
		if thing, changed := changes[part.Name]; changed {
			*at = y.changePart(thing, part, *at)
			delete(changes, part.Name)
		}
		mounts[part.Name] = asset.Mount{OnGround: at.Position.OnGround, Rotation: at.Rotation}
		return true
	}
	sections := maps.Clone(changes)
	copies := ecs.Settling{Floors: y.floors, Terrain: y.level.Terrain, Amend: amend}.Settle(y.level.Objects, onGround)
	for _, thing := range changes {
		thing.Skip() // its part went with a copy that was removed or refused
	}
	for _, whole := range slices.Sorted(maps.Keys(copies)) {
		a, indices := y.level.Objects[whole].Prefab.Parts, map[int]int{0: whole}
		for i, part := range copies[whole] {
			if i == 0 || part.Prefab == nil {
				continue
			}
			if _, taken := y.indices[part.Name]; taken && y.placed[whole].section != nil {
				y.placed[whole].section.Errorf("name", "its part %q has the name of another thing", part.Name)
			}
			mount := mounts[part.Name]
			mount.Parent, indices[i], y.indices[part.Name] = indices[a.Mounts[i].Parent], len(y.placed), len(y.placed)
			y.level.Objects, y.placed = append(y.level.Objects, part), append(y.placed, placed{sections[part.Name].Source, mount})
		}
		y.addParts(a, copies[whole])
	}
}

func (y *layout) changePart(thing typedThing, part *asset.Object, at asset.Placement) asset.Placement {
	was := part.Prefab
	at = y.changeThing(thing, part, at)
	if part.Prefab.Parts != was.Parts {
		thing.Errorf("prefab", "a part cannot become another assembly, or stop being one; remove it and add an object")
		part.Prefab = was
	}
	return at
}

// limitCopies leaves out the parts of each copy that would pass a limit.
func (y *layout) limitCopies() {
	most, size, creatures, counts := maxCopiedSize, 0, 0, map[*asset.Assembly]int{}
	if y.source.Entry != nil {
		most = maxAssemblySize
	}
	for i := range y.level.Objects {
		o, section := &y.level.Objects[i], y.placed[i].section
		a := o.Prefab.Parts
		if a == nil || section == nil {
			continue
		}
		if _, counted := counts[a]; !counted {
			counts[a] = len(slices.DeleteFunc(slices.Clone(a.Objects), func(part asset.Object) bool { return listOf(part.Prefab) != "creature" }))
		}
		within := size <= most && creatures <= maxCopiedCreatures
		size, creatures = size+a.Size, creatures+counts[a]
		switch {
		case !within: // said once is enough
		case a.Depth >= maxDepth && y.source.Entry != nil:
			section.Errorf("prefab", "with %q, the assembly %q is nested past the limit of %d", o.Prefab.Name, y.source.Name, maxDepth)
		case size > most:
			section.Errorf("prefab", "with %q, the copies in %q have over the limit of %d parts", o.Prefab.Name, y.source.Name, most)
		case creatures > maxCopiedCreatures:
			section.Errorf("prefab", "with %q, the copies in %q have over the limit of %d creatures", o.Prefab.Name, y.source.Name, maxCopiedCreatures)
		default:
			y.parts.depth = max(y.parts.depth, a.Depth)
			continue
		}
		o.Prefab = a.Objects[0].Prefab
	}
}

// addParts takes in all but the objects of one copy.
func (y *layout) addParts(a *asset.Assembly, c ecs.Copy) {
	rename, objects := c.Relocation(a, 0).Rename, map[string]int{}
	for i, o := range a.Objects {
		objects[o.Name] = i
	}
	// An entry moves with the nested copy that it belongs to, and goes if that has gone.
	relocation := func(name string) (r asset.Relocation, kept bool) {
		owner := 0
		if i := slices.IndexFunc(owners(name), func(owner string) bool { return objects[owner] > 0 }); i >= 0 {
			owner = objects[owners(name)[i]]
		}
		if c[owner].Prefab == nil {
			return r, false
		}
		r = c.Relocation(a, owner)
		r.OnGround = y.placed[y.indices[c[owner].Name]].mount.OnGround
		return r, true
	}
	y.parts.links = append(y.parts.links, linksOf(&a.Level, rename)...)
	for _, t := range a.Triggers {
		if r, kept := relocation(t.Name); kept {
			y.parts.triggers = append(y.parts.triggers, given[asset.Trigger]{rename(t.Name), r.Trigger(t).On(y.level.Terrain)})
		}
	}
	for _, decal := range a.Ground.Decals {
		if r, kept := relocation(decal.Name); kept {
			decal.Name, decal.Transform = rename(decal.Name), r.Frame.Mul(decal.Transform)
			y.parts.decals = append(y.parts.decals, given[asset.Decal]{decal.Name, decal})
		}
	}
	for i, box := range a.Scripting.KeepOut {
		y.parts.keepOuts = append(y.parts.keepOuts, given[geom.Box]{rename(asset.DefaultName("keep_out", i)), box.Transformed(c.Relocation(a, 0).Frame)})
	}
	for _, attachment := range a.Attachments {
		y.parts.attachments = append(y.parts.attachments, asset.Attachment{Object: rename(attachment.Object), To: rename(attachment.To)})
	}
}
