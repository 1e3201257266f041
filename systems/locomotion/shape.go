package locomotion

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/geom"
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
	down := max(0, stoop)
	neck := max(0.45, b.neckRise+0.5)
	if b.biped() {
		s.hips.pitch -= 0.36 * stoop
		s.chest.pitch -= 0.5 * stoop
		s.heights[0] -= 0.13 * down * down * b.HipHeight
		s.shift.Y -= 0.06 * down * b.HipHeight
		neck -= 0.15
	} else {
		s.heights[1] -= 0.11 * down * b.girdles[1].reach
	}
	s.neckPitch -= neck * stoop
	s.head.pitch -= 0.65 * stoop
}

// tabulateStoop measures the height of the snout at each stoop, so that a height can be turned back into one.
func (l *locomotion) tabulateStoop(b *body) {
	for i := range b.snoutHeights {
		s := shape{gesture: gesture{stretch: 0.6}, floor: math.Inf(-1)}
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
			return stoopAt(float64(i) + unit((here-height)/(here-next)))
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
	g := &c.Gait
	left, right := c.stance(2*girdle), c.stance(2*girdle+1)
	twice := (math.Cos(2*left) + math.Cos(2*right)) / 2 * (1 - 2*g.Run)
	if g.Gallop < 0.01 {
		return twice
	}
	return geom.Lerp(twice, -1.4*math.Cos((left+right)/2), g.Gallop)
}

// shape works out how to hold the body.
func (c *creature) shape(g gesture) *shape {
	p, b := &c.Posture, c.body
	s := &c.scratch
	*s = shape{gesture: g, floors: p.Floors, pushed: p.Pushed[front], floor: (p.Levels[0].X - c.at.Position.Z) / c.at.Scale}
	wince, crouch := p.Wince.X, p.Crouch.X
	for i, girdle := range b.girdles {
		s.heights[i] = girdle.stand - max(p.Strides[i], (0.2*crouch+0.08*wince)*girdle.reach) - p.Sags[i]
	}
	s.shift = geom.V2(0.12*p.Jolt[0].X+0.25*p.Bank.X, 0.1*p.Jolt[1].X+g.lunge).Scale(b.shortest)
	s.shift.Y += c.drawnIn(0)
	s.hips = angles{heading: g.twist - 0.3*p.Bend.X, roll: p.Bank.X + 0.2*p.Jolt[0].X}
	s.chest = angles{heading: 0.6*p.Bend.X + 0.15*p.Turn.X - 0.25*p.Jolt[0].X, roll: s.hips.roll}
	if b.biped() {
		s.hips.pitch, s.chest.pitch = p.Tilt.X, p.Tilt.X
		s.chest.heading += 0.6*g.twist + 0.15*p.Turn.X
	} else {
		// The shoulders stay over their feet, so the trunk bows between its ends.
		s.hips.heading = 0.5*g.twist - 0.35*p.Bend.X
		s.chest.heading = 0.35*p.Bend.X - 0.3*g.twist
		s.shift.X += 0.25 * g.twist * b.shortest
	}
	s.head = angles{heading: p.Turn.X + g.shake - 0.5*p.Jolt[0].X, pitch: p.Lift.X + g.nod + 0.4*wince, roll: 0.4 * g.shake}
	s.neckPitch = 0.45*p.Lift.X - 0.3*c.Gait.Run*max(0, min(b.neckRise, 0.6))
	s.stretch += 0.35*c.Gait.Run - 0.4*wince
	s.jaw = max(g.jaw, p.Jaw)
	for i := range s.swings {
		s.swings[i], s.droops[i] = p.Swings[i].X+p.Pushed[rear], p.Droops[i].X
	}
	b.stooped(s, geom.Lerp(0.22*crouch, p.Reach.X, g.aim)+g.stoop)
	c.stride(s)
	c.breathe(s)
	c.lie(s)
	for i := range b.girdles {
		s.heights[i] += (p.Levels[i].X - c.at.Position.Z) / c.at.Scale
	}
	return s
}

// stride adds the bob, sway and swing of walking.
func (c *creature) stride(s *shape) {
	g, b := &c.Gait, c.body
	s.tuck = 0.5 * g.Run
	if g.Stir < 1e-3 {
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
	s.heights[0] -= 0.09 * lame * b.shortest
	s.hips.roll += 0.14 * lame * float64(2*g.Lame-1)
	s.neckPitch -= 0.2 * lame

	// nod is how far the bob would lift the head, if the neck did not give.
	nod, neck := rise[0], b.bind(b.Head).Y-b.bind(b.neck[0].joint).Y
	if b.biped() {
		s.chest.heading -= 0.6 * even * hipSwing * sin
		nod /= 2
		s.chest.pitch -= limit(steadying*nod/max(0.6*b.bind(b.Head).Y, 1e-6), 0.05)
		s.arms = 0.14 * even * sin
	} else {
		nod = rise[1] + (rise[1]-rise[0])*(b.bind(b.Head).Y-0.3*neck-b.girdles[1].centre.Y)/b.girdles[1].centre.Dist(b.girdles[0].centre)
		sway *= 0.6
		sin, cos = math.Sincos(c.stance(2))
		s.chest.heading += even * hipSwing * 0.7 * sin
		s.chest.roll += even * hipRoll * cos
	}
	s.shift.X += sway
	s.neckPitch -= limit(steadying*nod/max(neck, 1e-6), 0.12)
}

func (c *creature) breathe(s *shape) {
	s.swell = 1
	if !c.dead {
		breath := wave(c.Posture.Breath+quirk(uint64(c.id), 3)) * geom.Lerp(1, 2, c.Posture.Effort)
		s.swell += 0.012 * breath
		s.neckPitch += 0.01 * breath
		s.heights[0] += 0.002 * breath * c.body.HipHeight
	}
}

// lie lowers the body on to its belly. In a collapse the legs give way first, and then it keels over.
func (c *creature) lie(s *shape) {
	b, fall := c.body, c.Act.Fall
	if s.lie == 0 && fall == 0 {
		return
	}
	keel := unit((fall - 0.2) / (toppled - 0.2))
	rebound := 0.06 * math.Sin(math.Pi*unit((fall-toppled)/(1-toppled)))
	keel = keel*keel - rebound
	for i, girdle := range b.girdles {
		// The forelegs fold first.
		low := max(geom.Smoothstep(0.25*float64(len(b.girdles)-1-i), 1-0.25*float64(i), s.lie),
			geom.Smoothstep(0, 0.75-0.2*float64(i), fall))
		s.heights[i] = geom.Lerp(geom.Lerp(s.heights[i], girdle.lie, low), 0.9*b.flank(), keel)
	}
	slope := c.toModelWay(c.Gait.Slope.At(0))
	flat := angles{roll: -math.Atan(slope.X)}
	if b.biped() {
		flat.pitch = math.Atan(slope.Y)
	}
	low := max(s.lie, geom.Smoothstep(0, toppled, fall))
	flat.roll += 1.45 * keel * c.Act.FallSide
	s.hips, s.chest = s.hips.lerp(flat, low), s.chest.lerp(flat, low)
	s.shift.X += keel * c.Act.FallSide * 0.4 * b.HipHeight

	// The head is thrown up, and comes down last.
	s.slack = keel
	sunk := geom.Smoothstep(0.45, 0.95, fall)
	s.neckPitch = geom.Lerp(s.neckPitch+0.35*pulse(fall, 0, 0.25, 0.3, 0.6), -0.7, sunk)
	s.head = s.head.lerp(angles{heading: -0.5 * c.Act.FallSide, pitch: -0.6, roll: flat.roll}, sunk)
	s.stretch *= 1 - sunk
	for i := range s.droops {
		s.droops[i] += 0.35*s.lie + 0.7*sunk
	}
}
