package levels

import (
	"cmp"
	"fmt"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/schema"
	"github.com/cycad-engine/cycad/mods/assets"
	"github.com/cycad-engine/cycad/mods/store"
)

func readStart(s *store.Source, level *asset.Level) (onGround bool) {
	form := decode[StartForm](s)
	level.Start.Position, level.Start.Heading = resolve(s, form.Position, level.Terrain), form.Heading
	if form.Position.OnGround {
		level.Start.Position.Z += asset.PelvisHeight
	}
	assets.ReadAvatar(s, &level.Start)
	return form.Position.OnGround
}

// raiseStart stands a player who starts on the ground on the floor that is there.
func raiseStart(level *asset.Level, floors *ecs.Floors) {
	start := &level.Start.Position
	feet := start.Sub(geom.Vec3{Z: asset.PelvisHeight})
	floor := floors.Height(feet)
	if below, found := floors.Below(feet); found && level.Terrain.InHole(feet.XY()) {
		floor = below
	}
	start.Z += floor - feet.Z
}

// readObjects reads every [[object]], then every [[creature]], and returns the floors that they make.
func readObjects(s *store.Source, level *asset.Level) *ecs.Floors {
	var onGround []bool
	lines := map[string]int{}
	for _, key := range []string{"object", "creature"} {
		for i, section := range s.Sections(key) {
			o := asset.Object{Name: section.String("name", fmt.Sprintf("%s #%d", key, i+1))}
			if line, taken := lines[o.Name]; taken {
				section.Errorf("name", "%q is already used on line %d", o.Name, line)
			}
			_, lines[o.Name] = section.Where("name")
			if key == "creature" {
				section.Require("species")
				o.Prefab = override(section, assets.SpeciesKind.At(section, "species"), o.Name)
			} else {
				o.Prefab = readObjectPrefab(section, o.Name)
			}
			if o.Prefab == nil {
				o.Prefab = asset.NewPrefab("") // so that the rest of the table is still checked
			}
			onGround = append(onGround, readPlacement(section, &o, level.Terrain))
			assets.ReadOwnShape(section, &o)
			level.Objects = append(level.Objects, o)
		}
	}
	return ecs.Settle(level.Objects, onGround, level.Terrain)
}

// readObjectPrefab returns the prefab that an object names, or the one that it spells out itself.
func readObjectPrefab(s *store.Source, name string) *asset.Prefab {
	if s.Has("prefab") {
		full := s.AssetName("prefab")
		return override(s, assets.PrefabKind(s.Store, full).At(s, "prefab"), name)
	}
	if !s.Has("model") && !s.Has("generator") && !s.Has("box") && !s.Has("occluder") {
		s.Errorf("", "needs a prefab, a model or a generator")
		return nil
	}
	own := *s
	own.Name = name
	return assets.ReadPrefab(&own)
}

// override reads the keys with which an object differs from its prefab.
func override(s *store.Source, p *asset.Prefab, name string) *asset.Prefab {
	if p == nil {
		s.Quietly(func() { assets.Override(s, asset.NewPrefab(""), name) }) // so that they are not called unknown
		return nil
	}
	return assets.Override(s, p, name)
}

// readPlacement reads the [ObjectForm] of an object that has its prefab.
func readPlacement(s *store.Source, o *asset.Object, terrain *asset.Terrain) (onGround bool) {
	form := schema.Default[ObjectForm]()
	form.Scale = cmp.Or(o.Prefab.UsualScale, 1)
	assets.Decode(s, &form)
	if !s.Has("position") {
		form.Position.OnGround = true // so that it is not also reported as buried
	} else {
		s.Check("position", terrain.CheckPlace(form.Position))
	}
	if form.Scale > assets.UncheckedScale {
		assets.CheckExtent(s, "scale", o.Prefab, form.Scale)
	}
	o.Transform, o.Hidden, o.Asleep = ecs.Place(o.Prefab, form.Placement, terrain), form.Hidden, form.Asleep
	return form.Position.OnGround
}
