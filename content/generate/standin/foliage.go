package standin

import (
	"image/color"
	"math"

	"github.com/cycad-engine/cycad/content/generate/paint"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// minTree is the height, in metres, from which a plant has boughs and not fronds.
const minTree = 3

var (
	leafSpray = swatchKey{"leaves", 128, 0.5}
	fernFrond = swatchKey{"frond", 256, 0.4}
	palmFrond = swatchKey{"pinnate", 256, 0.4}
	grassTuft = swatchKey{"blades", 256, 0.5}
)

func (u *use) isFoliage() bool {
	return len(u.faces) > 0 && u.role == scenery &&
		(isGreen(u.surface) || mentions(u.texture.Name, "fern", "leaf", "frond", "branch", "grass", "bush"))
}

func (p *painter) foliage(u *use) *asset.Texture {
	words := u.texture.Name + " " + u.name
	upright := share(u.mesh, func(n geom.Vec3) bool { return math.Abs(n.Z) < 0.3 }) > 0.9
	switch tree := u.size.Z >= minTree; {
	case mentions(words, "palm", "cycad"):
		return newCard(u, maxTexels).frond(p.swatch(palmFrond))
	case tree && u.size.Z > 1.2*max(u.size.X, u.size.Y):
		return newCard(u, maxTexels).conifer()
	case tree || mentions(words, "bush", "shrub", "leaf"):
		return newCard(u, maxTexels).bough(p.swatch(leafSpray))
	case upright || mentions(words, "grass", "reed"):
		return tufts(u, p.swatch(grassTuft))
	default:
		return newCard(u, maxTexels/2).frond(p.swatch(fernFrond))
	}
}

// card is the part of a texture that a plant's triangles show. Its points are in metres.
type card struct {
	*use
	picture *asset.Texture
	inside  []bool
	// root is where it joins the plant, and tip the furthest part from there.
	root, tip geom.Vec2
}

func newCard(u *use, texels int) *card {
	density := float64(texels) / max(u.metres.X, u.metres.Y)
	c := &card{use: u, picture: blank(u, side(0.8*density*u.metres.X, texels), side(0.8*density*u.metres.Y, texels))}
	c.inside = make([]bool, c.picture.Width*c.picture.Height)
	// Foliage grows away from the plant's axis, so the mean slope of that distance points from root to tip.
	var outwards geom.Vec2
	marked := map[[3]geom.Vec2]bool{} // most cards are copies of one another
	for _, f := range u.faces {
		if corners := f.homed(); !marked[corners] {
			marked[corners] = true
			scan(corners, c.picture.Width, c.picture.Height, func(x, y int, _ geom.Vec3) { c.inside[y*c.picture.Width+x] = true })
		}
		away := f.points[0].Add(f.points[1]).Add(f.points[2]).XY().Normalize().At(0)
		outwards = outwards.Add(geom.V2(f.du.Normalize().Dot(away), f.dv.Normalize().Dot(away)).Scale(f.area))
	}
	outwards = outwards.Normalize()
	if outwards == (geom.Vec2{}) {
		outwards.Y = 1
	}
	c.root = c.extreme(func(p geom.Vec2) float64 { return -p.Dot(outwards) })
	c.tip = c.extreme(func(p geom.Vec2) float64 { return p.Dot(outwards) })
	return c
}

// each visits the texels that are inside.
func (c *card) each(visit func(x, y int, at geom.Vec2)) {
	texel := geom.V2(c.metres.X/float64(c.picture.Width), c.metres.Y/float64(c.picture.Height))
	for y := range c.picture.Height {
		for x := range c.picture.Width {
			if c.inside[y*c.picture.Width+x] {
				visit(x, y, geom.V2((float64(x)+0.5)*texel.X, (float64(y)+0.5)*texel.Y))
			}
		}
	}
}

// extreme returns the middle of the end of the card at which a measure is greatest.
func (c *card) extreme(measure func(geom.Vec2) float64) geom.Vec2 {
	const end = 0.04 // of the card's size
	best, sum, count := math.Inf(-1), geom.Vec2{}, 0.0
	c.each(func(_, _ int, at geom.Vec2) { best = max(best, measure(at)) })
	least := best - end*c.metres.Len()
	c.each(func(_, _ int, at geom.Vec2) {
		if measure(at) >= least {
			sum, count = sum.Add(at), count+1
		}
	})
	return sum.Scale(1 / max(count, 1))
}

func (c *card) uv(at geom.Vec2) geom.Vec2 { return geom.V2(at.X/c.metres.X, at.Y/c.metres.Y) }

func (c *card) holds(at geom.Vec2) bool {
	uv := c.uv(at)
	if !(min(uv.X, uv.Y) >= 0 && max(uv.X, uv.Y) < 1) {
		return false
	}
	return c.inside[int(uv.Y*float64(c.picture.Height))*c.picture.Width+int(uv.X*float64(c.picture.Width))]
}

// room returns how far one can go from a point, up to a limit, before leaving the card.
func (c *card) room(from, direction geom.Vec2, limit float64) float64 {
	const steps = 24
	for i := 2; i < steps; i++ {
		if d := limit * float64(i) / steps; !c.holds(from.Add(direction.Scale(d))) {
			return d
		}
	}
	return limit
}

// put copies a texel of a swatch that grows up from its last row, unless that is a hole.
func (c *card) put(x, y int, swatch *asset.Texture, aside, along float64, gain paint.Colour) {
	if !(math.Abs(aside) < 0.5 && along > 0 && along < 1) {
		return
	}
	if texel := sample(swatch, geom.V2(0.5+aside, 1-along)); texel.A > 0 {
		c.picture.Set(x, y, paint.Of(texel).Mul(gain).NRGBA())
	}
}

// frond bends and narrows one leaf to fit the card's outline.
func (c *card) frond(swatch *asset.Texture) *asset.Texture {
	const slices = 16
	length, axis := c.root.Dist(c.tip), c.tip.Sub(c.root).Normalize()
	if length == 0 {
		return c.picture
	}
	var outline [slices + 1]geom.Bounds // X is the distance to one side of the axis
	for i := range outline {
		outline[i] = geom.NoBounds()
	}
	place := func(at geom.Vec2) (aside, along float64) {
		return axis.Cross(at.Sub(c.root)), geom.Clamp(0.03+0.94*at.Sub(c.root).Dot(axis)/length, 0, 0.999)
	}
	widest := 0.0
	c.each(func(_, _ int, at geom.Vec2) {
		aside, along := place(at)
		slice := &outline[int(along*slices+0.5)]
		*slice = slice.Include(geom.Vec3{X: aside})
		widest = max(widest, slice.Size().X)
	})
	gain := dye(swatch, c.colour())
	c.each(func(x, y int, at geom.Vec2) {
		aside, along := place(at)
		a, b := outline[int(along*slices)], outline[int(along*slices)+1]
		if a.Empty() {
			a = b
		} else if b.Empty() {
			b = a
		}
		between := along*slices - math.Floor(along*slices)
		middle, width := geom.Lerp(a.Centre().X, b.Centre().X, between), geom.Lerp(a.Size().X, b.Size().X, between)
		c.put(x, y, swatch, (aside-middle)/geom.Lerp(width, widest, 0.3), along, gain)
	})
	return c.picture
}

// bough is a limb with sprays on both sides that reach to the card's outline, the lower ones in shade.
func (c *card) bough(spray *asset.Texture) *asset.Texture {
	const sprays = 9
	rng, gain := c.seed().RNG(), dye(spray, c.colour())
	length, axis := c.root.Dist(c.tip), c.tip.Sub(c.root).Normalize()
	limb := limbWood.NRGBA()
	c.each(func(x, y int, at geom.Vec2) {
		along := at.Sub(c.root).Dot(axis) / length
		if along < 0.8 && math.Abs(axis.Cross(at.Sub(c.root))) < 0.011*length*(1-along) {
			c.picture.Set(x, y, limb)
		}
	})
	for i := range sprays + 1 {
		out := float64(i) / sprays
		from := c.root.Lerp(c.tip, 0.04+0.66*out)
		turn := float64(i%2*2-1) * (rng.Between(0.35, 1.15) - 0.3*out)
		if i == sprays {
			turn = 0
		}
		direction := axis.Rotate(turn)
		reach := c.room(from, direction, length*rng.Between(0.36, 0.55))
		c.stamp(spray, from, direction.Scale(reach), gain.Scale(rng.Between(0.62, 0.95)+0.3*out))
	}
	return c.picture
}

// stamp lays a spray from a point along a vector.
func (c *card) stamp(spray *asset.Texture, from, along geom.Vec2, gain paint.Colour) {
	const slimness = 0.72
	aside := along.Rotate(math.Pi / 2).Scale(slimness / 2)
	corner := func(x, y float64) geom.Vec2 { return c.uv(from.Add(aside.Scale(x)).Add(along.Scale(y))) }
	for _, way := range []float64{1, -1} {
		base := (1 - way) / 2
		half := [3]geom.Vec2{corner(-way, base), corner(way, base), corner(-way, 1-base)}
		scan(half, c.picture.Width, c.picture.Height, func(x, y int, w geom.Vec3) {
			c.put(x, y, spray, way*(w.Y-0.5), base+way*w.Z, gain)
		})
	}
}

// tufts stands grass along the lower edge of a card.
func tufts(u *use, swatch *asset.Texture) *asset.Texture {
	f := u.faces[0]
	rise, run, place := f.dv, f.du, func(at geom.Vec2) geom.Vec2 { return at }
	if math.Abs(f.du.Normalize().Z) > math.Abs(f.dv.Normalize().Z) {
		rise, run, place = f.du, f.dv, func(at geom.Vec2) geom.Vec2 { return geom.V2(at.Y, at.X) }
	}
	copies, gain := geom.Clamp(math.Round(run.Len()/rise.Len()/2), 1, 4), dye(swatch, u.colour())
	return eachTexel(blank(u, maxTexels, maxTexels/2), func(at geom.Vec2, hole color.NRGBA) color.NRGBA {
		at = place(at)
		if rise.Z > 0 {
			at.Y = 1 - at.Y
		}
		if texel := sample(swatch, geom.V2(at.X*copies, at.Y)); texel.A > 0 {
			return paint.Of(texel).Mul(gain).NRGBA()
		}
		return hole
	})
}
