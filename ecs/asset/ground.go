package asset

import "github.com/cycad-engine/cycad/ecs/geom"

// Ground is the paint on the terrain: its layers in order, then its decals in order.
type Ground struct {
	Layers []GroundLayer
	Decals []Decal
	// Rocky gives cliffs a grain of broken rock, over their paint.
	Rocky bool
}

// GroundLayer is a texture repeated over the whole terrain, and where it shows.
type GroundLayer struct {
	Texture *Texture `key:"texture" names:"texture" help:"The picture that is laid."`
	Repeat  float64  `key:"repeat" unit:"metres" default:"4" range:"0.05,20000" help:"The ground that one repeat of the texture covers."`
	// Cover says how much of the layer shows at each place. Nil covers everything.
	Cover    *Grid
	Material string `key:"material" like:"material_like" names:"material" default:"base:dirt" help:"What it sounds like underfoot."`
}

// Grid is a field of values from 0 to 255, sampled at regular points, row by row from the south.
type Grid struct {
	Origin  geom.Vec2 // where the first value lies
	Spacing float64   // metres
	Columns int
	Values  []uint8
}

// At returns the field at p, from 0 to 1, blended between samples and held at the edges.
func (g *Grid) At(p geom.Vec2) float64 {
	rows := len(g.Values) / g.Columns
	x := geom.Clamp((p.X-g.Origin.X)/g.Spacing, 0, float64(g.Columns-1))
	y := geom.Clamp((p.Y-g.Origin.Y)/g.Spacing, 0, float64(rows-1))
	x0, y0 := int(x), int(y)
	x1, y1 := min(x0+1, g.Columns-1), min(y0+1, rows-1)
	row := func(y int) float64 {
		return geom.Lerp(float64(g.Values[y*g.Columns+x0]), float64(g.Values[y*g.Columns+x1]), x-float64(x0))
	}
	return geom.Lerp(row(y0), row(y1), y-float64(y0)) / 255
}

// Decal is a mesh that is placed, then projected straight down on to the terrain.
// Cutout and Blend surfaces let the paint below show through.
type Decal struct {
	Name      string
	Mesh      *Mesh
	Transform geom.Transform
	// Unpainted marks a decal that gives the ground only its material and friction.
	Unpainted bool
	// Material and Friction, a Coulomb coefficient, hold over the mesh's bounding rectangle.
	// An empty material or a zero friction leaves what lies below.
	Material string
	Friction float64
}
