package trespasser

import (
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/trespasser/scn"
)

// importObjects adds everything that stands in the world. Triggers, magnets and the like have
// meshes too, but are only logic. Animals come last, as in a level's TOML, so that everything
// keeps its id when the level is extracted.
func (im *importer) importObjects() {
	things := slices.Collect(im.ofClass("CInstance", "CGun", "CEntityAttached", "CSocket", "CBackdrop"))
	for _, t := range slices.AppendSeq(things, im.ofClass("CAnimal")) {
		kind := t.master
		if t.is("CAnimal") {
			kind = t
		}
		if kind.prefab == nil {
			kind.prefab = im.newPrefab(kind)
		}
		t.object, t.prefab = len(im.level.Objects), kind.prefab
		object := asset.Object{
			Name: t.name, Prefab: t.prefab, Transform: t.placed,
			Hidden: !t.props.Bool("Visible", true),
			// Levels lean on this: a loose thing stays put, even in mid-air, until it is disturbed.
			Asleep: ecs.Bodies.In(t.prefab) != nil,
		}
		im.restorePlace(t, &object)
		im.level.Objects = append(im.level.Objects, object)
	}
}

func drawing(t *placed, model *asset.Model) asset.Drawing {
	d := asset.Drawing{
		Model:       model,
		NoShadow:    !t.props.Bool("Shadow", true),
		Range:       max(0, t.props.Real("Culling", 0)),
		ShadowRange: max(0, t.props.Real("ShadowCulling", 0)),
		FaceCamera:  t.props.Bool("AlwaysFace", false),
	}
	if t.is("CBackdrop") {
		d.NoShadow, d.Backdrop = true, true
	}
	return d
}

func (im *importer) importStart() {
	// pelvisHeight, in metres, stands the player on the ground of a level that has no start.
	const pelvisHeight = 1.05
	pose := geom.Identity()
	if state := im.saved(scn.PlayerName); state != nil && !state.Lost {
		pose = state.Pose
	} else if player := im.first("Player"); player != nil {
		pose = player.placed
	} else {
		im.warnf("the level has no player, so play starts in the middle")
		if terrain := im.level.Terrain; terrain != nil {
			pose.Position = terrain.Bounds.Centre()
			pose.Position.Z, _ = terrain.Height(pose.Position.XY())
		}
		pose.Position.Z += pelvisHeight
	}
	im.level.Start.Position, im.level.Start.Heading = pose.Position, pose.Rotation.Heading()
}

// newPrefab makes the prefab of a master, or of one animal.
func (im *importer) newPrefab(t *placed) *asset.Prefab {
	prefab := asset.NewPrefab(t.master.name)
	if model := im.model(t.meshOwner); model != nil {
		prefab = prefab.With(ecs.Drawings.With(drawing(t, model)))
	}
	return prefab.With(im.physical(t)...)
}
