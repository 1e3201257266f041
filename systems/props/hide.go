package props

import (
	"cmp"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// hide is one animal's skin as it is posed, in the model's space.
type hide struct {
	of    ecs.ID
	mesh  *asset.Mesh
	posed []geom.Vec3
}

func (h *hide) pose(id ecs.ID, model *asset.Model, pose []geom.Transform) {
	h.of, h.mesh, h.posed = id, model.Details[0].Mesh, h.posed[:0]
	for i, p := range h.mesh.Positions {
		h.posed = append(h.posed, h.mesh.Bindings[i].Skin(p.F64(), model.Joints, pose))
	}
}

// find returns the point of the skin, and its normal, in the bind pose. It is where a line enters the skin nearest to a point
// on it. A hit box is not the skin, so the line may miss: then it is the middle of the nearest triangle that faces it.
func (h *hide) find(point, direction geom.Vec3) (spot, normal geom.Vec3, found bool) {
	// A miss counts for missWeight times its distance from the line, and a depth for depthWeight times that along it.
	const missWeight, depthWeight = 4, 0.5
	least := math.Inf(1)
	for _, part := range h.mesh.Parts {
		for _, t := range part.Triangles {
			a, ab, ac := h.posed[t[0]], h.posed[t[1]].Sub(h.posed[t[0]]), h.posed[t[2]].Sub(h.posed[t[0]])
			face, from := ab.Cross(ac), point.Sub(a)
			facing := -face.Dot(direction)
			if facing <= 0 && direction != (geom.Vec3{}) {
				continue
			}
			u, v := from.Cross(ac).Dot(direction)/-facing, ab.Cross(from).Dot(direction)/-facing
			if !(u >= 0 && v >= 0 && u+v <= 1) {
				u, v = 1.0/3, 1.0/3
			}
			offset := a.AddScaled(ab, u).AddScaled(ac, v).Sub(point)
			depth := offset.Dot(direction)
			if score := missWeight*offset.AddScaled(direction, -depth).Len() + depthWeight*math.Abs(depth); score < least {
				least, found = score, true
				spot, normal = blend(h.mesh.Positions, t, u, v), faceNormal(h.mesh, t)
			}
		}
	}
	return spot, normal, found
}

// blend returns a value at a point of a triangle: u of the way from its first corner to its second, and v to its third.
func blend(values []geom.Vec3f, t asset.Triangle, u, v float64) geom.Vec3 {
	return values[t[0]].F64().Scale(1-u-v).AddScaled(values[t[1]].F64(), u).AddScaled(values[t[2]].F64(), v)
}

func faceNormal(mesh *asset.Mesh, t asset.Triangle) geom.Vec3 {
	a := mesh.Positions[t[0]].F64()
	return mesh.Positions[t[1]].F64().Sub(a).Cross(mesh.Positions[t[2]].F64().Sub(a)).Normalize()
}

// skinDecal is a picture that lies on a skin: the skin's triangles, clipped to a square. Each of their vertices is a
// joint of the decal's own, so it stays on those triangles exactly, however coarse they are and however they bend.
type skinDecal struct {
	body, model *asset.Model
	// corners are the skin's vertices, by joint.
	corners []uint32
	pose    []geom.Transform
}

const (
	// maxDecalTriangles bounds the triangles that a decal covers, nearest first.
	maxDecalTriangles = 300
	// decalLift is how far a decal stands off the skin, in its radii, and decalDepth how far above and below its middle it reaches.
	decalLift, decalDepth = 0.03, 0.7
	// minDecalFacing is the least cosine between a decal's normal and that of a triangle that it covers.
	minDecalFacing = 0.1
)

// newSkinDecal projects a surface on to a body's bind pose, along the Z of a place whose scale is the radius.
func newSkinDecal(body *asset.Model, place geom.Transform, surface *asset.Surface) *skinDecal {
	skin, mesh := body.Details[0].Mesh, &asset.Mesh{Parts: []asset.Part{{Surface: surface}}}
	d := &skinDecal{body: body, model: asset.NewModel("wound", mesh)}
	for _, c := range coveredBy(skin, place) {
		var binding asset.Binding
		for k, vertex := range c.triangle {
			binding.Joints[k] = d.jointAt(vertex)
		}
		first := uint32(len(mesh.Positions))
		for i, at := range c.polygon {
			point, normal := blend(skin.Positions, c.triangle, at.X, at.Y), blend(skin.Normals, c.triangle, at.X, at.Y).Normalize()
			flat := place.Unapply(point)
			binding.Weights = [4]float32{float32(max(0, 1-at.X-at.Y)), float32(at.X), float32(at.Y)}
			mesh.Positions = append(mesh.Positions, point.AddScaled(normal, decalLift*place.Scale).F32())
			mesh.Normals, mesh.Bindings = append(mesh.Normals, normal.F32()), append(mesh.Bindings, binding)
			mesh.UVs = append(mesh.UVs, asset.UV{U: float32(flat.X+1) / 2, V: float32(flat.Y+1) / 2})
			if i >= 2 {
				mesh.Parts[0].Triangles = append(mesh.Parts[0].Triangles, asset.Triangle{first, first + uint32(i) - 1, first + uint32(i)})
			}
		}
	}
	return d
}

func (d *skinDecal) jointAt(vertex uint32) uint16 {
	i := slices.Index(d.corners, vertex)
	if i < 0 {
		i, d.corners = len(d.corners), append(d.corners, vertex)
		d.model.Joints = append(d.model.Joints, asset.Joint{Parent: asset.NoJoint, Bind: geom.At(d.body.Details[0].Mesh.Positions[vertex].F64())})
	}
	return uint16(i)
}

// follow returns the decal's pose for one of the body's. All its joints turn alike, as the skin's first corner does,
// which leaves each of its points where the triangle's corners put it.
func (d *skinDecal) follow(pose []geom.Transform) []geom.Transform {
	skin, joints := d.body.Details[0].Mesh, d.body.Joints
	j, _ := skin.Bindings[d.corners[0]].MainJoint()
	turn := pose[j].Rotation.Mul(joints[j].Bind.Rotation.Inverse())
	d.pose = d.pose[:0]
	for _, vertex := range d.corners {
		d.pose = append(d.pose, geom.Pose(skin.Bindings[vertex].Skin(skin.Positions[vertex].F64(), joints, pose), turn))
	}
	return d.pose
}

// cover is the part of a triangle that lies under a decal. Its corners are as [blend] takes them.
type cover struct {
	triangle asset.Triangle
	polygon  []geom.Vec2
	distance float64
}

func coveredBy(skin *asset.Mesh, place geom.Transform) (covers []cover) {
	out := place.Rotation.Rotate(geom.Vec3{Z: 1})
	room := geom.Bounds{Min: place.Position, Max: place.Position}.Grow(2 * place.Scale)
	for _, part := range skin.Parts {
		for _, t := range part.Triangles {
			bounds := geom.NoBounds().Include(skin.Positions[t[0]].F64()).Include(skin.Positions[t[1]].F64()).Include(skin.Positions[t[2]].F64())
			if !bounds.Overlaps(room) || faceNormal(skin, t).Dot(out) < minDecalFacing {
				continue
			}
			local := func(at geom.Vec2) geom.Vec3 { return place.Unapply(blend(skin.Positions, t, at.X, at.Y)) }
			polygon := []geom.Vec2{{}, {X: 1}, {Y: 1}}
			for _, side := range [...]geom.Vec3{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}, {Z: 1 / decalDepth}, {Z: -1 / decalDepth}} {
				polygon = geom.ClipPolygon(nil, polygon, func(at geom.Vec2) float64 { return 1 - local(at).Dot(side) })
			}
			if len(polygon) >= 3 {
				covers = append(covers, cover{t, polygon, local(polygon[0]).Len()})
			}
		}
	}
	slices.SortStableFunc(covers, func(a, b cover) int { return cmp.Compare(a.distance, b.distance) })
	return covers[:min(len(covers), maxDecalTriangles)]
}
