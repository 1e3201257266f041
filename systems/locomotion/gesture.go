package locomotion

import (
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// gesture is what an action adds to the way that the body is held.
type gesture struct {
	// aim is how far the head is given over to the target, from 0 to 1.
	aim float64
	// stoop is added to that which aiming calls for. See [body.stooped].
	stoop float64
	// stretch straightens the neck at 1, and coils it below 0.
	stretch float64
	// lunge moves the body forward, in hip heights.
	lunge float64
	// nod lifts the snout and shake swings it to the left, in radians.
	nod, shake float64
	// jaw is from 0 to 1.
	jaw float64
	// twist turns the hips, lash swings the tail to the right and flag raises it, in radians.
	twist, lash, flag float64
	// lie is from 0 to 1.
	lie   float64
	armed [asset.BodyPartCount]bool
}

// The keyframes of the actions, in shares of their progress.
var (
	biteWindUp = envelope{0, 0.28, 0.3, 0.48}
	biteStrike = envelope{0.3, 0.52, 0.62, 1}
	biteAim    = envelope{0.1, 0.5, 0.62, 1}
	biteJaw    = envelope{0.08, 0.38, snap - 0.08, snap}
	biteShake  = envelope{snap, 0.65, 0.7, 0.95}

	swipeWindUp = envelope{0, 0.24, 0.25, 0.45}
	swipeStrike = envelope{0.25, 0.48, 0.6, 1}
	swipeLook   = envelope{0, 0.25, 0.7, 1}

	roarInhale = envelope{0, 0.16, 0.16, 0.3}
	roarBlast  = envelope{0.16, 0.3, 0.78, 1}

	// These are in shares of one mouthful.
	feedBite    = envelope{0, 0.12, 0.18, 0.25}
	feedTug     = envelope{0.25, 0.35, 0.45, 0.6}
	feedSwallow = envelope{0.5, 0.7, 0.82, 1}

	collapseThrow = envelope{0, 0.25, 0.3, 0.6}
)

// gesture returns what the action calls for at this moment.
func (c *creature) gesture() gesture {
	const lieFrom = 0.15 // progress at which the feet are placed and the body starts down
	t := c.activity.Progress
	var g gesture
	switch c.activity.Action {
	case ecs.Bite:
		g = bite(t)
	case ecs.TailSwipe:
		g = tailSwipe(t, c.Act.Side)
	case ecs.Roar:
		g = roar(t, c.Act.Time)
	case ecs.Eat, ecs.Drink:
		g = c.feed(geom.Smoothstep(0, 1, t))
	case ecs.LieDown:
		g.lie = geom.Smoothstep(lieFrom, 1, t)
	case ecs.NoAction:
	}
	if c.down {
		g.armed = [asset.BodyPartCount]bool{}
	}
	return g
}

// bite draws the head back, strikes, and shakes what it has caught.
func bite(t float64) gesture {
	const (
		rear              = 0.12          // stoop undone in the wind-up
		coil, stretch     = 0.5, 0.9      // shares of full stretch
		recoil, lunge     = 0.07, 0.24    // hip heights
		flag, shake, nod  = 0.2, 0.2, 0.3 // radians
		shakes            = 5             // cycles over the whole action
		armFrom, armUntil = 0.44, 0.66    // progress
	)
	back, strike := biteWindUp.at(t), biteStrike.at(t)
	g := gesture{
		aim: biteAim.at(t), stoop: -rear * back,
		stretch: stretch*strike - coil*back, lunge: lunge*strike - recoil*back,
		jaw: biteJaw.at(t), flag: flag * strike,
		shake: shake * wave(shakes*(t-snap)) * biteShake.at(t),
	}
	g.nod = nod * g.jaw
	g.armed[asset.Head] = t > armFrom && t < armUntil
	return g
}

// tailSwipe swings the tail away from a side and then hard towards it, while the head looks that way.
func tailSwipe(t, side float64) gesture {
	const (
		backSwing         = 0.45          // share of the full swing
		twist, lash, look = 0.5, 1.5, 0.8 // radians
		armFrom, armUntil = 0.36, 0.68    // progress
	)
	swing := side * (swipeStrike.at(t) - backSwing*swipeWindUp.at(t))
	g := gesture{twist: twist * swing, lash: lash * swing, shake: -look * side * swipeLook.at(t)}
	g.armed[asset.Tail] = t > armFrom && t < armUntil
	return g
}

// roar rears up to inhale, then thrusts the head out and sweeps it from side to side.
func roar(t, seconds float64) gesture {
	const (
		inhaleRear, blastRear     = 0.3, 0.08      // stoop undone
		coil, stretch             = 0.3, 0.7       // shares of full stretch
		recoil, lunge             = 0.05, 0.1      // hip heights
		inhaleNod, blastNod, flag = 0.2, 0.5, 0.25 // radians
		sweep, tremble            = 0.25, 0.015    // radians
		sweeps, sweepFrom         = 1.3, 0.2       // cycles over the whole action, and the progress at which they start
		trembleRate               = 9              // hertz
	)
	inhale, blast := roarInhale.at(t), roarBlast.at(t)
	return gesture{
		stoop: -inhaleRear*inhale - blastRear*blast, stretch: stretch*blast - coil*inhale, lunge: lunge*blast - recoil*inhale,
		nod: inhaleNod*inhale + blastNod*blast, jaw: blast, flag: flag * blast,
		shake: blast * (sweep*wave(sweeps*(t-sweepFrom)) + tremble*wave(trembleRate*seconds)),
	}
}

// feed takes a mouthful, tugs it free, and lifts the head to swallow. Drinking is the same, but gentler.
func (c *creature) feed(settled float64) gesture {
	const (
		lift                      = 0.18            // share of the way back up from the food
		stretch                   = 0.5             // share of full stretch
		nod, shake                = 0.25, 0.18      // radians
		pull                      = 0.04            // hip heights
		sipJaw, biteOpen, chewJaw = 0.08, 0.6, 0.18 // shares of the gape
		sips, tugs, chews         = 6, 6, 7         // cycles in a mouthful
	)
	t := fraction(c.Act.Time / (mouthful * c.neckBeat()))
	raised := feedSwallow.at(t)
	g := gesture{aim: settled * (1 - lift*raised), stretch: stretch * settled, nod: nod * raised * settled}
	if c.activity.Action == ecs.Drink {
		g.jaw = settled * sipJaw * (1 + wave(sips*t))
		return g
	}
	tug := settled * feedTug.at(t)
	g.shake, g.lunge = shake*tug*wave(tugs*t), -pull*tug
	g.jaw = settled * (biteOpen*feedBite.at(t) + chewJaw*raised*(1+wave(chews*t)))
	return g
}
