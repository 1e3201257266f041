package locomotion

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/internal/steering"
)

// shape is how the body is held in one tick, in the model's space. Angles are as [geom.Orient] takes
// them, and all are measured from the bind pose rather than from the part before.
type shape struct {
	gesture
	// heights are those of the hips and, with four legs, the shoulders. shift moves the hips from their place.
	heights [2]float64
	shift   geom.Vec2
	// hips and chest turn the two ends of the trunk. With four legs, pitch is added to that which the heights give.
	hips, chest angles
	// neckPitch bends the neck, and head points the head.
	neckPitch float64
	head      angles
	// pushed turns the whole neck and head from their base.
	pushed float64
	// swings and droops are the tail's headings and pitches at each station.
	swings, droops [tailStations]float64
	// floor is the height of the ground under the hips, and floors its slope towards each end.
	floor  float64
	floors [2]float64
	// slack is how limp the body is, from 0 to 1.
	slack float64
	// swell is the size of the chest, which breathes.
	swell float64
	// arms swings the left arm forward and the right one back, and tuck folds both.
	arms, tuck float64
	dangles    [4]dangle
}

type angles struct{ heading, pitch, roll float64 }

func (a angles) lerp(b angles, t float64) angles {
	return angles{geom.Lerp(a.heading, b.heading, t), geom.Lerp(a.pitch, b.pitch, t), geom.Lerp(a.roll, b.roll, t)}
}

// quat is [geom.Orient] to within a degree or so for angles up to a half turn, and much quicker.
// It takes a rational approximation of each half angle's tangent, and leaves the scale to one final normalising.
func (a angles) quat() geom.Quat {
	half := func(angle float64) (sin, cos float64) {
		x := angle / 2
		return x * (15 - x*x), 15 - 6*x*x
	}
	sh, ch := half(a.heading)
	sp, cp := half(a.pitch)
	sr, cr := half(a.roll)
	return geom.Quat{X: ch*sp*cr - sh*cp*sr, Y: ch*cp*sr + sh*sp*cr, Z: sh*cp*cr + ch*sp*sr, W: ch*cp*cr - sh*sp*sr}.Normalize()
}

// A stoop is one number for all that brings the snout down: 0 is the bind pose, 1 about reaches the ground.
const (
	minStoop, maxStoop = -0.5, 2.0
	stoopSteps         = 26
)

func stoopAt(step float64) float64 { return geom.Lerp(minStoop, maxStoop, step/(stoopSteps-1)) }

// stooped lowers the snout. A biped tips over its hips, and a quadruped bends its elbows and leaves more to its neck.
func (b *body) stooped(s *shape, stoop float64) {
	const (
		minNeck     = 0.45 // radians that the neck drops
		belowLevel  = 0.5  // radians below level that it drops to
		hipPitch    = 0.36 // radians
		chestPitch  = 0.5  // radians
		squat       = 0.13 // hip heights
		sitBack     = 0.06 // hip heights
		bipedRelief = 0.15 // radians that a biped's neck is spared
		elbowBend   = 0.11 // leg reaches
		headPitch   = 0.65 // radians
	)
	down := max(0, stoop)
	neck := max(minNeck, b.neckRise+belowLevel)
	if b.biped() {
		s.hips.pitch -= hipPitch * stoop
		s.chest.pitch -= chestPitch * stoop
		s.heights[0] -= squat * down * down * b.HipHeight
		s.shift.Y -= sitBack * down * b.HipHeight
		neck -= bipedRelief
	} else {
		s.heights[1] -= elbowBend * down * b.girdles[1].reach
	}
	s.neckPitch -= neck * stoop
	s.head.pitch -= headPitch * stoop
}

// raised lifts the front of the trunk about the hips, by some radians.
func (b *body) raised(s *shape, pitch float64) {
	const arch = 1.2 // times as far as a biped's hips that its chest turns
	switch {
	case pitch == 0:
	case b.biped():
		s.hips.pitch += pitch
		s.chest.pitch += arch * pitch
	default:
		s.heights[1] += math.Sin(pitch) * b.girdles[1].centre.Dist(b.girdles[0].centre)
	}
}

// tabulateStoop measures the height of the snout at each stoop, so that a height can be turned back into one.
func (l *locomotion) tabulateStoop(b *body) {
	const reaching = 0.6 // stretch of a neck that is feeding or biting
	for i := range b.snoutHeights {
		s := shape{gesture: gesture{stretch: reaching}, floor: math.Inf(-1)}
		for g, girdle := range b.girdles {
			s.heights[g] = girdle.stand
		}
		b.stooped(&s, stoopAt(float64(i)))
		k := l.skeleton(b)
		b.snoutHeights[i] = k.poseNeck(&s, k.poseTrunk(&s)).Z
	}
}

// stoopFor returns the stoop that brings the snout nearest to a height above the ground.
func (b *body) stoopFor(height float64) float64 {
	for i, here := range b.snoutHeights[:stoopSteps-1] {
		next := b.snoutHeights[i+1]
		if next >= here && stoopAt(float64(i)) > 0 {
			return stoopAt(float64(i))
		}
		if next < min(height, here) {
			return stoopAt(float64(i) + saturate((here-height)/(here-next)))
		}
	}
	return maxStoop
}

// Sizes of the movements that each stride makes: lengths in hip heights, angles in radians.
const (
	walkBob, runBob   = 0.02, 0.04
	walkSway, runSway = 0.035, 0.012
	hipSwing, hipRoll = 0.085, 0.04
	// steadying is the share of the body's bob that the neck keeps from the head.
	steadying = 0.8
)

// bounce is a girdle's rise in the stride, from -1 to 1. A walker vaults over a stiff leg, and a runner sinks into it.
func (c *creature) bounce(girdle int) float64 {
	const (
		noGallop     = 0.01 // share of a gallop that is not worth working out
		gallopBounce = 1.4  // times a run's
	)
	g := &c.Gait
	left, right := c.stance(2*girdle), c.stance(2*girdle+1)
	twice := (math.Cos(2*left) + math.Cos(2*right)) / 2 * (1 - 2*g.Run)
	if g.Gallop < noGallop {
		return twice
	}
	return geom.Lerp(twice, -gallopBounce*math.Cos((left+right)/2), g.Gallop)
}

// shape works out how to hold the body.
func (c *creature) shape(g gesture) *shape {
	const (
		crouchDrop     = 0.2  // leg reaches
		maxSink        = 0.34 // leg reaches
		winceDrop      = 0.08 // leg reaches
		joltSide       = 0.12 // leg reaches
		bankSide       = 0.25 // leg reaches for each radian
		joltAhead      = 0.1  // leg reaches
		hipBend        = 0.3  // share of the spine's curve
		joltRoll       = 0.2  // radians
		chestBend      = 0.6  // share of the spine's curve
		chestLook      = 0.15 // share of the head's turn; twice this for a biped
		joltChest      = 0.25 // radians
		chestTwist     = 0.6  // share of a biped's twist
		quadHipTwist   = 0.5  // share of a quadruped's twist
		quadBend       = 0.35 // share of the spine's curve at each end
		quadChestTwist = 0.3  // share of the twist, the other way
		twistSide      = 0.25 // leg reaches for each radian
		joltHead       = 0.5  // radians
		winceHead      = 0.4  // radians
		shakeRoll      = 0.4  // share of a shake
		neckLift       = 0.45 // share of the head's pitch
		runNeck        = 0.3  // share of the neck's rise that a run takes out
		maxNeckRise    = 0.6  // radians
		runStretch     = 0.35 // share of full stretch
		winceCoil      = 0.4  // share of full stretch
		crouchStoop    = 0.22 // stoop at a full crouch
	)
	p, b := &c.Posture, c.body
	s := &c.scratch
	*s = shape{gesture: g, floors: p.Floors, pushed: p.Pushed[front], floor: (p.Levels[0].X - c.at.Position.Z) / c.at.Scale}
	wince, crouch := p.Wince.X, p.Crouch.X
	for i, girdle := range b.girdles {
		s.heights[i] = girdle.stand - max(p.Strides[i], (min(crouchDrop*crouch+g.sink, maxSink)+winceDrop*wince)*girdle.reach) - p.Sags[i]
	}
	s.shift = geom.V2(joltSide*p.Jolt[0].X+bankSide*p.Bank.X, joltAhead*p.Jolt[1].X+g.lunge).Scale(b.shortest)
	s.shift = s.shift.Add(c.Yield.Shift.XY())
	s.shift.Y += c.drawnIn(0)
	s.hips = angles{heading: g.twist - hipBend*p.Bend.X, roll: p.Bank.X + joltRoll*p.Jolt[0].X + g.roll}
	s.chest = angles{heading: chestBend*p.Bend.X + chestLook*p.Turn.X - joltChest*p.Jolt[0].X, roll: s.hips.roll}
	if b.biped() {
		s.hips.pitch, s.chest.pitch = p.Tilt.X, p.Tilt.X
		s.chest.heading += chestTwist*g.twist + chestLook*p.Turn.X
	} else {
		// The shoulders stay over their feet, so the trunk bows between its ends.
		s.hips.heading = quadHipTwist*g.twist - quadBend*p.Bend.X
		s.chest.heading = quadBend*p.Bend.X - quadChestTwist*g.twist
		s.shift.X += twistSide * g.twist * b.shortest
	}
	s.head = angles{heading: p.Turn.X + g.shake - joltHead*p.Jolt[0].X, pitch: p.Lift.X + g.nod + winceHead*wince, roll: shakeRoll * g.shake}
	s.neckPitch = neckLift*p.Lift.X - runNeck*c.Gait.Run*max(0, min(b.neckRise, maxNeckRise))
	s.stretch += runStretch*c.Gait.Run - winceCoil*wince
	s.jaw = max(g.jaw, p.Jaw)
	for i := range s.swings {
		s.swings[i], s.droops[i] = p.Swings[i].X+p.Pushed[rear], p.Droops[i].X
	}
	b.stooped(s, geom.Lerp(crouchStoop*crouch, p.Reach.X, g.aim)+g.stoop)
	b.raised(s, g.raise+p.Soar.X)
	c.dangles(s)
	c.stride(s)
	c.breathe(s)
	c.lie(s)
	for i := range b.girdles {
		s.heights[i] += (p.Levels[i].X-c.at.Position.Z)/c.at.Scale + c.Yield.Shift.Z
	}
	return s
}

// stride adds the bob, sway and swing of walking.
func (c *creature) stride(s *shape) {
	const (
		runTuck        = 0.5  // radians that the arms fold at a run
		atRest         = 1e-3 // stir that is not worth showing
		limpDrop       = 0.12 // leg reaches
		limpRoll       = 0.14 // radians
		limpNod        = 0.3  // radians
		counterSwing   = 0.6  // share of the hips' swing
		chestLever     = 0.6  // share of the distance to the head
		maxChestSteady = 0.05 // radians
		armSwing       = 0.14 // radians
		neckGive       = 0.3  // share of the neck that does not carry the trunk's pitch
		quadSway       = 0.6  // share of a biped's sway
		shoulderSwing  = 0.7  // share of the hips' swing
		maxNeckSteady  = 0.12 // radians
	)
	g, b := &c.Gait, c.body
	s.tuck = runTuck * g.Run
	if g.Stir < atRest {
		return
	}
	var rise [2]float64
	for i, girdle := range b.girdles {
		// The hips are lowest as a walking foot lands, which is where Strides has put them.
		size := g.Stir * geom.Lerp(walkBob, runBob, g.Run) * girdle.reach
		rise[i] = size * c.bounce(i)
		s.heights[i] += rise[i] + (1-g.Run)*min(size, c.Posture.Strides[i]-size)
	}
	// Weight goes over the planted foot, and the hip of the leg that is ahead leads.
	sin, cos := math.Sincos(c.stance(0))
	even := g.Stir * (1 - g.Gallop)
	sway := -even * geom.Lerp(walkSway, runSway, g.Run) * cos * b.shortest
	s.hips.heading += even * hipSwing * sin
	s.hips.roll += even * hipRoll * cos
	lame := g.Stir * c.limp * max(0, math.Cos(c.stance(g.Lame)))
	s.heights[g.Lame/2] -= limpDrop * lame * b.shortest
	[...]*angles{&s.hips, &s.chest}[g.Lame/2].roll += limpRoll * lame * float64(2*(g.Lame%2)-1)
	s.neckPitch -= limpNod * lame

	// nod is how far the bob would lift the head, if the neck did not give.
	nod, neck := rise[0], b.bind(b.Head).Y-b.bind(b.neck[0].joint).Y
	if b.biped() {
		s.chest.heading -= counterSwing * even * hipSwing * sin
		nod /= 2
		s.chest.pitch -= steering.Limit(steadying*nod/max(chestLever*b.bind(b.Head).Y, 1e-6), maxChestSteady)
		s.arms = armSwing * even * sin
	} else {
		nod = rise[1] + (rise[1]-rise[0])*(b.bind(b.Head).Y-neckGive*neck-b.girdles[1].centre.Y)/b.girdles[1].centre.Dist(b.girdles[0].centre)
		sway *= quadSway
		sin, cos = math.Sincos(c.stance(2))
		s.chest.heading += even * hipSwing * shoulderSwing * sin
		s.chest.roll += even * hipRoll * cos
	}
	s.shift.X += sway
	s.neckPitch -= steering.Limit(steadying*nod/max(neck, 1e-6), maxNeckSteady)
}

func (c *creature) breathe(s *shape) {
	const (
		panting = 2     // times as deep as at rest
		swell   = 0.012 // share of the chest's size
		nod     = 0.01  // radians
		rise    = 0.002 // hip heights
	)
	s.swell = 1
	if !c.dead {
		breath := steering.Wave(c.Posture.Breath+hashNoise(uint64(c.id), 3)) * geom.Lerp(1, panting, c.Posture.Effort)
		s.swell += swell * breath
		s.neckPitch += nod * breath
		s.heights[0] += rise * breath * c.body.HipHeight
	}
}

// lie lowers the body on to its belly. In a collapse the legs give way first, and then it keels over.
func (c *creature) lie(s *shape) {
	const (
		keelFrom    = 0.2  // share of a collapse at which it starts to tip
		bounce      = 0.06 // share of the roll that it rebounds
		lieStagger  = 0.25 // share of lying down between fore and hind legs
		fallStagger = 0.2  // the same for a collapse
		onFlank     = 0.9  // share of the trunk's half width at which the hips lie
		keelRoll    = 1.45 // radians
		keelSide    = 0.4  // hip heights
		headFrom    = 0.45 // share of a collapse at which the head starts down
		headDown    = 0.95 // and at which it lands
		headThrow   = 0.35 // radians
		deadNeck    = 0.7  // radians
		deadTurn    = 0.5  // radians
		deadPitch   = 0.6  // radians
		lieDroop    = 0.35 // radians
		deadDroop   = 0.7  // radians
	)
	b, fall := c.body, c.Act.Fall
	if s.lie == 0 && fall == 0 {
		return
	}
	keel := saturate((fall - keelFrom) / (toppled - keelFrom))
	rebound := bounce * math.Sin(math.Pi*saturate((fall-toppled)/(1-toppled)))
	keel = keel*keel - rebound
	for i, girdle := range b.girdles {
		// The forelegs fold first.
		low := max(geom.Smoothstep(lieStagger*float64(len(b.girdles)-1-i), 1-lieStagger*float64(i), s.lie),
			geom.Smoothstep(0, toppled-fallStagger*float64(i), fall))
		s.heights[i] = geom.Lerp(geom.Lerp(s.heights[i], girdle.lie, low), onFlank*b.flank(), keel)
	}
	slope := c.toModelDirection(c.Gait.Slope.At(0))
	flat := angles{roll: -math.Atan(slope.X)}
	if b.biped() {
		flat.pitch = math.Atan(slope.Y)
	}
	low := max(s.lie, geom.Smoothstep(0, toppled, fall))
	flat.roll += keelRoll * keel * c.Act.FallSide
	s.hips, s.chest = s.hips.lerp(flat, low), s.chest.lerp(flat, low)
	s.shift.X += keel * c.Act.FallSide * keelSide * b.HipHeight

	// The head is thrown up, and comes down last.
	s.slack = keel
	sunk := geom.Smoothstep(headFrom, headDown, fall)
	s.neckPitch = geom.Lerp(s.neckPitch+headThrow*collapseThrow.at(fall), -deadNeck, sunk)
	s.head = s.head.lerp(angles{heading: -deadTurn * c.Act.FallSide, pitch: -deadPitch, roll: flat.roll}, sunk)
	s.stretch *= 1 - sunk
	for i := range s.droops {
		s.droops[i] += lieDroop*s.lie + deadDroop*sunk
	}
}
