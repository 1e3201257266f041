package lamp

import (
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
)

// sunDistance is where the sun is taken to be, in metres. Nearer, and its rays fan out; farther, and a float's depth is too coarse.
const sunDistance = 6000

// SunMap is the depth of what the sun sees of a box.
type SunMap struct {
	// Direction is that of the light that it was drawn for, and Side its texels.
	Direction geom.Vec3
	Side      int

	box     geom.Bounds
	face    face
	casters []Caster
	picture picture
}

// NewSunMaps returns as many maps as lie side by side in one sheet of texels, since rows are equally long in every map.
// Their side is a multiple of a tile's width, up to [kernel.MapSide].
func NewSunMaps(side int) []SunMap {
	sheet, maps := make([]float32, side*kernel.MapStride), make([]SunMap, kernel.MapSide/side)
	for i := range maps {
		maps[i] = SunMap{Side: side, picture: picture{depths: sheet[i*side:]}}
	}
	return maps
}

// Update draws the map, unless it shows the same already.
func (m *SunMap) Update(d *Drawer, box *geom.Bounds, direction geom.Vec3, casters []Caster) {
	const border = 4 // texels, for filtering and for the lift
	across := geom.Facing(direction.XY().Heading()).At(0).Cross(geom.Vec3{Z: 1})
	axes, size := geom.Mat3{X: across, Y: direction.Cross(across), Z: direction}, box.Size()
	f := face{
		position: box.Centre().AddScaled(direction, -sunDistance), axes: axes, side: m.Side, leaves: true,
		focal: float64(m.Side-border) * sunDistance / max(axes.X.Abs().Dot(size), axes.Y.Abs().Dot(size)),
	}
	if f == m.face && f.showsAlike(m.casters, casters) {
		return
	}
	m.Direction, m.box, m.face, m.casters = direction, *box, f, append(m.casters[:0], casters...)
	m.picture = picture{depths: m.picture.depths}
	d.draw(&f, casters, &m.picture)
}

// Aim returns the map as it was last drawn, for an eye.
func (m *SunMap) Aim(eye geom.Vec3, strength float64) kernel.SunMap {
	texel := sunDistance / m.face.focal
	return kernel.SunMap{
		Map: m.face.depthMap(&m.picture, false), Low: kernel.Vector(m.box.Min.Sub(eye)), High: kernel.Vector(m.box.Max.Sub(eye)),
		Position: kernel.Vector(m.face.position.Sub(eye)), Direction: kernel.Vector(m.Direction), Lift: float32(lift * texel), Strength: float32(strength),
	}
}
