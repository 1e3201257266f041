package extract

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/remesh"
	"github.com/cycad-engine/cycad/ecs/rig"
	"github.com/cycad-engine/cycad/ecs/schema"
)

// A model says nothing of how large its animal is or how that lives. Both are guessed from its body plan.

// bodyPlan is a sort of animal.
type bodyPlan struct {
	// lengths is the range of those that can be believed, and usual the one to fall back on, in metres.
	lengths [2]float64
	usual   float64
	hunts   bool
	traits  map[string]float64
}

var (
	tyrant      = bodyPlan{[2]float64{1, 16}, 12, true, map[string]float64{"bravery": 0.7, "largest_prey": 4}}
	raptor      = bodyPlan{[2]float64{0.4, 10}, 4, true, map[string]float64{"bravery": 0.6, "largest_prey": 25}}
	hound       = bodyPlan{[2]float64{0.3, 3}, 1.5, true, map[string]float64{"bravery": 0.5, "largest_prey": 2}}
	runner      = bodyPlan{[2]float64{0.15, 10}, 4, false, map[string]float64{"bravery": 0.2, "flight_distance": 28}}
	grazer      = bodyPlan{[2]float64{0.2, 6}, 2, false, map[string]float64{"bravery": 0.3, "flight_distance": 24}}
	hadrosaur   = bodyPlan{[2]float64{1, 13}, 8, false, map[string]float64{"bravery": 0.3, "flight_distance": 24}}
	ceratopsian = bodyPlan{[2]float64{1, 11}, 8, false, map[string]float64{"bravery": 0.85, "flight_distance": 20, "menace": 0.65}}
	stegosaur   = bodyPlan{[2]float64{1, 11}, 8, false, map[string]float64{"bravery": 0.7, "flight_distance": 18, "menace": 0.65, "tail_fighter": 1}}
	sauropod    = bodyPlan{[2]float64{4, 36}, 20, false, map[string]float64{"bravery": 0.9, "flight_distance": 15, "tail_fighter": 1}}
)

// planOf goes by proportions, each a share of the length. The thresholds lie between those of base's species and of the sample models.
func planOf(model *asset.Model, build asset.Build) bodyPlan {
	r := build.Rig
	head, pelvis := model.Joints[r.Head].Bind.Position, model.Joints[r.Pelvis].Bind.Position
	var (
		skull    = r.Snout.Dist(head) / build.Length
		carriage = (head.Z - pelvis.Z) / build.Length // how high it holds its head
		tail     = (pelvis.Y - r.TailTip.Y) / build.Length
		neck     = 2 * r.Boxes[asset.Head].Box.Half.Y / build.Length // with the head
		breadth  = 2 * r.Boxes[asset.Head].Box.Half.X / build.Length // of the head
		biped    = len(r.Legs) < 4
	)
	switch {
	case biped && (skull < 0.08 || breadth > 0.125):
		return runner
	case biped && skull > 0.135 && carriage < 0.1:
		return tyrant
	case biped:
		return raptor
	case skull < 0.09 && (carriage > 0.2 || neck > 0.33) && tail > 0.28:
		return sauropod
	case tail < 0.28:
		return grazer
	case skull > 0.16 && carriage > 0.04:
		return hound
	case carriage > 0.04:
		return hadrosaur
	case skull < 0.1:
		return stegosaur
	}
	return ceratopsian
}

// length returns that of an animal whose model is so many units long: in metres, centimetres or millimetres if
// one of those can be believed.
func (p bodyPlan) length(units float64) float64 {
	for _, metres := range [...]float64{1, 0.01, 0.001} {
		if length := units * metres; length >= p.lengths[0] && length <= p.lengths[1] {
			return length
		}
	}
	return p.usual
}

func (p bodyPlan) mind(mass float64) asset.Mind {
	const lone = 1500 // kilograms, from which a hunter needs no pack and fears nothing
	m := schema.Default[asset.Mind]()
	m.Carnivore, m.Traits, m.Drives = p.hunts, p.traits, map[string]float64{"hunger": 0.5, "thirst": 0.3, "curiosity": 0.2}
	if !p.hunts {
		return m
	}
	m.Sight, m.FieldOfView, m.Drives = 70, geom.Radians(220), map[string]float64{"hunger": 0.6, "thirst": 0.2, "curiosity": 0.7}
	if mass >= lone {
		m.Solitary, m.Sight, m.Traits = true, 90, map[string]float64{"bravery": 0.9, "largest_prey": 1.2, "cannibal": 0.5}
	}
	return m
}

// nature returns the length and the mind of the animal in a file. It fails if the model cannot be rigged.
func (j *job) nature(file string, model *asset.Model) (asset.Bundle, asset.Build, error) {
	rigged, build, err := rig.Fit(model, asset.Build{})
	units := build.Length
	if errors.Is(err, rig.ErrLength) {
		size := remesh.WithoutStand(model).Bounds().Size()
		units = max(size.X, size.Y, size.Z)
		rigged, build, err = rig.Fit(model, asset.Build{Length: 1})
	}
	if err != nil {
		return nil, build, err
	}
	plan, length := planOf(rigged, build), units
	if extension(file) != ".tmd" || units != build.Length { // Operation Genesis is in metres
		length = plan.length(units)
	}
	if length != units {
		j.warn(file, fmt.Sprintf("it is %.4g units long, which cannot be metres, so its species has length = %.3g", units, length))
	}
	scale := length / build.Length
	return asset.Bundle{ecs.Builds.With(asset.Build{Length: length}), ecs.Minds.With(plan.mind(build.Mass * scale * scale * scale))}, build, nil
}

// modelTitle returns the title of a model file. Sites that share models call each "scene", in a folder of its name.
func modelTitle(file string) schema.Document {
	name := stem(filepath.Base(file))
	if absolute, err := filepath.Abs(file); err == nil && slices.Contains([]string{"scene", "model"}, slug(name)) {
		name = filepath.Base(filepath.Dir(absolute))
	}
	return entry("title", titleOf(name, false).text)
}
