package extract

import (
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/schema"
	"github.com/cycad-engine/cycad/mods/assets"
)

// speciesOf gives each of a level's creatures the prefab of its species. An imported animal has one of
// its own, so those that differ only in health and mind are gathered.
func speciesOf(creatures []*asset.Object) map[*asset.Object]*asset.Prefab {
	var known []*asset.Prefab
	of := map[*asset.Object]*asset.Prefab{}
	for _, o := range creatures {
		own := mindOf(o.Prefab)
		i := slices.IndexFunc(known, func(p *asset.Prefab) bool { return sameSpecies(p, o.Prefab) })
		if i < 0 {
			unhurt := *ecs.Vitals.In(o.Prefab)
			unhurt.Wounds = 0
			i, known = len(known), append(known, o.Prefab.With(ecs.Minds.With(inborn(own)), ecs.Vitals.With(unhurt)))
		}
		// A creature can add to these, but not take away.
		shared := ecs.Minds.In(known[i])
		keepShared(shared.Drives, own.Drives)
		keepShared(shared.Traits, own.Traits)
		keepShared(shared.PlayerOpinion, own.PlayerOpinion)
		shared.Never = slices.DeleteFunc(shared.Never, func(name string) bool { return !slices.Contains(own.Never, name) })
		of[o] = known[i]
	}
	return of
}

// mindOf returns an animal's mind, with the ends of its leashes in the order that the reader demands.
func mindOf(p *asset.Prefab) asset.Mind {
	m := *ecs.Minds.In(p)
	m.StayNear.Stop, m.StayAway.Stop = min(m.StayNear.Stop, m.StayNear.Start), max(m.StayAway.Stop, m.StayAway.Start)
	return m
}

// inborn returns a copy of a mind without what ties it to one level.
func inborn(m asset.Mind) asset.Mind {
	usual := schema.Default[asset.Mind]()
	m.Drives, m.Traits, m.PlayerOpinion, m.Never = maps.Clone(m.Drives), maps.Clone(m.Traits), maps.Clone(m.PlayerOpinion), slices.Clone(m.Never)
	m.WakeRange, m.SleepRange, m.StayNear, m.StayAway = 0, 0, usual.StayNear, usual.StayAway
	return m
}

func keepShared(shared, own map[string]float64) {
	maps.DeleteFunc(shared, func(key string, _ float64) bool {
		_, has := own[key]
		return !has
	})
}

func sameSpecies(a, b *asset.Prefab) bool {
	const alike = 1e-5 // copies of one animal differ by the rounding of their scales
	near := func(x, y float64) bool { return math.Abs(x-y) <= alike*math.Abs(x) }
	x, y := ecs.Builds.In(a), ecs.Builds.In(b)
	return sameComponents(a, b, ecs.Builds.Name, ecs.Vitals.Name, ecs.Minds.Name) &&
		near(x.Length, y.Length) && near(x.RunSpeed, y.RunSpeed) && x.Rig != nil && y.Rig != nil && near(x.Rig.Gape, y.Rig.Gape)
}

// sameComponents reports whether two prefabs are alike but for their models and some components.
func sameComponents(a, b *asset.Prefab, except ...string) bool {
	rest := func(p *asset.Prefab) map[string]asset.Component {
		components := map[string]asset.Component{}
		for _, c := range p.Components {
			if drawing, ok := c.Value.(*asset.Drawing); ok {
				bare := *drawing
				bare.Model = nil
				c.Value = bare
			}
			if !slices.Contains(except, c.Name) {
				components[c.Name] = c
			}
		}
		return components
	}
	return reflect.DeepEqual(rest(a), rest(b))
}

func (w *writer) creatures(creatures []*asset.Object) (tables []schema.Document) {
	species := speciesOf(creatures)
	for _, o := range creatures {
		own := asset.Bundle{ecs.Vitals.With(*ecs.Vitals.In(o.Prefab)), ecs.Minds.With(mindOf(o.Prefab))}
		tables = append(tables, slices.Concat(
			entry("name", o.Name), entry("species", w.prefab(species[o])), w.placement(o, 1),
			assets.EncodeComponents(w.encoder(), own, species[o].Components)))
	}
	return tables
}

// species returns the keys of an animal. Its model is already rigged, so the rigger is told what it found before.
func (w *writer) species(p *asset.Prefab) schema.Document {
	build := ecs.Builds.In(p)
	keys := assets.EncodeComponents(w.encoder(), p.Components, assets.SpeciesDefaults(ecs.Creatures.In(p).Species, build.Mass))
	if build.Rig == nil {
		return keys
	}
	return append(keys, entry("rig", keysOf(w, rigForm(build.Rig, ecs.ModelOf(p).Joints)))...)
}

func rigForm(rig *asset.Rig, joints []asset.Joint) assets.RigForm {
	name := func(joint int) string {
		if joint == asset.NoJoint {
			return "none"
		}
		if own := joints[joint].Name; own != "" && slices.IndexFunc(joints, func(j asset.Joint) bool { return j.Name == own }) == joint {
			return own
		}
		return fmt.Sprint("#", joint)
	}
	form := assets.RigForm{RigOverrides: asset.RigOverrides{
		Up: geom.Vec3{Z: 1}, Forward: geom.Vec3{Y: 1}, Centred: true,
		Pelvis: name(rig.Pelvis), Head: name(rig.Head), Jaw: name(rig.Jaw), Gape: math.Abs(rig.Gape),
	}}
	if len(rig.Tail) > 0 {
		form.TailTip = name(rig.Tail[len(rig.Tail)-1])
	}
	for _, leg := range rig.Legs {
		var names []string
		for _, joint := range [...]int{leg.Hip, leg.Knee, leg.Ankle, leg.Foot} {
			if joint != asset.NoJoint {
				names = append(names, name(joint))
			}
		}
		form.LegTables = append(form.LegTables, assets.LegForm{Joints: names})
	}
	return form
}
