package trespasser

import (
	"errors"
	"fmt"
	"strings"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/rig"
	"github.com/cycad-engine/cycad/formats/trespasser/grf"
)

// An animal's joints have no stored parents: the number of each fixes its place in the body.
const (
	// bipedJoints and quadrupedJoints count the ordinary joints, the last of which is the pelvis.
	bipedJoints, quadrupedJoints = 21, 29
	// onPelvis stands for that joint in animalParents.
	onPelvis = -1
)

// animalParents gives the parent of each joint but the pelvis.
var animalParents = [quadrupedJoints - 1]int{
	onPelvis, 0, 1, 2, 3, // tail
	onPelvis, 5, 6, 7, 8, // chest, two of the neck, head and jaw
	6, 6, // arms, which move no vertices
	onPelvis, 12, 13, 14, onPelvis, 16, 17, 18, // right and left hind legs
	5, 20, 21, 22, 5, 24, 25, 26, // right and left forelegs
}

// The game's rule for top speed.
const (
	// legsPerSecond applies to a leg that is taken to be from shortestLeg to longestLeg metres.
	legsPerSecond, shortestLeg, longestLeg = 3.2, 1.3, 2.0
	quadrupedPace                          = 0.4
)

// importAnimals gives each animal a rigged model in metres, and a species. One that cannot be rigged stays a statue.
func (im *importer) importAnimals() {
	type size struct {
		owner *placed
		scale float64
	}
	type rigged struct {
		model *asset.Model
		build asset.Build
		err   error
	}
	known := map[size]*rigged{}
	for t := range im.ofClass("CAnimal") {
		object := &im.level.Objects[t.object]
		key := size{t.meshOwner, object.Transform.Scale}
		if known[key] == nil {
			r := &rigged{}
			r.model, r.build, r.err = im.rigAnimal(key.owner, key.scale)
			known[key] = r
		}
		r := known[key]
		if r.err != nil {
			im.warnf("%q will not move: %v", t.name, r.err)
			continue
		}
		object.Transform.Scale, object.Asleep = 1, false
		t.add(ecs.Drawings.With(drawing(t, r.model)), ecs.Creatures.With(ecs.Creature{Species: t.meshOwner.name}),
			ecs.Builds.With(ownBuild(t, r.model, r.build)), ecs.Voices.With(asset.Voice{}))
	}
}

// ownBuild applies one animal's own pace and gape to the build that its kind shares.
func ownBuild(t *placed, model *asset.Model, build asset.Build) asset.Build {
	factor := func(name string) float64 {
		return geom.Clamp(t.stored.Properties.Real(name, t.props.Real(name, 1)), 0.1, 10)
	}
	own := *build.Rig
	own.Gape = geom.Clamp(own.Gape*factor("Mouth"), -1, 1)
	build.Rig = &own
	// The game measures a leg only down to its foot joint.
	leg := own.LegLength - (model.Joints[own.Legs[0].Foot].Bind.Position.Z - own.Legs[0].Sole.Z)
	build.RunSpeed = factor("Speed") * legsPerSecond * geom.Clamp(leg, shortestLeg, longestLeg)
	if len(own.Legs) == 4 {
		build.RunSpeed *= quadrupedPace
	}
	build.WalkSpeed = min(build.WalkSpeed, build.RunSpeed)
	return build
}

func (im *importer) rigAnimal(owner *placed, scale float64) (*asset.Model, asset.Build, error) {
	model, err := im.skinned(owner)
	if err != nil {
		return nil, asset.Build{}, err
	}
	return rig.Fit(model, asset.Build{Length: model.Bounds().Size().Y * scale})
}

// skinned returns an animal's finest mesh with its skeleton. The simpler ones are left out, as they have no binding.
func (im *importer) skinned(owner *placed) (*asset.Model, error) {
	still := im.model(owner)
	if still == nil || len(still.Details) == 0 {
		return nil, errors.New("it has no mesh")
	}
	count, doubles := owner.props.Int("NumJoints", 0), owner.props.Int("NumDoubleJoints", 0)
	if count != bipedJoints && count != quadrupedJoints {
		return nil, fmt.Errorf("it has %d joints, where a biped has %d and a quadruped %d", count, bipedJoints, quadrupedJoints)
	}
	source := im.source(still.Details[0].Mesh)
	pelvis := count - 1
	joints := make([]asset.Joint, count)
	bindings := make([]asset.Binding, len(owner.stored.Mesh.Points))
	for i := range bindings {
		bindings[i] = between(pelvis, pelvis, 1)
	}
	for j := range count + geom.Clamp(doubles, 0, rig.MaxJoints) {
		name := jointName(owner, j)
		marker := im.named[name]
		if marker == nil {
			return nil, fmt.Errorf("its joint %q does not exist", name)
		}
		binding := between(j, j, 1)
		if j < count {
			bind := source.frame.Mul(owner.local(marker))
			joints[j] = asset.Joint{Name: strings.TrimPrefix(name, "$"), Parent: animalParent(j, pelvis), Bind: geom.Pose(bind.Position, bind.Rotation)}
		} else {
			binding = doubleJoint(marker.props)
		}
		if j >= count && max(binding.Joints[0], binding.Joints[1]) >= uint16(count) {
			return nil, fmt.Errorf("its double joint %q does not lie between two of its %d joints", name, count)
		}
		for _, point := range grf.List[int](marker.props, "A") {
			if point < 0 || point >= len(bindings) {
				return nil, fmt.Errorf("its joint %q moves point %d of %d", name, point, len(bindings))
			}
			bindings[point] = binding
		}
	}

	mesh := *source.Mesh
	mesh.Bindings = make([]asset.Binding, len(source.points))
	for vertex, point := range source.points {
		mesh.Bindings[vertex] = bindings[point]
	}
	return &asset.Model{Name: owner.name, Details: []asset.Detail{{Mesh: &mesh}}, Joints: joints}, nil
}

func animalParent(joint, pelvis int) int {
	switch {
	case joint == pelvis:
		return asset.NoJoint
	case animalParents[joint] == onPelvis:
		return pelvis
	}
	return animalParents[joint]
}

// doubleJoint returns the weights that stand in for a joint that turns part of the way between two others.
// Unlike the game's blend of matrices, they leave the mesh as it was modelled while the animal is at rest.
func doubleJoint(props *grf.Group) asset.Binding {
	end := func(name string) int {
		if joint := props.Int(name, -1); joint >= 0 {
			return min(joint, rig.MaxJoints)
		}
		return rig.MaxJoints
	}
	return between(end("Anim00"), end("Anim01"), geom.Clamp(props.Real("RotationRatio", props.Real("Ratio", 0.5)), 0, 1))
}

// between binds a vertex to two joints, with the given share on the first.
func between(a, b int, share float64) asset.Binding {
	return asset.Binding{Joints: [4]uint16{uint16(a), uint16(b)}, Weights: [4]float32{float32(share), float32(1 - share)}}
}
