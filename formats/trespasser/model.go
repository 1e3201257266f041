package trespasser

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/trespasser/grf"
)

const (
	maxDetails = 4
	// maxTriangles bounds the meshes of a level together. A copy shares its master's, and does not count.
	maxTriangles = 1 << 22
	// pixelsPerRadian turns the game's detail thresholds into sizes. It is that of a view 720
	// pixels high and 60° tall, so meshes change further away than they did at 1998's resolutions.
	pixelsPerRadian = 624
	// detailMargin is the share of its threshold at which the game changes to a simpler mesh.
	detailMargin = 0.7
)

// mesh is a neutral mesh, and what ties it to the stored one.
type mesh struct {
	*asset.Mesh
	owner *placed
	// points holds, for each vertex, the index of the stored point that it came from.
	points []uint32
	// frame takes stored points, and joints in the owner's mesh space, to this mesh's space.
	frame     geom.Transform
	occluders [][]geom.Vec3
}

type meshKey struct {
	owner *placed
	scale float64
}

// model returns the shared model of a thing that owns a mesh, or nil if it has nothing to show.
func (im *importer) model(owner *placed) *asset.Model {
	model, known := im.models[owner]
	if !known {
		model = &asset.Model{Name: owner.name}
		im.addMeshes(model, owner)
		if len(model.Details)+len(model.Occluders) == 0 {
			model = nil
		}
		im.models[owner] = model
	}
	return model
}

func (im *importer) addMeshes(model *asset.Model, owner *placed) {
	full := im.mesh(owner, owner)
	model.Occluders = full.occluders
	if len(full.Parts) == 0 {
		return
	}
	model.Details = []asset.Detail{{Mesh: full.Mesh}}
	size := full.Bounds().Size()
	measured := size.Z
	if owner.props.Bool("X", false) {
		measured = size.X
	} else if owner.props.Bool("Y", false) {
		measured = size.Y
	}
	for i, simpler := range im.simplerMeshes(owner) {
		if pixels := owner.props.Real(fmt.Sprintf("A%02d", i+1), 0); pixels > 0 && measured > 0 {
			below := detailMargin * pixels / pixelsPerRadian * size.Len() / measured
			model.Details = append(model.Details, asset.Detail{Mesh: simpler.Mesh, Below: below})
		}
	}
	if shadow := im.referent(owner, "DetailShadow"); shadow != nil {
		model.Shadow = im.mesh(shadow.meshOwner, owner).Mesh
	}
}

func (im *importer) simplerMeshes(owner *placed) []*mesh {
	var meshes []*mesh
	for level := 1; level <= maxDetails; level++ {
		simpler := im.referent(owner, fmt.Sprint("Detail", level))
		if simpler == nil {
			break
		}
		meshes = append(meshes, im.mesh(simpler.meshOwner, owner))
	}
	return meshes
}

// source returns the record of a mesh that this importer made.
func (im *importer) source(made *asset.Mesh) *mesh { return im.sources[made] }

// mesh returns the shared mesh of owner, at the size at which user draws it. The two differ for
// simpler meshes and shadows.
func (im *importer) mesh(owner, user *placed) *mesh {
	key := meshKey{owner, owner.placed.Scale / user.placed.Scale}
	if im.meshes[key] == nil {
		frame, jointed := im.jointedFrame(owner)
		if !jointed {
			frame.Scale = key.scale
		}
		m := im.buildMesh(owner, frame, jointed)
		im.meshes[key], im.sources[m.Mesh] = m, m
	}
	return im.meshes[key]
}

// jointName returns the name of the helper that marks a joint of a mesh.
func jointName(owner *placed, joint int) string {
	return fmt.Sprintf("$J%s%02d", strings.TrimSuffix(owner.name, "-00"), joint)
}

// jointedFrame returns how the game moves a jointed mesh: its last ordinary joint goes to the
// origin, and it shrinks back into the unit cube. Placements are not corrected for either.
func (im *importer) jointedFrame(owner *placed) (frame geom.Transform, jointed bool) {
	const boundByJoints = -2 // any other PVA leaves all joints at the origin
	joints := owner.props.Int("NumJoints", 0)
	if joints <= 0 || owner.props.Int("PVA", -1) != boundByJoints {
		return geom.Identity(), joints > 0
	}
	root := im.lookUp(owner, jointName(owner, joints-1))
	if root == nil {
		return geom.Identity(), true
	}
	origin, reach := owner.local(root).Position, minScale
	for _, p := range owner.stored.Mesh.Points {
		d := p.Sub(origin).Abs()
		reach = max(reach, d.X, d.Y, d.Z)
	}
	return geom.Transform{Position: origin.Scale(-1 / reach), Rotation: geom.IdentityQuat(), Scale: 1 / reach}, true
}

func (im *importer) buildMesh(owner *placed, frame geom.Transform, jointed bool) *mesh {
	m := &mesh{Mesh: &asset.Mesh{}, owner: owner, frame: frame}
	stored := owner.stored.Mesh
	if im.triangles <= maxTriangles {
		im.triangles += stored.Triangles()
	}
	if im.triangles > maxTriangles {
		im.ok(fmt.Errorf("%s.grf: placement %q: its mesh takes the level over the limit of %d triangles", owner.textures.level, owner.name, maxTriangles))
		return m
	}
	vertices, parts := map[grf.Corner]uint32{}, map[int]int{}
	for _, polygon := range stored.Polygons {
		if owner.occludes(polygon.Slot) {
			m.occluders = append(m.occluders, m.outline(polygon))
			continue
		}
		part, known := parts[polygon.Slot]
		if !known {
			part, parts[polygon.Slot] = len(m.Parts), len(m.Parts)
			m.Parts = append(m.Parts, asset.Part{Surface: im.surface(m, polygon.Slot)})
		}
		corners := m.addCorners(polygon, vertices)
		for k := 2; k < len(corners); k++ {
			m.Parts[part].Triangles = append(m.Parts[part].Triangles, asset.Triangle{corners[0], corners[k-1], corners[k]})
		}
	}
	if jointed {
		m.smooth()
	}
	return m
}

func (m *mesh) outline(polygon grf.Polygon) []geom.Vec3 {
	outline := make([]geom.Vec3, len(polygon.Corners))
	for i, c := range polygon.Corners {
		outline[i] = m.frame.Apply(m.owner.stored.Mesh.Points[c.Point])
	}
	return outline
}

// addCorners returns a polygon's vertex indices, adding the vertices that are not yet known.
func (m *mesh) addCorners(polygon grf.Polygon, known map[grf.Corner]uint32) []uint32 {
	outline := m.outline(polygon)
	indices := make([]uint32, len(outline))
	for i, c := range polygon.Corners {
		if !polygon.Smooth || c.Normal == (geom.Vec3f{}) {
			c.Normal = polygon.Normal
		}
		if c.Normal == (geom.Vec3f{}) {
			c.Normal.Z = 1
		}
		index, ok := known[c]
		if !ok {
			index, known[c] = uint32(len(m.points)), uint32(len(m.points))
			m.points, m.Positions = append(m.points, c.Point), append(m.Positions, outline[i].F32())
			m.Normals, m.UVs = append(m.Normals, c.Normal.F64().Normalize().F32()), append(m.UVs, c.UV)
		}
		indices[i] = index
	}
	return indices
}

// smooth gives all vertices of one point the same normal, so that skin shows no seams.
func (m *mesh) smooth() {
	welded := asset.Mesh{Positions: make([]geom.Vec3f, len(m.owner.stored.Mesh.Points))}
	for vertex, point := range m.points {
		welded.Positions[point] = m.Positions[vertex]
	}
	for _, part := range m.Parts {
		triangles := slices.Clone(part.Triangles)
		for i, t := range triangles {
			triangles[i] = asset.Triangle{m.points[t[0]], m.points[t[1]], m.points[t[2]]}
		}
		welded.Parts = append(welded.Parts, asset.Part{Triangles: triangles})
	}
	welded.SmoothNormals()
	for vertex, point := range m.points {
		if normal := welded.Normals[point]; normal != (geom.Vec3f{}) {
			m.Normals[vertex] = normal
		}
	}
}
