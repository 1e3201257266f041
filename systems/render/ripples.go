package render

import (
	"image"
	"math"

	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/internal/rgb"
	"github.com/cycad-engine/cycad/systems/render/internal/atlas"
	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
)

const (
	// Rings from a thing 1 m across spread at ringSpeed metres a second, and last ringLife seconds.
	// Both go by the square root of its size.
	ringSpeed, ringLife = 1.4, 2.6
	// ringWidth is the greatest width of its band of waves, in the same way.
	ringWidth = 0.75
	// ringAlpha is how much the crest of a new ring hides, out of 256, and troughShade the share of its colour that a trough has.
	ringAlpha, troughShade = 120, 0.25
	// Rings fade as their bands narrow from 2*leastRing pixels to leastRing.
	leastRing = 1.5
	// Raindrops make rings as things of dropSize metres do: in a downpour, one at a time in each square of dropCell metres, out to dropReach.
	dropSize, dropCell, dropReach = 0.06, 0.55, 11.0
)

// Ripple is rings that spread from a place where water was disturbed.
type Ripple struct {
	Position geom.Vec3 // on the surface
	// Size is that of what made it, in metres, and Strength is 1 for a splash.
	Size, Strength float64
	// Start is the scene's time at which it was made.
	Start float64
}

func (r *Ripple) life() float64 { return ringLife * math.Sqrt(r.Size) }

// ring is a ripple at one moment.
type ring struct {
	centre                       geom.Vec2
	radius, narrowness, strength float64
	pixels                       image.Rectangle
	crest                        uint32
}

// projectRings finds the rings in view, of the scene's ripples and of rain.
func (r *Renderer) projectRings() {
	r.rings.reset(&r.view.screen)
	for i := 0; i < len(r.scene.Ripples) && !r.effects.NoRipples; i++ {
		r.addRing(&r.scene.Ripples[i])
	}
	for i := 0; i < len(r.waters.sheets) && r.raining(); i++ {
		if sheet := &r.waters.sheets[i]; sheet.visible && r.view.distanceTo(&sheet.bounds) < dropReach {
			r.addRainRings(sheet.bounds.Min.Z)
		}
	}
}

func (r *Renderer) addRainRings(height float64) {
	const cells = int(dropReach / dropCell)
	v, places, drop := &r.view, dropPlaces(), Ripple{Size: dropSize}
	life, column, row := drop.life(), int(math.Floor(v.eye.X/dropCell)), int(math.Floor(v.eye.Y/dropCell))
	chance := func(x, y, turn int) geom.Vec3 {
		return places[(uint32(x)*0x9E3779B1^uint32(y)*0x85EBCA6B^uint32(turn)*0xC2B2AE35)>>8%maxDrops]
	}
	for y := row - cells; y <= row+cells; y++ {
		for x := column - cells; x <= column+cells; x++ {
			offset := geom.V3(float64(x)*dropCell, float64(y)*dropCell, height).Sub(v.eye)
			distance := offset.Len()
			if distance > dropReach || distance > (offset.Dot(v.forward)+2*dropCell)*v.longestRay {
				continue
			}
			late := chance(x, y, -1).X
			turn := math.Floor(r.scene.Time/life - late)
			luck := chance(x, y, int(turn))
			drop.Position = geom.V3((float64(x)+luck.X)*dropCell, (float64(y)+luck.Y)*dropCell, height)
			drop.Start, drop.Strength = (turn+late)*life, min(1, 3*(1-distance/dropReach))
			if luck.Z < r.look.Rain && r.shelter.coverAt(drop.Position.XY()) < height {
				r.addRing(&drop)
			}
		}
	}
}

func (r *Renderer) addRing(from *Ripple) {
	v, age, scale := &r.view, r.scene.Time-from.Start, math.Sqrt(from.Size)
	left := 1 - age/from.life()
	if !(age >= 0 && left > 0) {
		return
	}
	radius := from.Size/2 + age*ringSpeed*scale
	width, distance := min(ringWidth*scale, radius), from.Position.Dist(v.eye)
	// From afar it is seen edge on, but its sides still show.
	pixels := width * v.focal / distance / kernel.RingWaves
	inner := 1 - width/radius
	g := ring{centre: from.Position.XY(), radius: radius, narrowness: 1 / (1 - inner*inner)}
	if g.strength = min(from.Strength, 1) * left * min(pixels/leastRing-1, 1); !(g.strength > 0) {
		return
	}
	g.pixels, _, _ = v.cover(geom.Box{Centre: from.Position, Rotation: geom.IdentityQuat(), Half: geom.V3(radius, radius, 0)}.Corners())
	g.crest = r.gleam(from.Position)
	r.rings.add(g, g.pixels)
}

// drawRings lays rings on the water of a tile, which is at some depths.
func (r *Renderer) drawRings(w *worker, index int, area image.Rectangle, depths *kernel.Depths) {
	v := &r.view
	for g := range r.rings.in(index) {
		ray := func(axis geom.Vec3) kernel.Ray {
			step := v.gradient(area.Min, axis, 0)
			return kernel.Ray{Eye: float32(axis.Dot(v.eye.Sub(g.centre.At(0)))), Origin: step.Origin, Right: step.East, Down: step.North}
		}
		w.ring = kernel.Ring{
			X: ray(geom.Vec3{X: 1 / g.radius}), Y: ray(geom.Vec3{Y: 1 / g.radius}), Narrowness: float32(g.narrowness),
			Strength: float32(4 * ringAlpha * g.strength), Blocks: kernel.BlocksOver(g.pixels.Intersect(area).Sub(area.Min)),
			Crest: g.crest, Trough: atlas.Pack(rgb.Colour(rgb.Vector(r.look.Fog.Colour).Scale(troughShade))),
		}
		r.kernels.ApplyRing(w.tile, depths, &w.ring)
	}
}
