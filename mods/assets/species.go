package assets

import (
	"github.com/cycad-engine/cycad/content/generate/animals"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/rig"
	"github.com/cycad-engine/cycad/mods/store"
)

var SpeciesKind = &store.Kind[*asset.Prefab]{Folder: store.Folder{Noun: "species", Path: "species"}}

func init() { SpeciesKind.Read = readSpecies }

// readSpecies reads species/NAME.toml. Its body is a model file or else is generated.
// With both, as when it extends a generated species, the model is scaled to the generated body.
func readSpecies(s *store.Source) *asset.Prefab {
	p := &asset.Prefab{Name: s.Name, Species: &asset.Species{Name: s.Name}}
	build := readBuild(s.Section("build"))
	build.Overrides = readRigOverrides(s.Section("rig"))
	var body *asset.Model
	switch {
	case s.Has("body"):
		if body = animals.Generate(s.Name, s.Table); body != nil && build.Length == 0 {
			build.Length = body.Bounds().Size().Y
		}
	case !s.Has("model"):
		s.Errorf("", "a species needs a model, or the tables [body], [head], [hind] and [fore]")
		s.Skip()
	}
	if s.Has("model") {
		body = ReadModel(s, "model")
	}
	fitBody(s, p, body, build)
	readSpeciesTopics(s, p)
	return p
}

// ReadCreature returns the prefab of a level's [[creature]], or nil after noting a problem.
func ReadCreature(s *store.Source) *asset.Prefab {
	s.Require("species")
	p := SpeciesKind.At(s, "species")
	if !s.Has("model") {
		return p
	}
	body, overrides := ReadModel(s, "model"), readRigOverrides(s.Section("rig"))
	if p == nil {
		return nil
	}
	own, species := *p, *p.Species
	own.Species = &species
	build := species.Build
	build.Rig, build.Overrides = nil, overrides // the species' own name the joints of another body
	fitBody(s, &own, body, build)
	return &own
}

// fitBody rigs a body, if there is one, and makes it the prefab's.
func fitBody(s *store.Source, p *asset.Prefab, body *asset.Model, build asset.Build) {
	p.Species.Build = build
	if body == nil {
		return
	}
	key := "body" // the likeliest place of a mistake
	if s.Has("rig") {
		key = "rig"
	} else if s.Has("model") {
		key = "model"
	}
	if model, fitted, err := rig.Fit(body, build); s.Check(key, err) {
		p.Model, p.Species.Build = model, fitted
	}
}

func readBuild(s *store.Source) asset.Build {
	const heaviest, fastest = 1e6, 60 // kilograms, and metres a second
	build := asset.Build{
		Length:    s.Float("length", 0, rig.MinLength, rig.MaxLength),
		Mass:      s.Float("mass", 0, 0.01, heaviest),
		WalkSpeed: s.Float("walk_speed", 0, 0.01, fastest),
		RunSpeed:  s.Float("run_speed", 0, 0.01, fastest),
		TurnRate:  geom.Radians(s.Float("turn_rate", 0, 1, 1440)),
	}
	if build.RunSpeed > 0 && build.RunSpeed < build.WalkSpeed {
		s.Errorf("run_speed", "is less than walk_speed")
	}
	return build
}

func readRigOverrides(s *store.Source) asset.RigOverrides {
	o := asset.RigOverrides{
		Up: s.Vec3("up", geom.Vec3{}), Forward: s.Vec3("forward", geom.Vec3{}), Centred: s.Bool("centred", false),
		Pelvis: s.String("pelvis", ""), Head: s.String("head", ""), Jaw: s.String("jaw", ""), TailTip: s.String("tail_tip", ""),
		LegCount: s.Int("legs", 0, 2, 4), Gape: geom.Radians(s.Float("gape", 0, 1, 120)),
	}
	if o.LegCount == 3 {
		s.Errorf("legs", "must be 2 or 4")
	}
	for _, leg := range s.Sections("leg") {
		leg.Require("joints")
		o.Legs = append(o.Legs, leg.Strings("joints"))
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
