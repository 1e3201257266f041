package locomotion

import (
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/internal/steering"
)

// WalkerOf returns the walker that an animal of a build has at a scale. The build must have a rig with legs.
func WalkerOf(build *asset.Build, scale float64) ecs.Walker {
	at := geom.Identity()
	at.Scale = scale
	return newBody(build.Rig).walker(at, steering.Positive(build.Mass))
}

// segmentCount is the number of segments in a creature's walker. They are indexed by [asset.BodyPart].
const segmentCount = asset.BodyPartCount

const (
	// stepHeight is the tallest ledge that a creature walks on to, as a share of its shortest leg.
	stepHeight = 0.4
	// maxSlope is the steepest ground that it climbs, in radians.
	maxSlope = 0.7
	// grip is the seconds in which it shrugs off a shove.
	grip = 0.08
	// chainFrequency is how stiffly, in hertz, the colliding neck and tail follow the posed ones.
	chainFrequency = 2.5
)

// walker returns the chain that physics moves. The mass is in kilograms, at scale 1.
func (b *body) walker(at geom.Transform, mass float64) ecs.Walker {
	const (
		minRadius = 0.02 // hip heights
		minTrunk  = 0.1  // hip heights
		neckSwing = 1.2  // radians to each side
		tailSwing = 1.4  // radians to each side
	)
	k := at.Scale
	segment := func(part asset.BodyPart, from, to, swing float64) ecs.Segment {
		box := b.Boxes[part].Box
		radius := min(box.Half.X, math.Abs(to-from)/2)
		to -= math.Copysign(radius, to-from)
		bounds := box.Bounds()
		return ecs.Segment{
			From: from * k, To: to * k, Radius: max(radius, minRadius*b.HipHeight) * k, Swing: swing, Frequency: chainFrequency,
			Bottom: (bounds.Min.Z + b.HipHeight) * k, Top: (bounds.Max.Z + b.HipHeight) * k,
		}
	}
	rump, shoulders := min(0, b.bind(b.Boxes[asset.Tail].Joint).Y), max(b.bind(b.neck[0].joint).Y, minTrunk*b.HipHeight)
	trunk := segment(asset.Body, rump, shoulders, 0)
	trunk.From = min(0, trunk.From+trunk.Radius/2)
	hip := b.HipHeight * k
	return ecs.Walker{
		Segments: []ecs.Segment{
			asset.Body: trunk,
			asset.Head: segment(asset.Head, shoulders, b.Snout.Y, neckSwing),
			asset.Tail: segment(asset.Tail, rump, b.TailTip.Y, tailSwing),
		},
		Mass: mass * k * k * k, Material: "base:flesh",
		Hip: hip, Step: stepHeight * b.shortest * k, MaxSlope: maxSlope, Response: grip,
		WishHeading: at.Rotation.Heading(),
		Footing:     ecs.Footing{Feet: at.Position.Z - hip, Grounded: true},
	}
}
