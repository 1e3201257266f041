package asset

import "github.com/cycad-engine/cycad/ecs/geom"

const (
	// maxZoneCorners bounds the corners of a zone's polygon.
	maxZoneCorners = 1000
	// polygonReach is how far, in metres, such a zone reaches above and below height 0.
	polygonReach = 20_000
)

// polygonZone returns the zone of all that lies over or under a polygon.
func polygonZone(corners []geom.Vec2) Zone {
	const thinnest = 0.001 // metres
	bounds := geom.NoBounds()
	for _, corner := range corners {
		bounds = bounds.Include(corner.At(0))
	}
	z := Zone{Box: bounds.Box()}
	z.Box.Half = z.Box.Half.Max(geom.V3(thinnest, thinnest, polygonReach))
	for _, corner := range corners {
		z.Outline = append(z.Outline, z.inBox(corner.At(0)))
	}
	return z
}

// inBox returns a point in the terms of [Zone.Outline].
func (z Zone) inBox(p geom.Vec3) geom.Vec2 {
	local := z.Box.Rotation.Inverse().Rotate(p.Sub(z.Box.Centre))
	return geom.V2(local.X/z.Box.Half.X, local.Y/z.Box.Half.Y)
}

// Polygon returns the corners of the zone's outline in the world.
func (z Zone) Polygon() (corners []geom.Vec2) {
	for _, corner := range z.Outline {
		corners = append(corners, z.Box.Centre.Add(z.Box.Rotation.Rotate(corner.At(0).Mul(z.Box.Half))).XY())
	}
	return corners
}

// OutlineMeets reports whether any of the line between two points is within the zone's outline. Without one, it is true.
func (z Zone) OutlineMeets(from, to geom.Vec3) bool {
	if z.Outline == nil {
		return true
	}
	p, q, inside := z.inBox(from), z.inBox(to), false
	for i, a := range z.Outline {
		b := z.Outline[(i+1)%len(z.Outline)]
		edge, line := b.Sub(a), q.Sub(p)
		if edge.Cross(p.Sub(a))*edge.Cross(q.Sub(a)) < 0 && line.Cross(a.Sub(p))*line.Cross(b.Sub(p)) <= 0 {
			return true
		}
		if (a.Y > p.Y) != (b.Y > p.Y) && p.X < a.X+edge.X*(p.Y-a.Y)/edge.Y {
			inside = !inside
		}
	}
	return inside
}

// Overlaps reports whether a box reaches into a zone that is not a ball.
func (z Zone) Overlaps(box geom.Box) bool {
	if !box.Overlaps(z.Box) {
		return false
	}
	if z.Outline == nil {
		return true
	}
	corners := box.Corners()
	for i, corner := range corners {
		for axis := 1; axis < len(corners); axis *= 2 {
			if i&axis == 0 && z.OutlineMeets(corner, corners[i|axis]) {
				return true
			}
		}
	}
	_, _, met := box.Cross(z.Polygon()[0].At(0), geom.Vec3{Z: 1}) // the polygon may lie wholly within the box
	return met
}
