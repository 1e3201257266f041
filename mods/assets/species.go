package assets

import (
	"fmt"
	"math"

	"github.com/cycad-engine/cycad/content/generate/animals"
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/rig"
	"github.com/cycad-engine/cycad/ecs/schema"
	"github.com/cycad-engine/cycad/mods/store"
)

// SpeciesKind holds the prefabs of animals, in species/NAME.toml.
var SpeciesKind = &store.Kind[*asset.Prefab]{Folder: store.Folder{Noun: "species", Path: "species"}}

func init() { SpeciesKind.Read = readSpecies }

// readSpecies reads species/NAME.toml. Its body is a model file or else is generated.
// With both, as when it extends a generated species, the model is scaled to the generated body.
func readSpecies(s *store.Source) *asset.Prefab {
	ReadLabel(s)
	var build asset.Build
	Decode(s.Section("build"), &build)
	build.Overrides = readRigOverrides(s.Section("rig"))
	var body *asset.Model
	switch {
	case s.Has("body"):
		body = animals.Generate(s.Name, s.Table)
		if body != nil && build.Length == 0 {
			build.Length = body.Bounds().Size().Y
		}
	case !s.Has("model"):
		s.Errorf("", "a species needs a model, or the tables [body] and [head] and some limbs")
		s.Skip()
	}
	if s.Has("model") {
		body = ReadModel(s, "model")
	} else if o := &build.Overrides; build.Moves != asset.Walks && o.Up == (geom.Vec3{}) && o.Forward == (geom.Vec3{}) {
		o.Up, o.Forward = geom.Vec3{Z: 1}, geom.Vec3{Y: 1} // as it was generated; without legs to go by, they could be guessed wrong
	}
	build.Source = body
	model, build := fitBody(s, s.Name, build)
	p := asset.NewPrefab(s.Name, SpeciesDefaults(s.Name, build.Mass).With(ecs.Builds.With(build))...)
	if body != nil && !s.Has("model") {
		if parts := animals.MovingParts(body); len(parts) > 0 {
			p.Components = p.Components.With(ecs.Parts.With(asset.MovingParts{Parts: parts}))
		}
	}
	p.Components, _ = readComponents(s, p.Components)
	p.Components = p.Components.With(ecs.Builds.With(build))
	setModel(p, model)
	return p
}

// SpeciesDefaults returns the components that the file of a species of so many kilograms is read over.
func SpeciesDefaults(name string, mass float64) asset.Bundle {
	return asset.Bundle{
		ecs.Creatures.With(ecs.Creature{Species: name}), ecs.Builds.With(asset.Build{}), ecs.Vitals.With(vitalsFor(mass)),
		ecs.Minds.With(schema.Default[asset.Mind]()), ecs.Voices.With(asset.Voice{}),
	}
}

// vitalsFor returns the default vitals of an animal of so many kilograms.
func vitalsFor(mass float64) asset.Vitals {
	const pointsAtOneKilogram, growth = 4, 0.7 // 100 kg gets 100 points, and six tonnes 1,800
	points := math.Ceil(pointsAtOneKilogram * math.Pow(max(1, mass), growth))
	vitals := asset.Vitals{Points: points, Regeneration: max(1, points/1000)}
	vitals.Parts[asset.Head] = asset.PartVitals{Armour: -1, Damage: points / 5}
	vitals.Parts[asset.Tail] = asset.PartVitals{Armour: 0.5, Damage: points / 20}
	return vitals
}

// overrideSpecies is [Override] for an animal. One with another model, rig or length is rigged anew.
func overrideSpecies(s *store.Source, p *asset.Prefab, name string) *asset.Prefab {
	bundle, changed := readComponents(s, p.Components)
	if !changed && !s.Has("rig") {
		return p
	}
	own, model := p.With(bundle...), ecs.ModelOf(p)
	if typed, usual := ecs.Builds.In(own), ecs.Builds.In(p); typed != nil && (s.Has("model") || s.Has("rig") || typed.Length != usual.Length) {
		build := *typed
		if s.Has("model") {
			build.Source = ecs.ModelOf(own)
		}
		if s.Has("model") || s.Has("rig") { // the species' own overrides name the joints of its own body
			build.Overrides = readRigOverrides(s.Section("rig"))
		}
		model, build = fitBody(s, name, build)
		own.Components = own.Components.With(ecs.Builds.With(build))
	}
	setModel(own, model)
	return own
}

// fitBody rigs a build's source, and returns the model and the finished build. After a problem there is no model.
func fitBody(s *store.Source, name string, build asset.Build) (*asset.Model, asset.Build) {
	build.Rig = nil
	if build.Source == nil {
		return nil, build
	}
	key := "body" // the likeliest place of a mistake
	if s.Has("rig") {
		key = "rig"
	} else if s.Has("model") {
		key = "model"
	}
	// Rigging from a shape takes a second, so a herd with one model of its own shares the work and the meshes.
	// The result holds on to the source, whose address is in the key.
	type result struct{ given, fitted asset.Build }
	shared, err := store.Once(s.Store, "rig", fmt.Sprintf("%+v", build), func() (result, error) {
		_, fitted, err := rig.Fit(build.Source, build)
		return result{build, fitted}, err
	})
	if !s.Check(key, err) {
		return nil, build
	}
	fitted, ownRig, model := shared.fitted, *shared.fitted.Rig, *shared.fitted.Rig.Model
	model.Name, ownRig.Model, fitted.Rig = name, &model, &ownRig
	return &model, fitted
}

// RigForm is the [rig] of a species, but for its boxes.
type RigForm struct {
	asset.RigOverrides
	LegTables []LegForm `key:"leg" help:"The legs, in place of those that would be found."`
}

// LegForm is a [[rig.leg]].
type LegForm struct {
	Joints []string `key:"joints,required" help:"Its joints, from the hip down."`
}

func readRigOverrides(s *store.Source) asset.RigOverrides {
	var form RigForm
	Decode(s, &form)
	o := form.RigOverrides
	if o.LegCount == 3 {
		s.Errorf("legs", "must be 2 or 4")
	}
	for _, leg := range form.LegTables {
		o.Legs = append(o.Legs, leg.Joints)
	}
	for part := range asset.BodyPart(asset.BodyPartCount) {
		key := part.String() + "_box"
		if box := s.Section(key); s.Has(key) && box.Require("centre", "size") {
			centre, half := box.Vec3("centre", geom.Vec3{}), box.Vec3("size", geom.Vec3{}).Scale(0.5)
			if min(half.X, half.Y, half.Z) <= 0 {
				box.Errorf("size", "each side must be above 0")
			}
			o.Boxes[part] = geom.Bounds{Min: centre.Sub(half), Max: centre.Add(half)}
		}
	}
	return o
}
