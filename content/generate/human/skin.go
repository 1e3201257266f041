package human

import (
	"math"
	"math/rand/v2"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

var (
	skinColour    = geom.V3(226, 176, 148)
	creaseColour  = geom.V3(160, 100, 82)
	freckleColour = geom.V3(170, 112, 78)
	veinColour    = geom.V3(160, 150, 160)
	sinewColour   = geom.V3(252, 212, 184)
)

// canvas is a square of skin seen from straight above or below, measured in millimetres from the wrist.
type canvas struct {
	*asset.Texture
	corner geom.Vec2
	side   float64
}

// newCanvas returns mottled skin.
func newCanvas(name string, texels int, centre geom.Vec2, side float64) canvas {
	c := canvas{asset.NewTexture(name, texels, texels), centre.Sub(geom.V2(side/2, side/2)), side}
	grain := rand.New(rand.NewPCG(1, 1))
	for y := range texels {
		for x := range texels {
			p := c.place(x, y)
			blotch := ripple(p.X/23+ripple(p.Y/37)/3) * ripple(p.Y/29+ripple(p.X/17)/3)
			shade := 1 + 0.03*(grain.Float64()-0.5)
			c.Set(x, y, rgb(skinColour.AddScaled(geom.V3(1.5, 3.5, 3.5), blotch).Scale(shade)))
		}
	}
	return c
}

// ripple is a cheap wave from -1 to 1, of period 1.
func ripple(t float64) float64 {
	t = 2*(t-math.Floor(t)) - 1
	return 4 * t * (1 - math.Abs(t))
}

// place returns where the middle of a texel lies.
func (c canvas) place(x, y int) geom.Vec2 {
	return c.corner.Add(geom.V2(float64(x)+0.5, float64(y)+0.5).Scale(c.side / float64(c.Width)))
}

// plan returns a point of the model in the canvas's measure.
func plan(p geom.Vec3) geom.Vec2 { return p.Sub(wristAt).XY().Scale(1 / millimetre) }

func (c canvas) uv(p geom.Vec3) asset.UV {
	at := plan(p).Sub(c.corner).Scale(1 / c.side)
	return asset.UV{U: float32(at.X), V: float32(at.Y)}
}

func (c canvas) surface() *asset.Surface {
	return &asset.Surface{Name: c.Name, Texture: c.Texture, Colour: rgb(skinColour), Soft: true}
}

// stain blends a colour into one texel.
func stain(t *asset.Texture, x, y int, colour geom.Vec3, strength float64) {
	was := t.At(x, y)
	t.Set(x, y, rgb(geom.V3(float64(was.R), float64(was.G), float64(was.B)).Lerp(colour, strength)))
}

// dab paints a soft spot.
func (c canvas) dab(at geom.Vec2, radius float64, colour geom.Vec3, strength float64) {
	perMillimetre := float64(c.Width) / c.side
	centre, reach := at.Sub(c.corner).Scale(perMillimetre), radius*perMillimetre
	for y := max(0, int(centre.Y-reach)); y <= min(c.Height-1, int(centre.Y+reach)); y++ {
		for x := max(0, int(centre.X-reach)); x <= min(c.Width-1, int(centre.X+reach)); x++ {
			stain(c.Texture, x, y, colour, strength*geom.Smoothstep(radius, 0, c.place(x, y).Dist(at)))
		}
	}
}

// stroke paints a curve that bends towards via and fades at both ends.
func (c canvas) stroke(from, via, to geom.Vec2, radius float64, colour geom.Vec3, strength float64) {
	steps := int(2*(from.Dist(via)+via.Dist(to))/radius) + 2
	for i := range steps {
		t := float64(i) / float64(steps-1)
		c.dab(from.Lerp(via, t).Lerp(via.Lerp(to, t), t), radius, colour, strength*2*t*(1-t))
	}
}

func (c canvas) freckle(count int) {
	chance := rand.New(rand.NewPCG(2, uint64(count)))
	for range count {
		at := c.corner.Add(geom.V2(chance.Float64(), chance.Float64()).Scale(c.side))
		c.dab(at, 0.7+0.7*chance.Float64(), freckleColour, 0.5*chance.Float64()*geom.Smoothstep(110, 60, at.Y))
	}
}

// creases paints lines across a digit at one of its joints.
func (c canvas) creases(joint geom.Transform, halfWidth, strength float64, offsets ...float64) {
	for _, y := range offsets {
		at := func(x, y float64) geom.Vec2 { return plan(joint.Apply(geom.V3(x, y, 0).Scale(millimetre))) }
		c.stroke(at(-halfWidth, 0.6*y), at(0, 1.4*y), at(halfWidth, 0.6*y), 0.8, creaseColour, strength)
	}
}

// The square that the textures of the hand cover.
var handCentre, handSide = geom.V2(-20, 80), 256.0

func backOfHand(joints []asset.Joint) canvas {
	c := newCanvas("back of the hand", 512, handCentre, handSide)
	c.stroke(geom.V2(-6, -30), geom.V2(-24, 25), geom.V2(-18, 76), 2.6, veinColour, 0.2)
	c.stroke(geom.V2(-14, 14), geom.V2(10, 34), geom.V2(1, 80), 2.4, veinColour, 0.2)
	c.stroke(geom.V2(12, -20), geom.V2(24, 30), geom.V2(17, 72), 2.2, veinColour, 0.16)
	for d, digit := range digits {
		c.creases(joints[digitJoint(d, 1)].Bind, 0.8*digit.radius, 0.42, -3, -1, 1, 3)
		c.creases(joints[digitJoint(d, 2)].Bind, 0.65*digit.radius, 0.38, -1, 1)
		if d > 0 {
			knuckle := digit.root.XY()
			c.stroke(geom.V2(knuckle.X/4, 10), geom.V2(knuckle.X*0.7, 55), knuckle.Add(geom.V2(0, 14)), 3.2, sinewColour, 0.34)
			c.dab(knuckle, 7.5, sinewColour, 0.6)
			c.stroke(knuckle.Add(geom.V2(7, -26)), knuckle.Add(geom.V2(9.5, -4)), knuckle.Add(geom.V2(10, 18)), 4, creaseColour, 0.2)
		}
	}
	c.freckle(700)
	return c
}

func palmOfHand(joints []asset.Joint) canvas {
	c := newCanvas("palm", 256, handCentre, handSide)
	for _, line := range [][3]geom.Vec2{
		{{X: -42, Y: 68}, {X: 4, Y: 56}, {X: -4, Y: 6}}, {{X: -42, Y: 70}, {X: -5, Y: 62}, {X: 30, Y: 42}},
		{{X: -22, Y: 86}, {X: 0, Y: 68}, {X: 42, Y: 64}}, {{X: -26, Y: 0}, {X: 0, Y: 4}, {X: 26, Y: 0}},
	} {
		c.stroke(line[0], line[1], line[2], 1.4, creaseColour, 0.6)
	}
	for d, digit := range digits {
		c.creases(joints[digitJoint(d, 1)].Bind, digit.radius, 1, -1, 1)
		c.creases(joints[digitJoint(d, 2)].Bind, digit.radius, 1, 0)
	}
	return c
}

// addSkin adds the smoothed arm to a mesh, giving each face the texture that looks at it.
func addSkin(mesh *asset.Mesh, skin *cage, joints []asset.Joint) {
	const heartAt, heartWidth, patchSide = -88.0, 44.0, 128.0 // millimetres
	patch := newCanvas("tattoo", 256, geom.V2(0, heartAt-10), patchSide)
	patch.freckle(260)
	arm := newCanvas("forearm", 256, geom.V2(0, -140), 256)
	arm.freckle(900)
	canvases := []canvas{patch, arm, backOfHand(joints), palmOfHand(joints)}
	faces := make([][]loop, len(canvases))
	for _, face := range skin.faces {
		var choice int
		switch y, up := plan(skin.vertices[face[0]].at).Y, skin.faceNormal(face).Z > 0; {
		case y > -36 && up:
			choice = 2
		case y > -36:
			choice = 3
		case !up || math.Abs(y-heartAt) > 0.9*heartWidth:
			choice = 1
		}
		faces[choice] = append(faces[choice], face)
	}
	for i, c := range canvases {
		surface := c.surface()
		if c == patch {
			// It is read like a watch, so its top is towards the little finger's side.
			surface.Frames = Tattoo(c.Texture, func(x, y int) geom.Vec2 {
				p := c.place(x, y)
				return geom.V2(heartAt-p.Y, p.X).Scale(2 / heartWidth)
			})
			surface.Texture = surface.Frames[0]
		}
		skin.addFaces(mesh, faces[i], surface, c.uv)
	}
}
