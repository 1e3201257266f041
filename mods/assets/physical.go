package assets

import (
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/tomlfile"
	"github.com/cycad-engine/cycad/mods/store"
)

const (
	// defaultDensity, in kilograms a cubic metre, gives a mass to a thing that states none.
	defaultDensity = 500
	// defaultFriction is the Coulomb coefficient of wood on earth.
	defaultFriction = 0.6
	// MinSide and MaxSide bound a collision box, in metres.
	MinSide, MaxSide = 0.001, 10_000
	// minMass, in kilograms, is small because a mass is that at scale 1, and a model may be much enlarged.
	minMass = 1e-9
)

// readPhysical reads how a prefab collides and moves. Its [[box]] tables replace the model's own boxes.
func readPhysical(s *store.Source, p *asset.Prefab) {
	material := AnyMaterial(s)
	if s.Has("box") {
		p.Boxes = nil
	}
	for _, b := range s.Sections("box") {
		box := geom.Box{Centre: b.Vec3("position", geom.Vec3{}), Rotation: b.Rotation()}
		b.Require("size")
		if size := b.Floats("size", MinSide, MaxSide, 3); size != nil {
			box.Half = geom.V3(size[0], size[1], size[2]).Scale(0.5)
		}
		p.Boxes = append(p.Boxes, asset.Collider{Box: box, Material: AnyMaterial(b)})
	}
	if !s.Bool("solid", true) {
		p.Boxes = nil
	}
	volume := 0.0
	for i := range p.Boxes {
		box := &p.Boxes[i]
		volume += 8 * box.Box.Half.X * box.Box.Half.Y * box.Box.Half.Z
		if box.Material == "" {
			box.Material = material
		}
	}
	if p.Loose = s.Bool("loose", false); p.Loose && len(p.Boxes) == 0 && !s.Failed() {
		s.Errorf("loose", "a loose thing needs a collision box")
	}
	p.Mass = s.Float("mass", volume*defaultDensity, minMass, tomlfile.Limit)
	solver := s.Span("solver_mass", [2]float64{}, 0, tomlfile.Limit)
	p.MinSolverMass, p.MaxSolverMass = solver[0], solver[1]
	p.Friction = s.Float("friction", defaultFriction, 0, 10)
	p.Floats = s.Bool("floats", false)
}
