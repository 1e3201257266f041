package cave

import (
	"math"

	"github.com/cycad-engine/cycad/content/generate/paint"
	"github.com/cycad-engine/cycad/content/generate/tube"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// vertex is the point of the surface within one cell.
type vertex struct {
	position, normal geom.Vec3
	tint             paint.Colour
	aboveRim         bool // it has been brought down to the rim of an open passage
	// indices holds one more than its index in the mesh, for each axis along which the texture is projected.
	indices [3]uint32
}

type mesher struct {
	*Cave
	*grid
	mesh     *asset.Mesh
	vertices map[[3]int]*vertex
}

// mesh joins the vertices of the four cells round each edge that passes from rock to air.
func (c *Cave) mesh(g *grid) *asset.Mesh {
	m := mesher{c, g, &asset.Mesh{Parts: []asset.Part{{Surface: c.Surface}}}, map[[3]int]*vertex{}}
	for i := range tileCells * tileCells {
		x, y := margin+i%tileCells, margin+i/tileCells
		for z := 1; z < g.layers-1; z++ {
			rock := g.at(x, y, z) > 0
			for axis, next := range [3]float64{g.at(x+1, y, z), g.at(x, y+1, z), g.at(x, y, z+1)} {
				if rock != (next > 0) {
					m.addQuad([3]int{x, y, z}, axis, rock)
				}
			}
			if !rock && g.at(x, y, z+1) > 0 {
				m.hangDripstone(x, y, z)
			}
		}
	}
	return m.mesh
}

// addQuad adds the face that an edge passes through. It faces along the edge's axis if forwards is set.
func (m *mesher) addQuad(start [3]int, axis int, forwards bool) {
	var quad [4]*vertex
	aboveRim := true
	for i, back := range [4][2]int{{1, 1}, {0, 1}, {0, 0}, {1, 0}} {
		cell := start
		cell[(axis+1)%3] -= back[0]
		cell[(axis+2)%3] -= back[1]
		quad[i] = m.vertexIn(cell)
		aboveRim = aboveRim && quad[i].aboveRim
	}
	if aboveRim {
		return
	}
	if !forwards {
		quad[1], quad[3] = quad[3], quad[1]
	}
	if quad[0].position.Dist(quad[2].position) > quad[1].position.Dist(quad[3].position) {
		quad = [4]*vertex{quad[1], quad[2], quad[3], quad[0]}
	}
	facing, along := quad[0].normal.Add(quad[1].normal).Add(quad[2].normal).Add(quad[3].normal).Abs(), 2
	if facing.X > max(facing.Y, facing.Z) {
		along = 0
	} else if facing.Y > facing.Z {
		along = 1
	}
	a, b, c, d := m.index(quad[0], along), m.index(quad[1], along), m.index(quad[2], along), m.index(quad[3], along)
	m.mesh.Parts[0].Triangles = append(m.mesh.Parts[0].Triangles, asset.Triangle{a, b, c}, asset.Triangle{a, c, d})
}

// index returns a vertex's place in the mesh, with the texture projected along an axis.
func (m *mesher) index(v *vertex, along int) uint32 {
	if v.indices[along] == 0 {
		p := v.position.Scale(1 / m.Repeat)
		uv := [3]geom.Vec2{{X: p.Y, Y: -p.Z}, {X: p.X, Y: -p.Z}, p.XY()}[along]
		m.mesh.Positions, m.mesh.Normals = append(m.mesh.Positions, v.position.F32()), append(m.mesh.Normals, v.normal.F32())
		m.mesh.UVs, m.mesh.Colours = append(m.mesh.UVs, asset.UV{U: float32(uv.X), V: float32(uv.Y)}), append(m.mesh.Colours, v.tint.NRGBA())
		v.indices[along] = uint32(len(m.mesh.Positions))
	}
	return v.indices[along] - 1
}

// vertexIn returns a cell's vertex, which is at the mean of the points where the surface crosses its edges.
func (m *mesher) vertexIn(cell [3]int) *vertex {
	if v := m.vertices[cell]; v != nil {
		return v
	}
	corner := func(i int) (geom.Vec3, float64) {
		x, y, z := i&1, i>>1&1, i>>2
		return geom.V3(float64(x), float64(y), float64(z)), m.at(cell[0]+x, cell[1]+y, cell[2]+z)
	}
	sum, crossings := geom.Vec3{}, 0.0
	for i := range 8 * 3 {
		from, a := corner(i / 3)
		to, b := corner(i/3 | 1<<(i%3))
		if (a > 0) != (b > 0) {
			sum, crossings = sum.Add(from.Lerp(to, a/(a-b))), crossings+1
		}
	}
	local := sum.Scale(1 / crossings).Add(geom.V3(float64(cell[0]), float64(cell[1]), float64(cell[2])))
	fall := func(step geom.Vec3) float64 { return m.between(local.Sub(step)) - m.between(local.Add(step)) }
	const step = 0.6 // cells
	v := &vertex{position: m.metres(local), normal: geom.V3(fall(geom.Vec3{X: step}), fall(geom.Vec3{Y: step}), fall(geom.Vec3{Z: step})).Normalize()}
	v.tint = m.tint(local, v)
	if rim := m.rims[cell[1]*gridSide+cell[0]]; v.position.Z > rim {
		v.position.Z, v.aboveRim = rim, true
	}
	m.vertices[cell] = v
	return v
}

// metres returns where in the cave a point of the grid is.
func (m *mesher) metres(local geom.Vec3) geom.Vec3 {
	return local.Add(geom.V3(float64(m.corner[0]), float64(m.corner[1]), float64(m.corner[2]))).Scale(m.Cell)
}

// tint darkens nooks, bands walls by their beds and streaks them with seepage, and browns floors with silt.
func (m *mesher) tint(local geom.Vec3, v *vertex) paint.Colour {
	const reach = 2 // cells from the surface, at which it is seen how much room there is
	p := v.position
	room := geom.Clamp(-m.between(local.AddScaled(v.normal, reach))/min(skin, reach*m.Cell), 0, 1)
	seepage := geom.Smoothstep(0.1, 0.5, (m.Seed+6).At(0.5*p.X+0.03*p.Z, 0.5*p.Y))
	wall := paint.Grey(0.86+0.14*m.bed(p)).Mix(paint.Colour{R: 0.85, G: 0.62, B: 0.42}, 0.6*seepage)
	silt := paint.Colour{R: 0.86, G: 0.76, B: 0.62}.Scale(0.9 + 0.25*(m.Seed+7).Fractal(0.25*p.X, 0.25*p.Y, 2))
	return wall.Mix(silt, geom.Smoothstep(0.75, 0.95, v.normal.Z)).Scale(0.5 + 0.5*room)
}

// hangDripstone may hang a stalactite from the roof just above a sample. They come in clusters, and leave headroom.
func (m *mesher) hangDripstone(x, y, z int) {
	const (
		thickest = 0.45 // to the square metre
		headroom = 2.6  // metres
		longest  = 3.2  // metres
		root     = 0.5  // metres by which one starts within the roof
		sides    = 5
	)
	below, above := m.at(x, y, z), m.at(x, y, z+1)
	top := m.metres(geom.V3(float64(x), float64(y), float64(z)+below/(below-above)))
	draw := func(n paint.Noise) float64 { return (m.Seed + n).White(m.corner[0]+x, m.corner[1]+y) }
	cluster := geom.Smoothstep(-0.15, 0.35, (m.Seed+8).At(0.16*top.X, 0.16*top.Y))
	if draw(9) >= m.Dripstones*thickest*cluster*m.Cell*m.Cell || top.Z > m.rims[y*gridSide+x] {
		return
	}
	floor := z
	for floor > 0 && m.at(x, y, floor-1) <= 0 {
		floor--
	}
	length := min(longest, (float64(z-floor)*m.Cell-headroom)*0.6) * (0.25 + 0.75*math.Pow(draw(10), 2))
	if length < root/2 {
		return
	}
	top = top.Add(geom.V3(draw(11)-0.5, draw(12)-0.5, 0).Scale(m.Cell / 2))
	ring := func(down, radius float64) tube.Ring {
		return tube.Ring{Centre: top.Sub(geom.Vec3{Z: down}), Radius: radius * (0.12 + 0.13*length)}
	}
	triangles := tube.Add(m.mesh, []tube.Ring{ring(-root, 1.6), ring(0.3*length, 0.55), ring(length, 0.04)}, sides, m.Repeat)
	m.mesh.Parts[0].Triangles = append(m.mesh.Parts[0].Triangles, triangles...)
	// It takes the roof's light at its root, and so grows out of it.
	for i := len(m.mesh.Colours); i < len(m.mesh.Positions); i++ {
		down := geom.Clamp((top.Z-float64(m.mesh.Positions[i].Z))/length, 0, 1)
		m.mesh.Normals[i] = geom.Vec3{Z: -1}.Lerp(m.mesh.Normals[i].F64(), 0.2+0.8*down).Normalize().F32()
		m.mesh.Colours = append(m.mesh.Colours, paint.Grey(0.7).Mix(paint.Colour{R: 1, G: 0.92, B: 0.8}, down).NRGBA())
	}
}
