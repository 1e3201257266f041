package locomotion

import (
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/internal/steering"
)

// tailStations is the number of points along the tail that have inertia. Bones lie between them.
const tailStations = 3

// The ends of the body, which index Floors and Pushed.
const (
	front = iota
	rear
)

// posture is the parts of the pose that have inertia.
type posture struct {
	// Levels are the heights in the world of the ground that the hips and the shoulders stand over.
	Levels [2]spring `cbor:"Levels"`
	// Sags are how far each has sunk to keep its feet in reach, and Strides how far to make room for its stride.
	Sags    [2]float64 `cbor:"Sags"`
	Strides [2]float64 `cbor:"Strides"`
	// Foreshortening is how much further the shoulders are ahead of the hips than in the bind pose.
	Foreshortening float64 `cbor:"Foreshortening"`
	// Bank leans the body right, Tilt lifts its front, and Bend curves it left, in radians.
	Bank   spring `cbor:"Bank"`
	Tilt   spring `cbor:"Tilt"`
	Bend   spring `cbor:"Bend"`
	Crouch spring `cbor:"Crouch"`
	// Air goes from 0 to 1 as the legs leave the ground, and Soar lifts the front of the body along its flight, in radians.
	Air  float64 `cbor:"Air"`
	Soar spring  `cbor:"Soar"`
	// Turn and Lift point the head, in radians from the body's heading and from level.
	Turn spring `cbor:"Turn"`
	Lift spring `cbor:"Lift"`
	// Reach is the stoop that brings the snout to the target.
	Reach spring `cbor:"Reach"`
	// Swings and Droops are the tail's headings and pitches.
	Swings [tailStations]spring `cbor:"Swings"`
	Droops [tailStations]spring `cbor:"Droops"`
	// Floors are the slopes of the ground from under the hips to under each end of the body. They follow those last Felt.
	Floors [2]float64 `cbor:"Floors"`
	Felt   [2]float64 `cbor:"Felt"`
	// Pushed is how far obstacles have bent each end aside, in radians.
	Pushed [2]float64 `cbor:"Pushed"`
	// Jolt is a flinch to the right and forward, and Wince the hunch that goes with it.
	Jolt  [2]spring `cbor:"Jolt"`
	Wince spring    `cbor:"Wince"`
	// Breath counts breaths, and Effort, from 0 to 1, quickens them.
	Breath float64 `cbor:"Breath"`
	Effort float64 `cbor:"Effort"`
	// Jaw is from 0 to 1.
	Jaw float64 `cbor:"Jaw"`
	// TailTip is in the model's space.
	TailTip geom.Vec3 `cbor:"TailTip"`
}

// Rates of springs, in radians a beat.
const (
	levelRate  = 5.0
	leanRate   = 3.0
	headRate   = 4.0
	tailRate   = 4.2
	flinchRate = 4.5
)

// balance moves the posture on by a tick.
func (c *creature) balance(g gesture) {
	const (
		bankGain      = 0.6  // radians for each g sideways
		maxBank       = 0.3  // radians
		slopeBank     = 0.2  // radians for each unit of cross slope
		slopeTilt     = 0.4  // share of the slope's angle
		surgeTilt     = 0.3  // radians for each g forward
		runTilt       = 0.07 // radians at a run
		bendGain      = 0.55 // beats of turning that the spine shows
		maxBend       = 0.4  // radians
		flinchDamping = 0.75 // damping ratio
		effortLag     = 20   // beats
		panting       = 3    // times as fast as at rest
		breathSeconds = 1.2  // a breath at rest takes these seconds
		breathBeats   = 6    // plus these beats
		pantJaw       = 0.2  // share of the gape
		pantFlutter   = 0.3  // share of that which follows the breath
		winceJaw      = 0.8  // share of the gape
		slackJaw      = 0.35 // share of the gape
		jawLag        = 0.03 // seconds
	)
	p, gait := &c.Posture, &c.Gait
	c.followGround()
	c.followFlight()
	c.relax()

	// A body leans the way that it accelerates, and curves along its path.
	surge := c.toModelDirection(gait.Surge.At(0)).Limit(ecs.Gravity).Scale(1 / ecs.Gravity)
	slope := c.toModelDirection(gait.Slope.At(0))
	p.Bank.follow(steering.Limit(bankGain*surge.X, maxBank)-(slopeBank+c.body.squatness())*slope.X, leanRate/c.beat, 1)
	p.Tilt.follow(slopeTilt*math.Atan(slope.Y)-surgeTilt*surge.Y-runTilt*gait.Run, leanRate/c.beat, 1)
	p.Bend.follow(steering.Limit(bendGain*gait.Turn*c.beat, maxBend), leanRate/c.beat, 1)
	p.Crouch.follow(saturate(c.intent.Crouch), leanRate/2/c.beat, 1)
	for _, s := range [...]*spring{&p.Jolt[0], &p.Jolt[1], &p.Wince} {
		s.follow(0, flinchRate/c.beat, flinchDamping)
	}

	steering.Ease(&p.Effort, gait.Run, effortLag*c.beat)
	p.Breath = fraction(p.Breath + geom.Lerp(1, panting, p.Effort)*dt/(breathSeconds+breathBeats*c.beat))
	jaw := max(pantJaw*p.Effort*(1+pantFlutter*steering.Wave(p.Breath)), winceJaw*saturate(p.Wince.X), slackJaw*c.Act.Fall)
	if mouth := ecs.Mouths.Get(c.world, c.id); mouth != nil {
		jaw = max(jaw, saturate(mouth.Open))
	}
	steering.Ease(&p.Jaw, jaw, jawLag)

	c.look(g)
	c.swingTail(g)
	c.probeEnds()
}

// followFlight points a leaping body along its path, and frees the legs of one that is in the air.
func (c *creature) followFlight() {
	const (
		upBeats, downBeats = 0.15, 0.15 // to free the legs, and to plant them
		share              = 0.6        // of the path's slope
		maxUp, maxDown     = 0.65, 0.3  // radians
		pounceBack         = 0.3        // radians by which a pounce leans back, to bring its claws up
		rate               = 5          // radians a beat
		still              = 1e-4       // radians
	)
	p, pitch := &c.Posture, 0.0
	if !c.Gait.Airborne && p.Air == 0 && math.Abs(p.Soar.X)+math.Abs(p.Soar.V)*c.beat < still {
		p.Soar = spring{}
		return
	}
	if c.Gait.Airborne {
		p.Air = saturate(p.Air + dt/(upBeats*c.beat))
	} else {
		p.Air = saturate(p.Air - dt/(downBeats*c.beat))
	}
	if v := c.walker.Velocity; c.leaping() {
		pitch = geom.Clamp(share*math.Atan2(v.Z, v.XY().Len()), -maxDown, maxUp)
		if c.Act.Prey != ecs.None && c.body.biped() {
			pitch = max(pitch, pounceBack*arc(flown(c.activity.Progress)))
		}
	}
	p.Soar.follow(pitch, rate/c.beat, 1)
}

// followGround keeps each girdle over the ground that its feet stand on.
func (c *creature) followGround() {
	const (
		maxTrail     = 0.3  // leg reaches by which the body may trail the ground
		maxHalfSweep = 0.6  // leg reaches
		slopeSink    = 0.6  // share of a step's fall that the hips allow for
		bobRoom      = 0.6  // share of a run's bob that they allow for
		sinkLag      = 0.4  // beats
		sagLag       = 0.35 // beats
	)
	p, g := &c.Posture, &c.Gait
	for i, girdle := range c.body.girdles {
		centre := girdle.centre.Add(geom.Vec3{Y: c.drawnIn(i)})
		over, level := c.toWorld(centre).XY(), 0.0
		for leg := 2 * i; leg < 2*i+2; leg++ {
			at := g.Feet[leg].Now.At
			level += (at.Z + g.Feet[leg].Rise + g.Slopes[i].Dot(over.Sub(at.XY()))) / 2
		}
		// The climb that the slope foretells is added outright, or the body would trail behind on a hill.
		aside := geom.V2(-c.forward.Y, c.forward.X).Scale(g.Turn * centre.Y * c.at.Scale)
		p.Levels[i].X += (g.Slopes[i].Dot(g.Velocity.Add(aside)) + c.walker.Carried.Z) * dt
		p.Levels[i].follow(level, levelRate/c.beat, 1)
		p.Levels[i].X = level + steering.Limit(p.Levels[i].X-level, maxTrail*girdle.reach*c.at.Scale)

		half := min((g.Sweeps[i]+g.Velocity.Len()*dt)/2/c.at.Scale, maxHalfSweep*girdle.reach)
		landing := girdle.instep + math.Sqrt(girdle.reach*girdle.reach-half*half) - slopeSink*half*g.Slopes[i].Len()
		steering.Ease(&p.Strides[i], max(0, girdle.stand-landing+bobRoom*g.Run*runBob*girdle.reach), sinkLag*c.beat)
		p.Sags[i] -= p.Sags[i] * steering.Smoothing(sagLag*c.beat)
	}
}

// swingTail lets each station of the tail chase the one before, so that every movement of the hips runs down it as a wave.
func (c *creature) swingTail(g gesture) {
	const (
		idleSwing      = 0.06  // radians
		idleSeconds    = 2     // an idle swing takes these seconds
		idleBeats      = 9     // plus these beats
		strideSwing    = 0.1   // radians
		lashBase       = 0.4   // share of a lash at the tail's base
		bendShare      = 0.4   // share of the spine's curve
		joltSwing      = 0.3   // radians for a full jolt
		walkFlop       = 0.035 // radians
		runFlop        = 0.08  // radians
		runRaise       = 0.1   // radians
		winceRaise     = 0.2   // radians
		swipeStiffness = 2.2   // times the usual rate
		overCadence    = 1.2   // least rate, in multiples of the stride's
		inertia        = 0.6   // share of the body's turn that the tail is left behind by
		maxKink        = 0.7   // radians between stations
		swingDamping   = 0.5   // damping ratio
		droopStiffness = 1.5   // times the sideways rate
		droopDamping   = 0.45  // damping ratio
		lashStep       = 0.25  // share of a lash that each station adds
		lieCurl        = 0.3   // radians at each station, lying down
	)
	p, gait := &c.Posture, &c.Gait
	sin := math.Sin(c.stance(0))
	idle := idleSwing * steering.Wave(c.world.Time()/(idleSeconds+idleBeats*c.beat)+hashNoise(uint64(c.id), 2)) * (1 - gait.Stir) * (1 - c.Act.Fall)
	swing := gait.Stir*strideSwing*sin + idle + g.twist + lashBase*g.lash - bendShare*p.Bend.X - joltSwing*p.Jolt[0].X
	// The tail is left behind by each rise of the hips.
	droop := gait.Stir*geom.Lerp(walkFlop, runFlop, gait.Run)*c.bounce(0) - runRaise*gait.Run - g.flag - winceRaise*p.Wince.X
	rate := tailRate / c.beat
	if c.activity.Action == ecs.TailSwipe {
		rate *= swipeStiffness
	}
	// In a quick gait the tail stiffens, so that it still answers each step.
	rate = max(rate, 2*math.Pi*gait.Cadence*gait.Stir*overCadence)
	for i := range p.Swings {
		p.Swings[i].X = swing + steering.Limit(p.Swings[i].X-inertia*gait.Turned-swing, maxKink)
		p.Swings[i].follow(swing, rate, swingDamping)
		p.Droops[i].follow(droop, droopStiffness*rate, droopDamping)
		swing, droop = p.Swings[i].X+lashStep*g.lash+lieCurl*g.lie*math.Copysign(1, c.Act.Side), p.Droops[i].X
	}
}

// probeEnds finds the ground under the snout and the tail tip, and how far physics has pushed each aside.
func (c *creature) probeEnds() {
	const (
		minRun   = 0.2 // hip heights over which a slope is measured
		margin   = 0.5 // slope above and below the expected ground that is searched
		floorLag = 0.3 // beats
		pushLag  = 0.1 // beats
	)
	// give is the bend, in radians, that is put down to the chain's own lag rather than to an obstacle.
	const give = 0.15
	// feelEvery is the ticks from one probe under an end to the next.
	const feelEvery = 4
	p := &c.Posture
	for end, tip := range [...]geom.Vec3{front: c.activity.Snout, rear: c.toWorld(p.TailTip)} {
		if (c.world.Tick()+int64(c.id))%feelEvery == int64(end) || c.slowing > 1 {
			out := tip.XY().Sub(c.at.Position.XY())
			far, level := max(out.Len(), minRun*c.hip), p.Levels[0].X
			under, _ := c.probe(tip.XY().At(level+c.Gait.Slope.Dot(out)), margin*far)
			p.Felt[end] = (under.At.Z - level) / far
		}
		segment, felt := &c.walker.Segments[[...]asset.BodyPart{asset.Head, asset.Tail}[end]], p.Felt[end]
		if segment.Rise > 0 { // a stair is too steep for the probe
			felt = max(felt, segment.Rise/(math.Abs(segment.To)+segment.Radius))
		}
		steering.Ease(&p.Floors[end], felt, floorLag*c.beat)
		pushed := segment.Bend - segment.Rest
		steering.Ease(&p.Pushed[end], pushed*geom.Smoothstep(give, 2*give, math.Abs(pushed)), pushLag*c.beat)
	}
}
