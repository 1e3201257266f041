package standin

import (
	"github.com/cycad-engine/cycad/content/generate/paint"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// evergreen is mixed into needles, whose stored mean is yellowed by the wood among them.
var evergreen, limbWood = paint.Hex(0x2a4628), paint.Hex(0x33261a)

// needler paints the bough of a conifer. A card is metres long, so single needles are below its
// resolution: what must show is the feathered twigs and the sky between them.
type needler struct {
	*card
	canvas *paint.Canvas
	rng    *paint.RNG
	texel  float64 // metres
}

// conifer grows a limb from the card's root to its tip, and branches from that to its outline.
func (c *card) conifer() *asset.Texture {
	const texelsBetweenBranches = 6.5
	w, h := c.picture.Width, c.picture.Height
	n := needler{c, paint.NewCanvas(w, h), c.seed().RNG(), max(c.metres.X/float64(w), c.metres.Y/float64(h))}
	length, axis := c.root.Dist(c.tip), c.tip.Sub(c.root).Normalize()
	n.stroke(c.root, axis.Scale(0.85*length), 4, paint.Blade, limbWood, 0.45)
	branches := int(length / n.texel / texelsBetweenBranches)
	for i := range branches {
		out := (float64(i) + n.rng.Between(0, 1)) / float64(branches)
		from := c.root.Lerp(c.tip, 0.03+0.85*out)
		direction := axis.Rotate(float64(i%2*2-1) * (1.1 - 0.55*out + n.rng.About(0.2)))
		n.branch(from, direction, c.room(from, direction, 0.6*length)*n.rng.Between(0.68, 1))
	}
	n.branch(c.root.Lerp(c.tip, 0.7), axis, 0.26*length)
	return n.canvas.Cutout(c.texture.Name)
}

// branch carries twigs on alternate sides, which shorten and brighten towards its end.
func (n needler) branch(from, direction geom.Vec2, length float64) {
	const texelsBetweenTwigs, longestTwig = 4.2, 24
	layer := n.rng.Between(0, 1)
	green := n.colour().Mix(evergreen, 0.45).Scale(0.7 + 0.4*layer)
	n.stroke(from, direction.Scale(0.8*length), 1.6, paint.Line, limbWood.Mix(green, 0.4), layer)
	twigs := int(length / n.texel / texelsBetweenTwigs)
	for i := range twigs {
		out := float64(i+1) / float64(twigs)
		aside := direction.Rotate(float64(i%2*2-1) * (0.85 - 0.45*out + n.rng.About(0.2)))
		reach := n.texel * longestTwig * (1 - 0.55*out) * n.rng.Between(0.55, 1)
		shade := green.Scale(0.85 + 0.35*out + n.rng.About(0.12))
		n.twig(from.Add(direction.Scale(0.9*out*length)), aside, reach, shade, layer)
	}
}

func (n needler) twig(from, direction geom.Vec2, length float64, green paint.Colour, layer float64) {
	const texelsBetweenTufts, tuft = 1.6, 4.4
	if !n.holds(from.Add(direction.Scale(length))) {
		length /= 3
	}
	n.stroke(from, direction.Scale(length), 3, paint.Line, green, layer)
	sides := [2]geom.Vec2{direction.Rotate(0.8).Scale(tuft * n.texel), direction.Rotate(-0.8).Scale(tuft * n.texel)}
	for i := range int(length / n.texel / texelsBetweenTufts) {
		at := from.Add(direction.Scale(float64(i) * texelsBetweenTufts * n.texel))
		n.stroke(at, sides[i%2], 1, paint.Blade, green.Scale(n.rng.Between(0.8, 1.25)), layer)
	}
}

// stroke paints from a point along a vector, so many texels wide.
func (n needler) stroke(from, along geom.Vec2, texels float64, shape paint.Shape, colour paint.Colour, layer float64) {
	n.canvas.Draw(paint.Stroke{
		From: n.uv(from), To: n.uv(from.Add(along)), Width: texels / float64(n.canvas.Width),
		Shape: shape, Base: colour, Tip: colour.Scale(1.15), Height: layer,
	})
}
