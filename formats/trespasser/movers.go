package trespasser

import (
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/formats/trespasser/grf"
)

// addMovers lets zones that wait for things see those that are not loose, but that triggers move or that follow others.
func (im *importer) addMovers() {
	var movers []string
	for _, a := range im.level.Attachments {
		movers = append(movers, a.Object)
	}
	for _, trigger := range im.level.Triggers {
		for _, action := range trigger.Do {
			switch a := action.(type) {
			case asset.Teleport:
				movers = append(movers, a.Thing)
			case asset.Move:
				for _, path := range a.Paths {
					movers = append(movers, path.Thing)
				}
			}
		}
	}
	slices.Sort(movers)
	movers = slices.DeleteFunc(slices.Compact(movers), func(name string) bool {
		t := im.named[name]
		return t == nil || t.object == noObject || isLoose(t) || t.is("CAnimal")
	})
	for _, trigger := range im.level.Triggers {
		for i, condition := range trigger.When {
			if visit, ok := condition.(asset.Visit); ok && visit.Who.Things && len(movers) > 0 {
				visit.Who.Names = movers
				trigger.When[i] = visit
			}
		}
	}
}

// importAttachments ties each CEntityAttached to its target.
func (im *importer) importAttachments() {
	things := im.byHandle()
	for t := range im.ofClass("CEntityAttached") {
		target, found := grf.Get[string](t.props, "Target")
		if saved := im.savedAttachment(t); saved != nil && things[saved.Target] != nil {
			leader := things[saved.Target]
			target, found = leader.name, true
			if saved.Pose == nil && leader.object != noObject && t.object != noObject {
				at, own := im.placeOf(leader), &im.level.Objects[t.object].Transform
				own.Position, own.Rotation = at.Position.Add(at.Rotation.Rotate(saved.Offset.Position)), at.Rotation.Mul(saved.Offset.Rotation)
			}
		}
		if !found {
			continue
		}
		if to := im.entity(t, target); to != "" && to != t.name {
			im.level.Attachments = append(im.level.Attachments, asset.Attachment{Object: t.name, To: to})
		}
	}
}
