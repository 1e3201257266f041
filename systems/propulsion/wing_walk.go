package propulsion

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/ik"
)

// hand is the wrist of a folded wing that is walked on. It stays where it is put until the body has left it behind.
type hand struct {
	// At is where it is in the world, and From where its step began.
	At   geom.Vec3 `cbor:"At"`
	From geom.Vec3 `cbor:"From"`
	// Off is how far it is from its home, in the model's space.
	Off geom.Vec3 `cbor:"Off"`
	// Swing is the share of its step that is left, or zero while it is planted.
	Swing float64 `cbor:"Swing"`
}

// prop returns the fold that brings a wing's wrist to the ground, with the hand standing up behind it.
func (c *creature) prop(index int, spread float64) folding {
	const (
		out, forward      = 0.36, 0.22 // shares of the shoulder's height, from under it
		handBack          = 0.72       // radians from upright
		armRibs, handRibs = -0.9, 0.7  // radians from straight down, and from the hand
		knuckle           = 0.03       // share of that height at which the wrist rests
	)
	k := &c.skeleton
	w := &k.wings[index]
	shoulder, height := k.places[w.bones[0].joint], k.bind(w.bones[0].joint).Z+k.HipHeight
	home := shoulder.XY().Add(geom.V2(w.side*out, forward).Scale(height)).At(shoulder.Z - height)
	h := &c.Posture.Hands[index]
	if spread == 0 {
		h.Off = c.at.Unapply(c.step(index, c.at.Apply(home), height*c.at.Scale)).Sub(home)
	} else {
		*h = hand{At: c.at.Apply(home), Off: h.Off.Scale(1 - spread)}
	}
	to := home.Add(h.Off).Sub(shoulder).AddScaled(up, knuckle*height)
	// In the wing's plane, X runs down towards the wrist and Y forward.
	elbow, wrist, _ := ik.TwoBone(geom.Vec3{}, geom.V3(math.Hypot(to.X, to.Z), to.Y, 0), ahead.Scale(-height), w.upper, w.fore)
	fore := wrist.Sub(elbow)
	return folding{
		rise: math.Atan2(to.Z, w.side*to.X), upper: math.Atan2(elbow.Y, elbow.X), fore: math.Atan2(fore.Y, fore.X),
		hand: handBack - math.Pi, armRibs: armRibs, handRibs: handBack - math.Pi - handRibs,
	}
}

// step keeps a hand planted until it is too far from its home, and then swings it ahead of that. It returns where the hand is.
func (c *creature) step(index int, home geom.Vec3, height float64) geom.Vec3 {
	const (
		stray, lost = 0.2, 0.9 // shares of the height at which it steps, and at which it is put straight home
		lift        = 0.13     // share of the height
		swingBeats  = 1.1      // of the arm's own
	)
	h, other := &c.Posture.Hands[index], &c.Posture.Hands[1-index]
	seconds := swingBeats * math.Sqrt(height/10)
	velocity := c.walker.Velocity.Sub(c.walker.Carried).XY().At(0)
	ground := func(p geom.Vec3) geom.Vec3 {
		if hit, found := c.physics.Ground(p.AddScaled(up, height/2), height, scenery); found && hit.Distance > 0 {
			return hit.Point
		}
		return p
	}
	h.At, h.From = h.At.AddScaled(c.walker.Carried, dt), h.From.AddScaled(c.walker.Carried, dt)
	switch gap := h.At.XY().Dist(home.XY()) / height; {
	case !(gap < lost) || math.Abs(h.At.Z-home.Z) > height:
		*h = hand{At: ground(home)}
	case h.Swing > 0:
		h.Swing = max(0, h.Swing-dt/seconds)
		landing := ground(home.Add(velocity.Scale(seconds).Limit(1.5 * stray * height).Scale(0.5 + h.Swing)))
		h.At = landing.Lerp(h.From, geom.Smoothstep(0, 1, h.Swing))
	case gap > stray && (other.Swing == 0 || gap > 2*stray):
		h.From, h.Swing = h.At, 1
	case c.due(lookTicks):
		h.At = ground(h.At)
	}
	return h.At.AddScaled(up, lift*height*math.Sin(math.Pi*h.Swing))
}
