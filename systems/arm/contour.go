package arm

import (
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// handSpan is how far from the palm, in metres, a hand that has settled can touch.
	handSpan = 0.17
	// maxFaces is the most triangles within that span that fingers feel for. On a finer model they go by its boxes.
	maxFaces = 400
	// maxSettle is how far, in metres, the palm sinks from a thing's box to meet what is drawn.
	maxSettle = 0.05
	// hookTilt, in radians, raises the hand from the top of a carried thing to its side, so that the fingers hook over its edge.
	// The edge then lies hookReach metres up the palm.
	hookTilt, hookReach = 0.7, 0.028
	// The fingers and the thumb get round the ends of a thing in the palm that are within so many metres of its middle.
	fingerReach, thumbReach = 0.068, 0.05
)

// contour gives the distance, in metres, from a point in the palm's space to the surface of a thing.
type contour func(geom.Vec3) float64

// face is a triangle, and a ball that holds it.
type face struct {
	corners [3]geom.Vec3
	centre  geom.Vec3
	radius  float64
}

// drawnContour returns the contour of a model near a palm, which is in its space. It is nil if there is nothing to feel, or too much.
func drawnContour(model *asset.Model, palm geom.Transform) contour {
	if model == nil || len(model.Details) == 0 || len(model.Joints) > 0 {
		return nil
	}
	mesh := model.Details[0].Mesh
	var faces []face
	for _, part := range mesh.Parts {
		for _, triangle := range part.Triangles {
			var f face
			for i, vertex := range triangle {
				f.corners[i] = palm.Unapply(mesh.Positions[vertex].F64())
				f.centre = f.centre.AddScaled(f.corners[i], 1.0/3)
			}
			f.radius = max(f.centre.Dist(f.corners[0]), f.centre.Dist(f.corners[1]), f.centre.Dist(f.corners[2]))
			if f.centre.Len()-f.radius < handSpan && f.distance(geom.Vec3{}) < handSpan {
				faces = append(faces, f)
			}
		}
	}
	if len(faces) == 0 || len(faces) > maxFaces {
		return nil
	}
	return func(p geom.Vec3) float64 {
		least := maxSettle
		for i := range faces {
			if f, away := &faces[i], p.Sub(faces[i].centre); away.Dot(away) < (least+f.radius)*(least+f.radius) {
				least = min(least, f.distance(p))
			}
		}
		return least
	}
}

func (f *face) distance(p geom.Vec3) float64 {
	normal := f.corners[1].Sub(f.corners[0]).Cross(f.corners[2].Sub(f.corners[0])).Normalize()
	toEdge, over := math.Inf(1), true
	for i, from := range f.corners {
		edge, offset := f.corners[(i+1)%len(f.corners)].Sub(from), p.Sub(from)
		if edge.Cross(offset).Dot(normal) > 0 {
			continue
		}
		over = false
		if length := edge.Dot(edge); length > 0 {
			toEdge = min(toEdge, offset.Dist(edge.Scale(geom.Clamp(offset.Dot(edge)/length, 0, 1))))
		}
	}
	if over {
		return math.Abs(p.Sub(f.corners[0]).Dot(normal))
	}
	return toEdge
}

// settle returns how far a palm can sink before it meets a contour.
func settle(to contour) (sunk float64) {
	const steps, heel = 6, 0.03 // and metres from the middle of the palm to each end
	for range steps {
		sunk += min(to(geom.V3(0, -heel, -sunk)), to(geom.V3(0, 0, -sunk)), to(geom.V3(0, heel, -sunk)), maxSettle-sunk)
	}
	return sunk
}

// fitHand closes the fingers of a hold. On a thing with no grip it first moves the hand that is seen from
// where it pulls to where it has a purchase: round the edge, and down on to the surface that is drawn.
func (pk *picker) fitHand(id ecs.ID, h *hold) {
	w := pk.world
	shape, gripped := ecs.Colliders.Get(w, id), ecs.Grips.Has(w, id)
	if gripped || !pk.body.hasFingers {
		h.Fingers = pk.body.closeOn(shape, h.Palm, gripped, ecs.Guns.Has(w, id))
		return
	}
	seen, onSide := geom.Identity(), ecs.Transforms.Get(w, id).Mul(h.Palm).Rotation.Forward().Z > math.Sin(rimTilt+hookTilt/2)
	switch {
	case h.Style == carried && !onSide:
		seen = geom.Pose(geom.Vec3{}, geom.Orient(0, hookTilt, 0)).Mul(geom.At(geom.V3(0, -hookReach, 0)))
	case h.Style == palmed:
		bounds := pk.bounds(id).Box().Transformed(h.Palm.Inverse()).Bounds()
		seen.Position = geom.V3(min(0, bounds.Min.X+thumbReach), max(0, bounds.Max.Y-fingerReach), 0)
	}
	var drawn contour
	if drawing := ecs.Drawings.Get(w, id); drawing != nil {
		drawn = drawnContour(drawing.Model, h.Palm.Mul(seen))
	}
	if drawn == nil {
		h.Seen, h.Fingers = &seen, pk.body.closeOn(shape, h.Palm.Mul(seen), false, false)
		return
	}
	sunk := geom.V3(0, 0, -settle(drawn))
	h.Seen, h.Fingers = new(seen.Mul(geom.At(sunk))), pk.body.closeRound(func(p geom.Vec3) float64 { return drawn(p.Add(sunk)) }, false)
}
