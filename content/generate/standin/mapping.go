package standin

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// mapping is how a texture lies on its triangles.
type mapping struct {
	faces []face
	// metres is the size of one repeat, and span the number of repeats that the triangles reach over.
	metres, span geom.Vec2
	// size is that of the whole mesh, in metres.
	size geom.Vec3
	// lengthwiseU says that u, more than v, follows the mesh's longest side.
	lengthwiseU bool
}

// face is a triangle that has an area both in space and on the texture.
type face struct {
	vertices asset.Triangle
	points   [3]geom.Vec3
	uvs      [3]geom.Vec2
	du, dv   geom.Vec3 // the step in space for one repeat
	normal   geom.Vec3
	area     float64
}

func uvOf(mesh *asset.Mesh, vertex uint32) geom.Vec2 {
	return geom.V2(float64(mesh.UVs[vertex].U), float64(mesh.UVs[vertex].V))
}

func newFace(mesh *asset.Mesh, t asset.Triangle) (f face, ok bool) {
	const minArea = 1e-9
	f.vertices = t
	for k, vertex := range t {
		f.points[k], f.uvs[k] = mesh.Positions[vertex].F64(), uvOf(mesh, vertex)
	}
	ab, ac := f.points[1].Sub(f.points[0]), f.points[2].Sub(f.points[0])
	s, r := f.uvs[1].Sub(f.uvs[0]), f.uvs[2].Sub(f.uvs[0])
	f.normal, f.area = ab.Cross(ac).Normalize(), ab.Cross(ac).Len()/2
	cross := s.Cross(r)
	if math.Abs(cross) < minArea || f.area < minArea {
		return f, false
	}
	f.du, f.dv = ab.Scale(r.Y/cross).AddScaled(ac, -s.Y/cross), ac.Scale(s.X/cross).AddScaled(ab, -r.X/cross)
	return f, true
}

func (u *use) measure() {
	u.metres, u.span = geom.V2(u.scale, u.scale), geom.V2(1, 1)
	for _, t := range u.triangles {
		if f, ok := newFace(u.mesh, t); ok {
			u.faces = append(u.faces, f)
		}
	}
	if len(u.faces) == 0 {
		return
	}
	u.size = u.mesh.Bounds().Size().Scale(u.scale)
	longest := geom.Vec3{Z: 1}
	if u.size.X > max(u.size.Y, u.size.Z) {
		longest = geom.Vec3{X: 1}
	} else if u.size.Y > u.size.Z {
		longest = geom.Vec3{Y: 1}
	}
	// The mean is of logarithms, or a few smeared triangles would outweigh all the rest.
	var logs geom.Vec2
	area, lengthwise, reach := 0.0, 0.0, geom.NoBounds()
	for _, f := range u.faces {
		logs, area = logs.Add(geom.V2(math.Log(f.du.Len()), math.Log(f.dv.Len())).Scale(f.area)), area+f.area
		lengthwise += f.area * (math.Abs(f.du.Normalize().Dot(longest)) - math.Abs(f.dv.Normalize().Dot(longest)))
		for _, uv := range f.uvs {
			reach = reach.Include(uv.At(0))
		}
	}
	u.metres = geom.V2(math.Exp(logs.X/area), math.Exp(logs.Y/area)).Scale(u.scale)
	u.span, u.lengthwiseU = reach.Size().XY(), lengthwise > 0
}

// repeats reports whether a span of texture coordinates goes well beyond one copy of the picture.
func repeats(span float64) bool { return span > 1.3 }

// share returns the share of the mesh's area whose normals pass a test.
func share(mesh *asset.Mesh, passes func(normal geom.Vec3) bool) float64 {
	passed, all := 0.0, math.SmallestNonzeroFloat64
	for _, part := range mesh.Parts {
		for _, t := range part.Triangles {
			a := mesh.Positions[t[0]].F64()
			cross := mesh.Positions[t[1]].F64().Sub(a).Cross(mesh.Positions[t[2]].F64().Sub(a))
			all += cross.Len()
			if passes(cross.Normalize()) {
				passed += cross.Len()
			}
		}
	}
	return passed / all
}

// edgeSlack keeps rounding from opening a crack between two triangles.
const edgeSlack = 1e-9

// scan visits each texel of a picture whose centre lies in a triangle of texture coordinates,
// with the weights of the three corners there.
func scan(corners [3]geom.Vec2, width, height int, visit func(x, y int, weights geom.Vec3)) {
	for k, c := range corners {
		corners[k] = geom.V2(c.X*float64(width)-0.5, c.Y*float64(height)-0.5)
	}
	a, b, c := corners[0], corners[1], corners[2]
	ab, ac := b.Sub(a), c.Sub(a)
	area := ab.Cross(ac)
	if area == 0 {
		return
	}
	// Each weight is linear in x, so each bounds a row's span from one side.
	step := geom.V3(ab.Y-ac.Y, ac.Y, -ab.Y).Scale(1 / area)
	within := func(v float64) int { return int(geom.Clamp(v, 0, float64(height))) }
	for y, top := within(min(a.Y, b.Y, c.Y)), within(max(a.Y, b.Y, c.Y)+1); y < top; y++ {
		p := geom.V2(0, float64(y)).Sub(a)
		s, t := p.Cross(ac)/area, ab.Cross(p)/area
		left, right := 0.0, float64(width-1)
		for _, edge := range [3][2]float64{{1 - s - t, step.X}, {s, step.Y}, {t, step.Z}} {
			switch weight, slope := edge[0]+edgeSlack, edge[1]; {
			case slope > 0:
				left = max(left, -weight/slope)
			case slope < 0:
				right = min(right, -weight/slope)
			case weight < 0:
				right = -1
			}
		}
		if !(left <= right) {
			continue
		}
		for x, last := int(math.Ceil(left)), int(right); x <= last; x++ {
			visit(x, y, geom.V3(1-s-t, s, t).AddScaled(step, float64(x)))
		}
	}
}

// homed returns a face's texture coordinates, moved by whole repeats so that its middle is in the first.
func (f *face) homed() [3]geom.Vec2 {
	middle := f.uvs[0].Add(f.uvs[1]).Add(f.uvs[2]).Scale(1.0 / 3)
	shift := geom.V2(math.Floor(middle.X), math.Floor(middle.Y))
	return [3]geom.Vec2{f.uvs[0].Sub(shift), f.uvs[1].Sub(shift), f.uvs[2].Sub(shift)}
}

func blend(corners [3]geom.Vec3, weights geom.Vec3) geom.Vec3 {
	return geom.Mat3{X: corners[0], Y: corners[1], Z: corners[2]}.Apply(weights)
}

// centre returns the texture coordinates of the middle of a texel.
func centre(t *asset.Texture, x, y int) geom.Vec2 {
	return geom.V2((float64(x)+0.5)/float64(t.Width), (float64(y)+0.5)/float64(t.Height))
}

// side returns the least power of two that holds so many texels, within limits.
func side(texels float64, maxTexels int) int {
	const minSide = 16
	n := minSide
	for n < maxTexels && float64(n) < texels {
		n *= 2
	}
	return n
}
