package asset

import (
	"image/color"

	"github.com/cycad-engine/cycad/ecs/geom"
)

// Water is a level sheet of water.
type Water struct {
	Name   string
	Height float64 // of the surface
	// Triangles cover the sheet in the ground plane. It shows wherever the terrain is lower.
	Triangles [][3]geom.Vec2
	Colour    color.NRGBA // of deep water; alpha is unused
}

// Covers reports whether p lies over or under the sheet.
func (w *Water) Covers(p geom.Vec2) bool {
	for _, t := range w.Triangles {
		a, b, c := t[0].Sub(p), t[1].Sub(p), t[2].Sub(p)
		u, v, s := a.Cross(b), b.Cross(c), c.Cross(a)
		if u+v+s != 0 && (min(u, v, s) >= 0 || max(u, v, s) <= 0) {
			return true
		}
	}
	return false
}
