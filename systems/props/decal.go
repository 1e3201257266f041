package props

import (
	"cmp"
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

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
