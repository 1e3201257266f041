package propulsion

import (
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/internal/anatomy"
	"github.com/cycad-engine/cycad/systems/internal/steering"
)

// isPropelled reports whether a build flies, swims or has wings to fold.
func isPropelled(build *asset.Build) bool {
	return build.Rig != nil && (build.Moves != asset.Walks || len(build.Rig.Wings) > 0)
}

// start gives a rigged flier or swimmer all that it needs to move. One with legs has had most of it from locomotion.
func (p *propulsion) start(id ecs.ID, build *asset.Build) {
	if !isPropelled(build) {
		return
	}
	w := p.world
	if len(build.Rig.Legs) == 0 {
		at := ecs.Transforms.Get(w, id)
		at.Rotation = geom.Yaw(at.Rotation.Heading())
		anatomy.Equip(w, id, p.bodyOf(build.Rig).walker(*at, steering.Positive(build.Mass)))
	}
	if build.Moves != asset.Walks {
		ecs.Journeys.Set(w, id, ecs.Journey{})
	}
	motions.Set(w, id, motion{Posture: posture{Phase: stagger(id)}})
	var c creature
	if p.creature(&c, id) {
		c.show()
	}
}

// change follows a build's rig. All else is read afresh in each tick.
func (p *propulsion) change(id ecs.ID, old, now *asset.Build) {
	if now.Rig != old.Rig || now.Moves != old.Moves {
		p.stop(id, old)
		p.start(id, now)
	}
}

// stop lets an entity fall, in its last pose.
func (p *propulsion) stop(id ecs.ID, _ *asset.Build) {
	w := p.world
	if !motions.Has(w, id) {
		return
	}
	motions.Remove(w, id)
	ecs.Journeys.Remove(w, id)
	ecs.WingBoxes.Remove(w, id)
	if walker := ecs.Walkers.Get(w, id); walker != nil {
		walker.Borne, walker.Wish = false, geom.Vec2{}
	}
	if boxes := ecs.HitBoxes.Get(w, id); boxes != nil {
		boxes[asset.Head].Armed, boxes[asset.Tail].Armed = false, false
	}
}

// refit brings the walker of an animal with no legs up to date with its mass and scale.
func (c *creature) refit() {
	now := [2]float64{steering.Positive(c.build.Mass), c.at.Scale}
	if len(c.body.Legs) > 0 || now == c.Fit {
		return
	}
	fresh := c.body.walker(c.at, now[0])
	c.Fit, c.walker.Hip = now, fresh.Hip
	anatomy.Resize(c.walker, &fresh)
}

// walker returns the chain that physics moves, for a body with no legs. The mass is in kilograms, at scale 1.
func (b *body) walker(at geom.Transform, mass float64) ecs.Walker {
	const (
		minRadius, minTrunk = 0.005, 0.05 // sizes
		swing               = 1.2         // radians to each side
		stiffness           = 2.5         // hertz
		maxSlope            = 0.8         // radians
		step                = 0.6         // hip heights
		response            = 0.12        // seconds in which it shrugs off a shove
	)
	k := at.Scale
	segment := func(part asset.BodyPart, from, to, swing float64) ecs.Segment {
		box := b.Boxes[part].Box
		radius := min(box.Half.X, math.Abs(to-from)/2)
		return ecs.Segment{
			From: from * k, To: (to - math.Copysign(radius, to-from)) * k, Radius: max(radius, minRadius*b.size) * k,
			Swing: swing, Frequency: stiffness, Top: (box.Bounds().Max.Z + b.HipHeight) * k,
		}
	}
	rump, shoulders := min(0, b.bind(b.Boxes[asset.Tail].Joint).Y), max(b.bind(b.neck[0]).Y, minTrunk*b.size)
	hip := b.HipHeight * k
	return ecs.Walker{
		Segments: []ecs.Segment{
			asset.Body: segment(asset.Body, rump, shoulders, 0),
			asset.Head: segment(asset.Head, shoulders, b.Snout.Y, swing),
			asset.Tail: segment(asset.Tail, rump, b.TailTip.Y, swing),
		},
		Mass: mass * k * k * k, Material: "base:flesh",
		Hip: hip, Step: step * hip, MaxSlope: maxSlope, Response: response, WishHeading: at.Rotation.Heading(),
		Footing: ecs.Footing{Feet: at.Position.Z - hip},
	}
}
