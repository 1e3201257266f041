package obj

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// The smoothing groups that are not numbered. A file that states none is shaded smooth, except at its creases.
const unstated, flat = -1, 0

// smoothAngle is the cosine of the angle within which two faces do not make a crease.
const smoothAngle = 0.7

// corner is what makes one vertex of the mesh. Its indices count from 1, and 0 is none.
type corner struct {
	position, uv, normal, part int
	// group is the smoothing group of a corner with no normal, and face its own face if it may be on a crease.
	group, face int
}

// index resolves one of a corner's numbers, which counts back from the end if it is negative.
func index(text, what string, count int) (int, error) {
	i, err := strconv.Atoi(text)
	if i < 0 {
		i += count + 1
	}
	if err != nil || i < 1 || i > count {
		return 0, fmt.Errorf("a face uses %s %.20q, and there are %d so far", what, text, count)
	}
	return i, nil
}

func (r *reader) corner(field string) (c corner, err error) {
	position, rest, _ := strings.Cut(field, "/")
	uv, normal, _ := strings.Cut(rest, "/")
	c.position, err = index(position, "vertex", len(r.positions))
	if err == nil && uv != "" && len(r.uvs) > 0 {
		c.uv, err = index(uv, "texture coordinate", len(r.uvs))
	}
	if err == nil && normal != "" && len(r.normals) > 0 {
		c.normal, err = index(normal, "normal", len(r.normals))
	}
	if err != nil {
		return c, err
	}
	if c.normal == 0 || r.normals[c.normal-1] == (geom.Vec3{}) {
		c.normal, c.group = 0, r.smoothing
		if r.smoothing <= flat {
			c.face = r.triangles
		}
	}
	return c, nil
}

func (r *reader) face(fields []string) error {
	if len(fields) < 3 || len(fields) > maxCorners {
		return fmt.Errorf("a face has %d corners, and must have from 3 to %d", len(fields), maxCorners)
	}
	part, known := r.parts[r.material]
	if !known {
		if part = len(r.mesh.Parts); part == maxMaterials {
			return fmt.Errorf("it uses more than the limit of %d materials", maxMaterials)
		}
		r.parts[r.material] = part
		r.mesh.Parts = append(r.mesh.Parts, asset.Part{Surface: &asset.Surface{Name: r.material, Colour: white}})
	}
	polygon := make([]uint32, len(fields))
	for i, field := range fields {
		c, err := r.corner(field)
		if err != nil {
			return err
		}
		c.part = part
		polygon[i] = r.vertex(c)
	}
	r.triangles += len(polygon) - 2
	r.mesh.Parts[part].Triangles = triangulate(r.mesh.Parts[part].Triangles, polygon, r.mesh.Positions)
	return nil
}

func (r *reader) vertex(c corner) uint32 {
	if known, ok := r.vertices[c]; ok {
		return known
	}
	m := &r.mesh
	var uv asset.UV
	if c.uv > 0 {
		uv = r.uvs[c.uv-1]
	}
	r.vertices[c], r.corners = uint32(len(m.Positions)), append(r.corners, c)
	m.Positions, m.UVs, m.Colours = append(m.Positions, r.positions[c.position-1].F32()), append(m.UVs, uv), append(m.Colours, r.colours[c.position-1])
	return r.vertices[c]
}

// triangulate appends the triangles of a polygon, which may be concave, by clipping its ears.
func triangulate(triangles []asset.Triangle, polygon []uint32, positions []geom.Vec3f) []asset.Triangle {
	at := func(i int) geom.Vec3 { return positions[polygon[i%len(polygon)]].F64() }
	var normal geom.Vec3
	for i := range polygon {
		normal = normal.Add(at(i).Sub(at(0)).Cross(at(i + 1).Sub(at(0))))
	}
	left := func(a, b, p geom.Vec3) float64 { return b.Sub(a).Cross(p.Sub(a)).Dot(normal) }
	isEar := func(i int) bool {
		a, b, c := at(i), at(i+1), at(i+2)
		for k := 3; k < len(polygon); k++ {
			if p := at(i + k); p != a && p != c && left(a, b, p) > 0 && left(b, c, p) > 0 && left(c, a, p) >= 0 {
				return false
			}
		}
		return left(a, b, c) > 0
	}
	// One that crosses itself runs out of ears, and the rest of it is a fan.
	for i, tries := 0, 4*len(polygon); len(polygon) > 2; i %= len(polygon) {
		if tries--; tries > 0 && len(polygon) > 3 && !isEar(i) {
			i++
			continue
		}
		ear := (i + 1) % len(polygon)
		triangles = append(triangles, asset.Triangle{polygon[i], polygon[ear], polygon[(i+2)%len(polygon)]})
		polygon = slices.Delete(polygon, ear, ear+1)
	}
	return triangles
}

// addNormals gives each vertex the file's normal or, failing that, the mean of the faces that it is smoothed with.
func (r *reader) addNormals() {
	const maxFan = 64 // faces round a point that are compared
	m := &r.mesh
	m.SmoothNormals()
	own := slices.Clone(m.Normals)
	sharing := map[[2]int][]int32{}
	for i, c := range r.corners {
		if key := [2]int{c.position, c.group}; c.normal == 0 && c.group != flat && len(sharing[key]) < maxFan {
			sharing[key] = append(sharing[key], int32(i))
		}
	}
	for i, c := range r.corners {
		if c.normal > 0 {
			m.Normals[i] = r.normals[c.normal-1].F32()
			continue
		}
		var sum geom.Vec3
		for _, other := range sharing[[2]int{c.position, c.group}] {
			if c.group != unstated || own[other].F64().Dot(own[i].F64()) > smoothAngle {
				sum = sum.Add(own[other].F64())
			}
		}
		if sum != (geom.Vec3{}) {
			m.Normals[i] = sum.Normalize().F32()
		}
	}
}
