// Package pieces builds small hard things, such as guns and tools, the way a workshop would:
// from slabs cut to an outline and from rods turned on a lathe.
package pieces

import (
	"errors"
	"image/color"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// Finish is where a piece goes and what it is made of.
type Finish struct {
	Place   geom.Transform
	Surface *asset.Surface
	// Repeat is the metres that one repeat of the texture covers. Zero gives a fine grain along Y.
	Repeat float64
}

// smoothCorner is the cosine of the sharpest corner that is shaded as a curve.
const smoothCorner = 0.75

// ErrOutline is the error for an outline that encloses nothing or crosses itself.
var ErrOutline = errors.New("an outline needs three or more points, and must not cross itself")

// AddSlab adds a plate that lies across the X axis. Its outline is a list of (y, z) points,
// and its edges are rounded off over the distance bevel.
func AddSlab(mesh *asset.Mesh, outline []geom.Vec2, width, bevel float64, finish Finish) error {
	outline = slices.Compact(slices.Clone(outline))
	if n := len(outline); n > 1 && outline[0] == outline[n-1] {
		outline = outline[:n-1]
	}
	if area(outline) < 0 {
		slices.Reverse(outline)
	}
	faces, ok := triangulate(outline)
	if !ok || crosses(outline) {
		return ErrOutline
	}
	b := builder{mesh: mesh, finish: finish}
	half, bevel := width/2, min(bevel, width/2)
	// Each rail runs round the outline: how far across it lies, how far it is set in, and how far it faces sideways.
	rails := [...]struct{ x, inset, sideways float64 }{
		{-half, bevel, -0.97}, {bevel - half, 0, -0.2}, {half - bevel, 0, 0.2}, {half, bevel, 0.97},
	}
	corner := func(i, rail int, facing geom.Vec2) uint32 {
		r := rails[rail]
		p, out := outline[i].Sub(cornerNormal(outline, i).Scale(r.inset)), facing.Scale(math.Sqrt(1-r.sideways*r.sideways))
		return b.vertex(geom.V3(r.x, p.X, p.Y), geom.V3(r.sideways, out.X, out.Y))
	}
	for i := range outline {
		next, normal := (i+1)%len(outline), edgeNormal(outline, i)
		from, to := shaded(normal, edgeNormal(outline, i-1)), shaded(normal, edgeNormal(outline, next))
		var left, right [len(rails)]uint32
		for rail := range rails {
			left[rail], right[rail] = corner(i, rail, from), corner(next, rail, to)
			if rail > 0 {
				b.quad(left[rail-1], right[rail-1], right[rail], left[rail])
			}
		}
	}
	first := uint32(len(mesh.Positions))
	for i := range outline {
		corner(i, 0, cornerNormal(outline, i))
		corner(i, len(rails)-1, cornerNormal(outline, i))
	}
	for _, f := range faces {
		p, q, r := first+2*f[0], first+2*f[1], first+2*f[2]
		b.triangles = append(b.triangles, asset.Triangle{p, r, q}, asset.Triangle{p + 1, q + 1, r + 1})
	}
	b.done()
	return nil
}

// AddRod adds a piece turned about the Y axis. Its profile is a list of (y, radius) points from
// back to front; it is closed where the radius is zero, and hollow where the profile turns back.
func AddRod(mesh *asset.Mesh, profile []geom.Vec2, sides int, finish Finish) {
	b := builder{mesh: mesh, finish: finish}
	outward := func(i int) geom.Vec2 { return edgeNormal(profile, geom.Clamp(i, 0, len(profile)-2)).Scale(-1) }
	for i := range len(profile) - 1 {
		normals := [2]geom.Vec2{shaded(outward(i), outward(i-1)), shaded(outward(i), outward(i+1))}
		first := uint32(len(mesh.Positions))
		for side := range sides + 1 {
			sin, cos := math.Sincos(2 * math.Pi * float64(side) / float64(sides))
			for end, n := range normals {
				p := profile[i+end]
				b.vertex(geom.V3(sin*p.Y, p.X, cos*p.Y), geom.V3(sin*n.Y, n.X, cos*n.Y))
			}
		}
		for side := range uint32(sides) {
			at := first + 2*side
			b.quad(at, at+2, at+3, at+1)
		}
	}
	b.done()
}

// shaded returns the normal at the end of an edge, given that of the edge that it meets there.
func shaded(normal, neighbour geom.Vec2) geom.Vec2 {
	if normal.Dot(neighbour) < smoothCorner {
		return normal
	}
	return normal.Add(neighbour).Normalize()
}

// edgeNormal points out of an anticlockwise outline from the edge that starts at point i.
func edgeNormal(outline []geom.Vec2, i int) geom.Vec2 {
	n := len(outline)
	along := outline[(i+1+n)%n].Sub(outline[(i+n)%n]).Normalize()
	return geom.V2(along.Y, -along.X)
}

func cornerNormal(outline []geom.Vec2, i int) geom.Vec2 {
	return edgeNormal(outline, i-1).Add(edgeNormal(outline, i)).Normalize()
}

func area(outline []geom.Vec2) float64 {
	sum := 0.0
	for i, p := range outline {
		sum += p.Cross(outline[(i+1)%len(outline)])
	}
	return sum / 2
}

// crosses reports whether any two edges of an outline cut each other.
func crosses(outline []geom.Vec2) bool {
	straddles := func(a, b, c, d geom.Vec2) bool { return b.Sub(a).Cross(c.Sub(a))*b.Sub(a).Cross(d.Sub(a)) < 0 }
	for i, a := range outline {
		b := outline[(i+1)%len(outline)]
		for j := range i {
			if c, d := outline[j], outline[j+1]; straddles(a, b, c, d) && straddles(c, d, a, b) {
				return true
			}
		}
	}
	return false
}

// triangulate cuts an anticlockwise outline into triangles, one ear at a time.
func triangulate(outline []geom.Vec2) (faces []asset.Triangle, ok bool) {
	left := make([]uint32, len(outline))
	for i := range left {
		left[i] = uint32(i)
	}
	for tried := 0; len(left) >= 3 && tried < len(left); {
		ear := asset.Triangle{left[0], left[1], left[2]}
		a, b, c := outline[ear[0]], outline[ear[1]], outline[ear[2]]
		covers := func(i uint32) bool {
			p := outline[i]
			return min(b.Sub(a).Cross(p.Sub(a)), c.Sub(b).Cross(p.Sub(b)), a.Sub(c).Cross(p.Sub(c))) > 0
		}
		if b.Sub(a).Cross(c.Sub(b)) >= 0 && !slices.ContainsFunc(left[3:], covers) {
			faces, left, tried = append(faces, ear), slices.Delete(left, 1, 2), 0
		} else {
			tried++
		}
		left = append(left[1:], left[0])
	}
	return faces, len(left) == 2 && area(outline) > 0
}

// builder adds one piece to a mesh.
type builder struct {
	mesh      *asset.Mesh
	finish    Finish
	triangles []asset.Triangle
}

func (b *builder) vertex(p, normal geom.Vec3) uint32 {
	const repeatsPerMetre = 5
	p, normal = b.finish.Place.Apply(p), b.finish.Place.Rotation.Rotate(normal.Normalize())
	// The renderer has no highlights, so the edges that would catch the sky are painted lighter.
	sheen := uint8(255 * (0.66 + 0.14*normal.Z + 0.2*max(0, 2*normal.Z*math.Abs(normal.X))))
	m := b.mesh
	m.Positions, m.Normals = append(m.Positions, p.F32()), append(m.Normals, normal.F32())
	uv := geom.V2(p.Z+p.X, p.Y/4).Scale(repeatsPerMetre)
	if b.finish.Repeat > 0 {
		uv = geom.V2(p.Y+0.6*p.X, 0.8*p.X-p.Z).Scale(1 / b.finish.Repeat) // slanted, so that no square face is streaked
	}
	m.UVs = append(m.UVs, asset.UV{U: float32(uv.X), V: float32(uv.Y)})
	m.Colours = append(m.Colours, color.NRGBA{R: sheen, G: sheen, B: sheen, A: 255})
	return uint32(len(m.Positions) - 1)
}

func (b *builder) quad(p, q, r, s uint32) {
	b.triangles = append(b.triangles, asset.Triangle{p, q, r}, asset.Triangle{p, r, s})
}

func (b *builder) done() {
	b.mesh.Parts = append(b.mesh.Parts, asset.Part{Surface: b.finish.Surface, Triangles: b.triangles})
}
