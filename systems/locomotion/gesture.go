package locomotion

import (
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/internal/steering"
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
	// sink bends the legs, in leg reaches.
	sink float64
	// raise lifts the front of the trunk, roll tips it to the right and claws swings the arms forward, in radians.
	raise, roll, claws float64
	// lie is from 0 to 1, and so is paw, which takes the forefeet off the ground.
	lie, paw float64
	armed    [asset.BodyPartCount]bool
}

// numbers returns all of a gesture that can be blended.
func (g *gesture) numbers() [16]*float64 {
	return [...]*float64{
		&g.aim, &g.stoop, &g.stretch, &g.lunge, &g.nod, &g.shake, &g.jaw, &g.twist, &g.lash, &g.flag, &g.sink, &g.raise, &g.roll, &g.claws, &g.lie, &g.paw,
	}
}

// blend keeps a share of a gesture, and adds a share of another.
func (g *gesture) blend(keep float64, other gesture, share float64) {
	added := other.numbers()
	for i, v := range g.numbers() {
		*v = keep**v + share**added[i]
	}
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

	leapCrouch = envelope{0, gathered, gathered, takeOff + 0.03}
	leapAloft  = envelope{gathered, takeOff + 0.1, touchDown - 0.15, touchDown + 0.1}
	leapLand   = envelope{touchDown - 0.01, touchDown + 0.05, touchDown + 0.07, 1}
	pounceAim  = envelope{0.45, 0.72, touchDown + 0.05, 1}
	pounceJaw  = envelope{0, 0.3, touchDown - 0.06, touchDown + 0.02}

	// This is in shares of a stagger.
	reelDip = envelope{0, 0.2, 0.4, 1}

	// These are in shares of one mouthful.
	feedBite    = envelope{0, 0.12, 0.18, 0.25}
	feedTug     = envelope{0.25, 0.35, 0.45, 0.6}
	feedSwallow = envelope{0.5, 0.7, 0.82, 1}

	collapseThrow = envelope{0, 0.25, 0.3, 0.6}
)

// gesture returns what the action calls for at this moment.
func (c *creature) gesture() gesture {
	g := c.gestureOf(c.activity.Action, c.activity.Progress, c.Act.Time)
	if b := &c.Act.Broken; b.Weight > 0 {
		share := geom.Smoothstep(0, 1, b.Weight)
		g.blend(1-share, c.gestureOf(b.Action, b.Progress, b.Time), share)
	}
	if c.activity.Stagger > 0 {
		g.blend(1, c.reeling(), reelDip.at(1-c.activity.Stagger/c.Act.Blow.Seconds))
	}
	if c.seized {
		g.blend(1, c.struggle(), c.Posture.Air)
	}
	if c.down {
		g.armed = [asset.BodyPartCount]bool{}
	}
	return g
}

// gestureOf returns the pose of an action at some progress, and some seconds after it began.
func (c *creature) gestureOf(action ecs.Action, t, seconds float64) (g gesture) {
	const lieFrom = 0.15 // progress at which the feet are placed and the body starts down
	switch action {
	case ecs.Bite:
		g = bite(t)
	case ecs.Lift:
		g = c.hoist(t, seconds)
	case ecs.Leap:
		g = leap(t, c.Act.Prey != ecs.None)
	case ecs.Rear:
		g = c.rear(t, seconds)
	case ecs.Threaten:
		g.blend(0, c.threat(seconds), geom.Smoothstep(0, 1, t))
	case ecs.TailSwipe:
		g = tailSwipe(t, c.Act.Side)
	case ecs.Roar:
		g = roar(t, seconds)
	case ecs.Eat, ecs.Drink:
		g = c.feed(geom.Smoothstep(0, 1, t))
	case ecs.LieDown:
		g.lie = geom.Smoothstep(lieFrom, 1, t)
	case ecs.NoAction:
	}
	return g
}

// biteLunge is how far a bite throws the body forward over its feet, in hip heights.
const biteLunge = 0.24

// bite draws the head back, strikes, and shakes what it has caught.
func bite(t float64) gesture {
	const (
		rear              = 0.12            // stoop undone in the wind-up
		coil, stretch     = 0.5, 0.9        // shares of full stretch
		recoil, lunge     = 0.07, biteLunge // hip heights
		flag, shake, nod  = 0.2, 0.2, 0.3   // radians
		shakes            = 5               // cycles over the whole action
		armFrom, armUntil = 0.44, 0.66      // progress
	)
	back, strike := biteWindUp.at(t), biteStrike.at(t)
	g := gesture{
		aim: biteAim.at(t), stoop: -rear * back,
		stretch: stretch*strike - coil*back, lunge: lunge*strike - recoil*back,
		jaw: biteJaw.at(t), flag: flag * strike,
		shake: shake * steering.Wave(shakes*(t-snap)) * biteShake.at(t),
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
		shake: blast * (sweep*steering.Wave(sweeps*(t-sweepFrom)) + tremble*steering.Wave(trembleRate*seconds)),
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
		g.jaw = settled * sipJaw * (1 + steering.Wave(sips*t))
		return g
	}
	tug := settled * feedTug.at(t)
	g.shake, g.lunge = shake*tug*steering.Wave(tugs*t), -pull*tug
	g.jaw = settled * (biteOpen*feedBite.at(t) + chewJaw*raised*(1+steering.Wave(chews*t)))
	return g
}

// leap gathers the legs, stretches out in the air and gives at the knees on landing. A pounce strikes with jaws and claws as it comes down.
func leap(t float64, pounce bool) gesture {
	const (
		crouch, give      = 0.22, 0.08             // leg reaches
		stoop             = 0.15                   // in the crouch and the landing
		stretch           = 0.6                    // share of full stretch
		flag, claws, nod  = 0.3, 0.9, 0.25         // radians
		follow            = 0.12                   // hip heights that the body goes on over the feet
		armFrom, armUntil = 0.66, touchDown + 0.05 // progress
	)
	low, aloft, landed := leapCrouch.at(t), leapAloft.at(t), leapLand.at(t)
	g := gesture{
		sink: crouch*low + give*landed, stoop: stoop * (low + landed), stretch: stretch * aloft,
		flag: flag * (aloft + landed) / 2, lunge: follow * landed,
	}
	if pounce {
		g.aim, g.jaw, g.claws = pounceAim.at(t), pounceJaw.at(t), claws*aloft
		g.nod = nod * g.jaw
		g.armed[asset.Head] = t > armFrom && t < armUntil
	}
	return g
}

// pawing is the progress of rearing at which the forefeet leave the ground, and come back to it.
const pawing = 0.06

// rear stands up on the hind legs, and sways there.
func (c *creature) rear(t, seconds float64) gesture {
	const (
		bipedRaise, quadrupedRaise = 0.55, 0.72 // radians
		sway                       = 0.03       // radians
		swayBeats                  = 9
		squat                      = 0.08     // leg reaches
		sitBack                    = 0.12     // hip heights
		claws, nod                 = 0.5, 0.3 // radians
		airborne                   = 0.45     // progress at which the forelegs are folded
	)
	up := geom.Smoothstep(0, 1, t)
	swaying := up * sway * steering.Wave(seconds/(swayBeats*c.beat))
	if c.body.biped() {
		return gesture{raise: bipedRaise*up + swaying, claws: claws * up, nod: nod * up, stretch: up / 2, flag: up * bipedRaise / 2}
	}
	return gesture{
		raise: quadrupedRaise*up + swaying, paw: geom.Smoothstep(0, airborne, t), sink: squat * up, lunge: -sitBack * up, nod: nod * up,
	}
}

// threat holds the head low and forward with the jaws wide, the claws out and the tail up and twitching.
func (c *creature) threat(seconds float64) gesture {
	const (
		sink                    = 0.15          // leg reaches
		stoop, coil             = 0.34, 0.25    // the head goes down and back
		back                    = 0.06          // hip heights
		nod, claws, flag        = 0.4, 0.7, 0.4 // radians
		jaw, quiver             = 0.9, 0.06     // shares of the gape
		twitch, weave           = 0.25, 0.05    // radians
		quiverRate, twitchBeats = 7, 2.2        // hertz, and beats
	)
	return gesture{
		sink: sink, stoop: stoop, stretch: -coil, lunge: -back, nod: nod, claws: claws, flag: flag,
		jaw: jaw + quiver*steering.Wave(quiverRate*seconds), lash: twitch * steering.Wave(seconds/(twitchBeats*c.beat)), shake: weave * steering.Wave(seconds/(2*twitchBeats*c.beat)),
	}
}

// hoist is a bite that goes on to raise its prey, and now and then to worry it.
func (c *creature) hoist(t, seconds float64) gesture {
	const (
		rear, minJaw  = 0.22, 0.35 // stoop undone, and share of the gape
		shake, nod    = 0.3, 0.1   // radians
		shakeBeats    = 1.1
		shakesInCycle = 7
	)
	g, held := bite(t), geom.Smoothstep(snap, 1, t)
	g.armed[asset.Head] = g.armed[asset.Head] && ecs.Healths.Has(c.world, c.Act.Prey)
	cycles := seconds / (shakeBeats * c.beat)
	g.stoop, g.nod = g.stoop-rear*held, g.nod+nod*held
	g.shake += shake * held * steering.Wave(cycles) * geom.Smoothstep(0.2, 0.7, steering.Wave(cycles/shakesInCycle))
	// The jaws close on the prey, and not through it.
	gape := minJaw
	if prey := ecs.Walkers.Get(c.world, c.Act.Prey); prey != nil && len(prey.Segments) > 0 && c.body.Gape != 0 {
		gape = geom.Clamp(2*prey.Segments[0].Radius/(c.headLength()*math.Abs(c.body.Gape)), minJaw, 1)
	}
	g.jaw = max(g.jaw, gape*geom.Smoothstep(0, snap, t))
	return g
}

// reeling is the pose at the depth of a stagger. The body is thrown the way that the blow went, and what was struck goes furthest.
func (c *creature) reeling() gesture {
	const (
		sink, buckle       = 0.14, 0.16      // leg reaches
		roll, raise, twist = 0.22, 0.25, 0.3 // radians
		fling, toss        = 0.7, 0.45       // radians that the head goes aside, and up
		claws, flag        = 0.8, 0.3        // radians
		jaw                = 0.8             // share of the gape
		least, quadrupedal = 0.5, 0.4        // shares of all that which the lightest blow gives, and four legs show
	)
	b := &c.Act.Blow
	g := gesture{sink: sink + buckle*math.Abs(b.Buckle), roll: roll * (b.Way.X + b.Buckle), jaw: jaw, claws: claws, flag: flag}
	switch b.Part {
	case asset.Head:
		g.shake, g.nod, g.stoop = -fling*b.Way.X, -toss*b.Way.Y, toss*b.Way.Y/2
	case asset.Tail:
		g.twist, g.lash = twist*b.Way.X, 2*twist*b.Way.X
	case asset.Body:
		g.shake = twist * b.Way.X // the head is left behind
	}
	if c.body.biped() {
		g.raise = -raise * b.Way.Y
	} else {
		g.roll, g.sink = g.roll*quadrupedal, g.sink*(1+quadrupedal)/2
	}
	g.blend(geom.Lerp(least, 1, b.Force), gesture{}, 0)
	return g
}

// struggle is the pose of a creature in another's jaws: it hangs by its back, and writhes.
func (c *creature) struggle() gesture {
	const (
		droop, writhe, lash = 0.5, 0.5, 0.5 // radians
		writheBeats         = 2.3
	)
	swing := steering.Wave(c.world.Time()/(writheBeats*c.beat) + hashNoise(uint64(c.id), 11))
	return gesture{stoop: droop / 3, flag: -droop, shake: writhe * swing, lash: -lash * swing, jaw: (1 + swing*swing) / 2, claws: writhe * swing}
}
