package actions

import (
	"errors"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
)

// spawnParts makes the objects, links and attachments of a copy of an assembly, whose body has been made. Package trigger sees to its triggers.
func spawnParts(w *ecs.World, assembly string, placed ecs.Copy) (err error) {
	a, ids := placed[0].Prefab.Parts, make([]ecs.ID, len(placed))
	bodies := w.Named(placed[0].Name)
	ids[0] = bodies[len(bodies)-1]
	for i, part := range placed[1:] {
		// What the copy has changed in a part's components is stored as a change made in play.
		own := slices.DeleteFunc(slices.Clone(part.Prefab.Components), func(c asset.Component) bool {
			_, relocatable := c.Value.(asset.Relocatable)
			return !relocatable || c.Off
		})
		if part.Hidden {
			own = append(own, ecs.Appearances.With(ecs.Appearance{Hidden: true}))
		}
		if body := ecs.Bodies.In(part.Prefab); body != nil && part.Asleep {
			asleep := *body
			asleep.Asleep = true
			own = append(own, ecs.Bodies.With(asleep))
		}
		ids[i+1], err = w.Spawn(ecs.PartPrefab(assembly, a.Objects[i+1].Name), part.Name, part.Transform, own...)
		if err != nil {
			return err
		}
	}
	run := func(action asset.Action) {
		if refusal := (&ecs.ActionCall{World: w}).Run(action); !errors.Is(refusal, ecs.ErrUnbound) {
			err = errors.Join(err, refusal)
		}
	}
	for _, l := range a.Links {
		link := asset.Relink{Thing: ids[l.Object].Ref(), Keys: placed.Relocation(a, l.Object).Coupling(l.Coupling).Keys(placed[l.Object].Transform)}
		if l.Other != asset.ToWorld {
			link.Other = ids[l.Other].Ref()
		}
		run(link)
	}
	refs := map[string]string{asset.PlayerName: ecs.PlayerID.Ref()}
	for i, part := range a.Objects {
		refs[part.Name] = ids[i].Ref()
	}
	for _, attachment := range a.Attachments {
		run(asset.Attach{Thing: refs[attachment.Object], To: refs[attachment.To]})
	}
	return err
}

// withParts adds to some things the parts of those that are copies of assemblies, with or without the parts that are made hidden.
func withParts(w *ecs.World, ids []ecs.ID, hidden bool) []ecs.ID {
	var names []string
	for _, id := range ids {
		if p := w.Prefab(id); p != nil && p.Parts != nil {
			for _, part := range p.Parts.Objects[1:] {
				if hidden || !part.Hidden {
					names = append(names, asset.PartName(w.Name(id), part.Name))
				}
			}
		}
	}
	if len(names) == 0 {
		return ids
	}
	all := append(slices.Clone(ids), (&ecs.ActionCall{World: w}).Things(names...)...)
	slices.Sort(all)
	return slices.Compact(all)
}
