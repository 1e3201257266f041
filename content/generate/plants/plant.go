// Package plants grows trees, ferns, cycads and grass.
//
// Each form lays out limbs and sprays of leaves once. Every level of detail is a mesh of that same
// layout, down to crossed cards that carry a picture of the finest one. A plant's origin is where
// it leaves the ground.
package plants

import (
	"math"

	"github.com/cycad-engine/cycad/content/generate/paint"
	"github.com/cycad-engine/cycad/content/generate/tube"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// goldenAngle, in radians, between leaves spreads any number of them evenly round a stem.
	goldenAngle = 2.39996
	// rootDepth is how far a trunk goes under the ground, in trunk radii, so that it meets a slope.
	rootDepth = 2.5
)

// Plant describes a plant. Lengths are in metres and angles in radians.
type Plant struct {
	Seed paint.Noise
	// Leaf is a cut-out that grows up from the middle of its bottom edge. Bark tiles.
	Leaf, Bark *asset.Texture

	Height float64 // of the trunk; for a tuft, of the blades
	Radius float64 // of the trunk
	Lean   float64 // of the top from the base, as a share of the height
	Bare   float64 // share of the height that has no branches
	Spread float64 // how far the leaves reach from the trunk
	Leaves int     // sprays, fronds or cards
	Width  float64 // of each, as a share of its length
	Droop  float64 // how far each bends from base to tip
	Sway   float64 // see [asset.Model]
}

// limb is a trunk or branch.
type limb struct {
	rings []tube.Ring
	rank  int // 0 for the trunk, 1 for its branches, and so on
}

// spray is one bough, frond or cluster of leaves: a card that is bent along its spine.
type spray struct {
	base                 geom.Vec3
	heading, pitch, roll float64
	length, width        float64
	droop                float64
	fold                 float64   // how far each half hangs from the spine; negative raises it
	heart                geom.Vec3 // the point that its normals lead away from, to round the crown
	tint                 paint.Colour
}

// detail says how one level of detail is meshed.
type detail struct {
	below    float64 // see [asset.Detail]
	sides    int     // of the trunk
	stride   int     // rings that one stretch of a limb spans
	ranks    int     // of limbs that are drawn
	segments int     // along a spray
	folded   bool
	share    float64 // of the sprays that are kept; they are enlarged to make up
}

// layout is a grown plant, before it has a mesh.
type layout struct {
	Plant
	rng     *paint.RNG
	limbs   []limb
	sprays  []spray
	details []detail
	// cardsBelow is the size at which pictures take over from the last mesh.
	cardsBelow float64
}

func (p Plant) layout() *layout { return &layout{Plant: p, rng: p.Seed.RNG()} }

// trunk adds a trunk of that height, which narrows to a share of its radius and has a flared foot.
// It returns the middle of the trunk at each share of its height.
func (l *layout) trunk(height, top, flare float64) func(share float64) geom.Vec3 {
	lean, phase := geom.Facing(l.rng.Angle()).Scale(l.Lean*height), l.rng.Angle()
	centre := func(share float64) geom.Vec3 {
		wander := geom.Facing(phase + 5*share).Scale(0.25 * l.Lean * height * math.Sin(math.Pi*share))
		return lean.Scale(share * (2 - share)).Add(wander).At(share * height)
	}
	if height <= 0 || l.Radius <= 0 {
		return centre
	}
	foot := min(0.15, 2*l.Radius/height)
	rings := []tube.Ring{{Centre: geom.Vec3{Z: -rootDepth * l.Radius}, Radius: l.Radius * (1 + 1.6*flare), Lobes: 0.4 * flare}}
	for _, share := range []float64{0, foot / 2, 1.3 * foot, 0.3, 0.48, 0.66, 0.83, 1} {
		swell := flare * math.Exp(-2*share/foot)
		rings = append(rings, tube.Ring{Centre: centre(share), Radius: l.Radius * (geom.Lerp(1, top, share) + swell), Lobes: 0.4 * swell})
	}
	l.limbs = append(l.limbs, limb{rings: rings})
	return centre
}

// tint returns a slight shift towards yellow or blue, so that no two sprays are alike.
func (l *layout) tint() paint.Colour {
	warm := l.rng.Between(0, 1)
	return paint.Colour{R: 0.84 + 0.16*warm, G: 0.93 + 0.07*warm, B: 1 - 0.14*warm}
}

// finish meshes the layout and returns it with boxes round the trunk.
func (l *layout) finish(name string) (*asset.Model, []geom.Box) {
	model := &asset.Model{Name: name, Sway: l.Sway}
	m := mesher{
		layout: l, outline: outlineOf(l.Leaf, 0, l.Leaf.Width), shade: newShade(l.sprays),
		bark: &asset.Surface{Name: name + " bark", Texture: l.Bark},
		leaf: &asset.Surface{Name: name + " leaf", Texture: l.Leaf, Alpha: asset.Cutout, TwoSided: true},
	}
	for _, d := range l.details {
		model.Details = append(model.Details, asset.Detail{Mesh: m.mesh(d), Below: d.below})
	}
	model.Details = append(model.Details, cards(name, model.Details[0].Mesh, l.cardsBelow)...)
	return model, l.boxes()
}

// boxes follows the trunk with one box for its lower part and one for the rest.
func (l *layout) boxes() []geom.Box {
	if len(l.limbs) == 0 {
		return nil
	}
	rings := l.limbs[0].rings
	box := func(from, to, girth tube.Ring) geom.Box {
		along, half := to.Centre.Sub(from.Centre), 0.9*girth.Radius
		return geom.Box{Centre: from.Centre.Lerp(to.Centre, 0.5), Rotation: geom.Between(geom.Vec3{Z: 1}, along), Half: geom.V3(half, half, along.Len()/2)}
	}
	const shortTrunk = 3 // metres, under which one box will do
	if top := rings[len(rings)-1]; top.Centre.Z < shortTrunk {
		return []geom.Box{box(rings[1], top, rings[3])}
	}
	return []geom.Box{box(rings[1], rings[4], rings[2]), box(rings[4], rings[7], rings[5])}
}
