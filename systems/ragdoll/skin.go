package ragdoll

import (
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// sampleGap is the distance between samples of a coarse skin, as a share of the animal's length, and
	// maxSplits bounds the number along one side of a triangle.
	sampleGap, maxSplits = 0.04, 6
	// thinnestBone is the least radius of a bone, as a share of the animal's length.
	thinnestBone = 0.006
	// squash is the share of its girth by which a hull lies within the skin, as flesh gives under its weight.
	squash = 0.04
)

// sample is a point of the skin, with the joint that moves it most.
type sample struct {
	at    geom.Vec3
	joint int
}

// sampleSkin returns the vertices of a model, and points between those that are far apart.
func sampleSkin(model *asset.Model, length float64) (skin []sample) {
	mesh := model.Details[0].Mesh
	for i, binding := range mesh.Bindings {
		if joint, bound := binding.MainJoint(); bound {
			skin = append(skin, sample{mesh.Positions[i].F64(), joint})
		}
	}
	for _, part := range mesh.Parts {
		for _, t := range part.Triangles {
			a, b, c := mesh.Positions[t[0]].F64(), mesh.Positions[t[1]].F64(), mesh.Positions[t[2]].F64()
			splits := int(min(maxSplits, 1+max(a.Dist(b), b.Dist(c), c.Dist(a))/(sampleGap*length)))
			for i := 0; i <= splits && splits > 1; i++ {
				for j := range splits + 1 - i {
					u, v := float64(i)/float64(splits), float64(j)/float64(splits)
					if joint, bound := mainJoint(mesh, t, [3]float64{1 - u - v, u, v}); bound {
						skin = append(skin, sample{a.AddScaled(b.Sub(a), u).AddScaled(c.Sub(a), v), joint})
					}
				}
			}
		}
	}
	return skin
}

// mainJoint returns the joint that counts most at a point of a triangle, which is given by each corner's share in it.
func mainJoint(mesh *asset.Mesh, t asset.Triangle, shares [3]float64) (main int, bound bool) {
	weightOf := func(joint uint16) (sum float64) {
		for corner, vertex := range t {
			for slot, j := range mesh.Bindings[vertex].Joints {
				if j == joint {
					sum += shares[corner] * float64(mesh.Bindings[vertex].Weights[slot])
				}
			}
		}
		return sum
	}
	most := 0.0
	for _, joint := range mesh.Bindings[t[slices.Index(shares[:], slices.Max(shares[:]))]].Joints {
		if weight := weightOf(joint); weight > most {
			main, most = int(joint), weight
		}
	}
	return main, most > 0
}

// wrapBones gives each bone its axes, and a hull round its flesh. It leaves the hull's rough volume as the bone's share.
func (f *figure) wrapBones(skin []sample) {
	flesh := make([][]geom.Vec3, len(f.bones))
	for _, s := range skin {
		flesh[f.boneOf[s.joint]] = append(flesh[f.boneOf[s.joint]], s.at)
	}
	for i := range f.bones {
		b, shape := &f.bones[i], &f.shapes[i]
		end := f.endOf(i, flesh[i])
		b.way = end.Sub(shape.Pivot).Normalize()
		shape.Axes = axesAlong(b.way)
		frame, bounds := geom.Pose(shape.Pivot, shape.Axes), geom.NoBounds()
		points := flesh[i]
		for _, d := range compass {
			out := shape.Axes.Rotate(d.Normalize()).Scale(thinnestBone * f.length)
			points = append(points, shape.Pivot.Add(out), end.Add(out))
		}
		for k, p := range points {
			points[k] = frame.Unapply(p)
			bounds = bounds.Include(points[k])
		}
		size, middle := bounds.Size(), bounds.Centre()
		for _, d := range compass {
			// Stretched with the bone, the directions meet its rim all round, however long or flat it is.
			p := furthest(points, geom.V3(d.X/size.X, d.Y/size.Y, d.Z/size.Z))
			shape.Hull = append(shape.Hull, frame.Apply(p.Lerp(geom.V3(middle.X, p.Y, middle.Z), squash)).F32())
		}
		b.centre, b.share = frame.Apply(middle), size.X*size.Y*size.Z
	}
}

func furthest(points []geom.Vec3, direction geom.Vec3) (best geom.Vec3) {
	most := math.Inf(-1)
	for _, p := range points {
		if along := p.Dot(direction); along > most {
			best, most = p, along
		}
	}
	return best
}

// endOf returns where a bone ends: at the next bone of its chain or, with none, across the middle of its flesh.
func (f *figure) endOf(i int, flesh []geom.Vec3) geom.Vec3 {
	pivot, own := f.shapes[i].Pivot, f.bones[i].kind
	for j := i + 1; j < len(f.bones); j++ {
		next := f.bones[j].kind
		if f.shapes[j].Parent == i && f.shapes[j].Pivot != pivot && (next == own || own == trunk && next == neck || own.isLeg()) {
			return f.shapes[j].Pivot
		}
	}
	bounds := geom.NoBounds().Include(pivot)
	for _, p := range flesh {
		bounds = bounds.Include(p)
	}
	return bounds.Centre()
}

// axesAlong points Y along a bone, with X as near to the animal's right as that allows.
func axesAlong(way geom.Vec3) geom.Quat {
	const sideways = 0.9 // cosine to the right, from which a bone has its Z upward instead
	if way == (geom.Vec3{}) {
		return geom.IdentityQuat()
	}
	if math.Abs(way.X) > sideways {
		return geom.LookAlong(way, geom.Vec3{Z: 1})
	}
	return geom.LookAlong(way, geom.Vec3{X: 1}.Cross(way))
}

// compass holds the 26 directions from the middle of a cube to its faces, edges and corners.
var compass = func() (directions []geom.Vec3) {
	for i := range 27 {
		if d := geom.V3(float64(i%3-1), float64(i/3%3-1), float64(i/9-1)); d != (geom.Vec3{}) {
			directions = append(directions, d)
		}
	}
	return directions
}()
