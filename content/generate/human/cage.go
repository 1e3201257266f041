package human

import (
	"cmp"
	"image/color"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// weights holds the pull of each joint on a vertex.
type weights [jointCount]float64

// between returns the weights that give joint b a share, and joint a the rest.
func between(a, b int, share float64) weights {
	var w weights
	w[a] += 1 - share
	w[b] += share
	return w
}

func on(joint int) weights { return between(joint, joint, 0) }

// binding keeps the four strongest joints.
func (w *weights) binding() asset.Binding {
	var order []int
	for j := range w {
		if w[j] > 0 {
			order = append(order, j)
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(w[b], w[a]) })
	var b asset.Binding
	order = order[:min(len(order), len(b.Joints))]
	total := 0.0
	for _, j := range order {
		total += w[j]
	}
	for i, j := range order {
		b.Joints[i], b.Weights[i] = uint16(j), float32(w[j]/total)
	}
	return b
}

// vertex is everything that subdivision blends.
type vertex struct {
	at      geom.Vec3
	tint    geom.Vec3 // red, green and blue, from 0 to 1
	weights weights
}

func (v *vertex) add(u *vertex, share float64) {
	v.at, v.tint = v.at.AddScaled(u.at, share), v.tint.AddScaled(u.tint, share)
	for j := range v.weights {
		v.weights[j] += u.weights[j] * share
	}
}

var untinted = geom.V3(1, 1, 1)

// loop lists vertices anticlockwise, as seen from outside or from the way that a limb grows.
type loop []int

// cage is a coarse, closed surface that subdivision makes smooth.
type cage struct {
	vertices []vertex
	faces    []loop
}

func (c *cage) vertex(at geom.Vec3, w weights) int {
	c.vertices = append(c.vertices, vertex{at, untinted, w})
	return len(c.vertices) - 1
}

// ring adds an ellipse of n vertices across the Y axis of a frame, starting just above its -X side.
func (c *cage) ring(frame geom.Transform, n int, halfWidth, halfHeight float64, w weights) loop {
	// Subdivision draws a ring in, the more so the fewer its corners.
	swell := 3 / (2 + math.Cos(2*math.Pi/float64(n)))
	ring := make(loop, n)
	for i := range ring {
		sin, cos := math.Sincos(math.Pi - 2*math.Pi*(float64(i)+0.5)/float64(n))
		ring[i] = c.vertex(frame.Apply(geom.V3(cos*halfWidth, 0, sin*halfHeight).Scale(swell)), w)
	}
	return ring
}

// bridge joins two loops of one length with a band of faces, twisting it as little as it can.
// It returns the second loop, turned to match the first.
func (c *cage) bridge(from, to loop) loop {
	n := len(from)
	best, least := 0, math.Inf(1)
	for turn := range n {
		length := 0.0
		for i := range n {
			length += c.vertices[from[i]].at.Dist(c.vertices[to[(i+turn)%n]].at)
		}
		if length < least {
			best, least = turn, length
		}
	}
	to = slices.Concat(to[best:], to[:best])
	for i := range n {
		c.faces = append(c.faces, loop{from[i], from[(i+1)%n], to[(i+1)%n], to[i]})
	}
	return to
}

// begin closes the first ring of a limb, and end its last.
func (c *cage) begin(ring loop) loop {
	back := slices.Clone(ring)
	slices.Reverse(back)
	c.end(back)
	return ring
}

func (c *cage) end(ring loop) { c.faces = append(c.faces, ring) }

// subdivided returns the cage after one step of Catmull and Clark's scheme.
func (c *cage) subdivided() *cage {
	out := &cage{vertices: make([]vertex, len(c.vertices), 4*len(c.vertices)+2)}
	valence := make([]float64, len(c.vertices))
	for _, face := range c.faces {
		for _, v := range face {
			valence[v]++
		}
	}
	for v, n := range valence {
		out.vertices[v].add(&c.vertices[v], (n-2)/n)
	}
	edges := map[[2]int]int{}
	for _, face := range c.faces {
		var centre vertex
		for _, v := range face {
			centre.add(&c.vertices[v], 1/float64(len(face)))
		}
		middle := len(out.vertices)
		out.vertices = append(out.vertices, centre)
		splits := make(loop, len(face))
		for i, v := range face {
			next := face[(i+1)%len(face)]
			key := [2]int{min(v, next), max(v, next)}
			if _, met := edges[key]; !met {
				edges[key] = len(out.vertices)
				out.vertices = append(out.vertices, vertex{})
			}
			// Each edge is met once from either side, and each time gets one end and one face.
			splits[i] = edges[key]
			out.vertices[splits[i]].add(&c.vertices[v], 0.25)
			out.vertices[splits[i]].add(&centre, 0.25)
			share := 1 / (valence[v] * valence[v])
			out.vertices[v].add(&c.vertices[next], share)
			out.vertices[v].add(&centre, share)
		}
		for i, v := range face {
			out.faces = append(out.faces, loop{v, splits[i], middle, splits[(i+len(face)-1)%len(face)]})
		}
	}
	return out
}

func (c *cage) faceNormal(face loop) geom.Vec3 {
	var sum geom.Vec3
	for i, v := range face {
		sum = sum.Add(c.vertices[v].at.Cross(c.vertices[face[(i+1)%len(face)]].at))
	}
	return sum
}

func (c *cage) normals() []geom.Vec3 {
	normals := make([]geom.Vec3, len(c.vertices))
	for _, face := range c.faces {
		normal := c.faceNormal(face)
		for _, v := range face {
			normals[v] = normals[v].Add(normal)
		}
	}
	for i, normal := range normals {
		normals[i] = normal.Normalize()
	}
	return normals
}

// addTo adds the whole cage to a mesh.
func (c *cage) addTo(mesh *asset.Mesh, surface *asset.Surface) {
	c.addFaces(mesh, c.faces, surface, func(geom.Vec3) asset.UV { return asset.UV{} })
}

// addFaces adds some faces to a mesh as one part, shaded as smoothly as the whole cage.
func (c *cage) addFaces(mesh *asset.Mesh, faces []loop, surface *asset.Surface, uv func(geom.Vec3) asset.UV) {
	normals, added := c.normals(), map[int]uint32{}
	index := func(i int) uint32 {
		if _, have := added[i]; !have {
			v := &c.vertices[i]
			added[i] = uint32(len(mesh.Positions))
			mesh.Positions, mesh.Normals = append(mesh.Positions, v.at.F32()), append(mesh.Normals, normals[i].F32())
			mesh.UVs, mesh.Colours = append(mesh.UVs, uv(v.at)), append(mesh.Colours, rgb(v.tint.Scale(255)))
			mesh.Bindings = append(mesh.Bindings, v.weights.binding())
		}
		return added[i]
	}
	part := asset.Part{Surface: surface}
	for _, face := range faces {
		for i := 2; i < len(face); i++ {
			part.Triangles = append(part.Triangles, asset.Triangle{index(face[0]), index(face[i-1]), index(face[i])})
		}
	}
	mesh.Parts = append(mesh.Parts, part)
}

// rgb rounds a colour whose channels run to 255.
func rgb(c geom.Vec3) color.NRGBA {
	channel := func(v float64) uint8 { return uint8(geom.Clamp(v+0.5, 0, 255)) }
	return color.NRGBA{R: channel(c.X), G: channel(c.Y), B: channel(c.Z), A: 255}
}

func plain(name string, colour geom.Vec3) *asset.Surface {
	return &asset.Surface{Name: name, Colour: rgb(colour), Soft: true}
}
