package gltf

import (
	"math"
	"slices"

	spec "github.com/qmuntal/gltf"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// yUp takes the model's space to the document's.
var yUp = geom.Pose(geom.Vec3{}, geom.AxisAngle(geom.Vec3{X: 1}, -math.Pi/2))

// addSkeleton adds the joints as the first nodes, so that each has its own index.
func (w *writer) addSkeleton(model *asset.Model) {
	if len(model.Joints) == 0 {
		return
	}
	placed := func(j int) geom.Transform {
		bind := model.Joints[j].Bind
		return yUp.Mul(geom.Pose(bind.Position, bind.Rotation.Normalize()))
	}
	var skin spec.Skin
	var inverses []float32
	for j, joint := range model.Joints {
		local := placed(j)
		if joint.Parent != asset.NoJoint {
			local = placed(joint.Parent).Inverse().Mul(local)
		}
		p, q := local.Position, local.Rotation.Normalize()
		node := spec.Node{Name: joint.Name, Translation: [3]float64{p.X, p.Y, p.Z}, Rotation: unitRange(q)}
		skin.Joints = append(skin.Joints, push(&w.doc.Nodes, node))

		inverse := placed(j).Inverse()
		m := inverse.Rotation.Mat3()
		for _, column := range [...]geom.Vec3{m.X, m.Y, m.Z, inverse.Position} {
			inverses = append(inverses, float32(column.X), float32(column.Y), float32(column.Z), 0)
		}
		inverses[len(inverses)-1] = 1
	}
	// A skin's joints must have one root, and a model's may have several.
	root := push(&w.doc.Nodes, spec.Node{Name: model.Name + " skeleton"})
	for j, joint := range model.Joints {
		parent := w.doc.Nodes[root]
		if joint.Parent != asset.NoJoint {
			parent = w.doc.Nodes[joint.Parent]
		}
		parent.Children = append(parent.Children, j)
	}
	skin.InverseBindMatrices = new(accessor(w, inverses, spec.AccessorMat4, spec.TargetNone))
	w.doc.Skins, w.doc.Scenes[0].Nodes = []*spec.Skin{&skin}, []int{root}
}

// unitRange returns the parts of a rotation, which rounding must not take past 1.
func unitRange(q geom.Quat) [4]float64 {
	return [4]float64{geom.Clamp(q.X, -1, 1), geom.Clamp(q.Y, -1, 1), geom.Clamp(q.Z, -1, 1), geom.Clamp(q.W, -1, 1)}
}

// bindings stores each vertex's joints once each, with weights that add up to 1.
func (w *writer) bindings(bindings []asset.Binding) (jointAccessor, weightAccessor int) {
	var joints []uint16
	var weights []float32
	for _, b := range bindings {
		var tidy asset.Binding
		count, total := 0, float32(0)
		for slot, weight := range b.Weights {
			if weight <= 0 {
				continue
			}
			at := slices.Index(tidy.Joints[:count], b.Joints[slot])
			if at < 0 {
				at, count = count, count+1
			}
			tidy.Joints[at], tidy.Weights[at], total = b.Joints[slot], tidy.Weights[at]+weight, total+weight
		}
		if count == 0 {
			tidy.Weights[0], total = 1, 1
		}
		joints = append(joints, tidy.Joints[:]...)
		for _, weight := range tidy.Weights {
			weights = append(weights, weight/total)
		}
	}
	return accessor(w, joints, spec.AccessorVec4, spec.TargetArrayBuffer), accessor(w, weights, spec.AccessorVec4, spec.TargetArrayBuffer)
}

func (w *writer) addClip(clip asset.Clip, joints []asset.Joint) {
	animation := &spec.Animation{Name: clip.Name}
	add := func(joint int, path spec.TRSProperty, shape spec.AccessorType, times, values []float32) {
		if len(times) == 0 {
			return
		}
		sampler := spec.AnimationSampler{Input: w.bounded(times, spec.AccessorScalar, spec.TargetNone), Output: accessor(w, values, shape, spec.TargetNone)}
		push(&animation.Channels, spec.AnimationChannel{Sampler: push(&animation.Samplers, sampler), Target: spec.AnimationChannelTarget{Node: &joint, Path: path}})
	}
	for _, track := range clip.Tracks {
		above := geom.IdentityQuat()
		if joints[track.Joint].Parent == asset.NoJoint {
			above = yUp.Rotation
		}
		var positions, rotations []float32
		for _, key := range track.Positions {
			p := above.Rotate(key.Value).F32()
			positions = append(positions, p.X, p.Y, p.Z)
		}
		for _, key := range track.Rotations {
			for _, part := range unitRange(above.Mul(key.Value).Normalize()) {
				rotations = append(rotations, float32(part))
			}
		}
		add(track.Joint, spec.TRSTranslation, spec.AccessorVec3, risingTimes(track.Positions), positions)
		add(track.Joint, spec.TRSRotation, spec.AccessorVec4, risingTimes(track.Rotations), rotations)
	}
	if len(animation.Channels) > 0 {
		w.doc.Animations = append(w.doc.Animations, animation)
	}
}

// risingTimes returns the times of keys. Two at one time, which make a step, are moved slightly apart.
func risingTimes[T geom.Vec3 | geom.Quat](keys []asset.Key[T]) []float32 {
	const minGap = 1e-6 // seconds
	times, earliest := make([]float32, len(keys)), float32(0)
	for i, key := range keys {
		times[i] = max(float32(key.Time), earliest)
		earliest = max(times[i]+minGap, math.Nextafter32(times[i], math.MaxFloat32))
	}
	return times
}
