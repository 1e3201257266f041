package arm

import (
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// takeRange is how far from the eye, in metres, a thing can be taken, and takeAcross how much
	// of that may be level. She stoops and leans to cover what her arm cannot.
	takeRange, takeAcross = 2.3, 1.65
	// takeCone is how far from the line of sight, in radians, a thing may lie and still be taken.
	takeCone = 0.14
	// takeSeconds is the time from the button to the closing of the hand, for a thing within the arm's length.
	takeSeconds = 0.28
	// The masses, in kilograms, that she can swing, lift, and move at all.
	swingMass, liftMass, dragMass = 5.0, 40.0, 100.0
	// palmSize is the half size, in metres, up to which a thing fits in the hand.
	palmSize = 0.11
)

// style is a way of holding. Saves store the values.
type style uint8

const (
	aimed   style = iota // by its grip, with its hold point brought to the eye
	wielded              // by its grip, ready to strike
	palmed               // in the hand
	carried              // by its edge, level and square to her
	dragged              // by one point, along the ground or round its hinge
)

// hold is how a thing is held.
type hold struct {
	Style style `cbor:"Style"`
	// Palm is the place of the palm on the thing, in the model's space.
	Palm geom.Transform `cbor:"Palm"`
	// First is where the hand meets it. That is not the Palm if it lies with its grip turned away;
	// she then turns it over in her hand, and Unsettled falls from 1 to 0.
	First     geom.Transform `cbor:"First"`
	Unsettled float64        `cbor:"Unsettled"`
	// Rim and Low are the places between which the palm slides on a carried thing as she hoists it,
	// and Hoist is how far it has slid, from 0 to 1.
	Rim   geom.Transform `cbor:"Rim"`
	Low   geom.Transform `cbor:"Low"`
	Hoist float64        `cbor:"Hoist"`
	// Turn is the rotation of a carried thing from her heading.
	Turn geom.Quat `cbor:"Turn"`
	// Fingers are closed round it.
	Fingers fingers `cbor:"Fingers"`
	// Across is where a dragged thing was taken, from the eye and turned with her heading.
	Across geom.Vec2 `cbor:"Across"`
}

// heft returns the mass that a thing moves with.
func (a *Arm) heft(id ecs.ID) float64 {
	if body := ecs.Bodies.Get(a.world, id); body != nil {
		return body.SolverMass
	}
	return 1
}

// sightLine returns the eye, and the way from it to whatever the hand would go for.
func (a *Arm) sightLine() (eye, direction geom.Vec3) {
	return a.Eye, a.view().Rotation().Mul(a.Free.turn()).Forward()
}

// choose returns the thing that she would take: the one nearest the line of sight, favouring what has a grip.
func (a *Arm) choose() ecs.ID {
	const gripFavour, nearFavour = takeCone, 0.02 // radians, and radians for each metre
	eye, direction := a.sightLine()
	a.solids = a.physics.OverlapSphere(a.solids[:0], eye, takeRange, ecs.Filter{Skip: ^ecs.LooseLayer})
	best, least := ecs.None, math.Inf(1)
	for _, solid := range a.solids {
		point := nearestToLine(solid.Box, eye, direction)
		offset := point.Sub(eye)
		angle := math.Acos(geom.Clamp(offset.Normalize().Dot(direction), -1, 1))
		score := angle + nearFavour*offset.Len()
		if a.world.Prefab(solid.ID).Grip != nil {
			score -= gripFavour
		}
		if angle > takeCone || score >= least || !a.canTake(solid.ID) || solid.Box.Nearest(eye).XY().Dist(eye.XY()) > takeAcross {
			continue
		}
		// Aiming a little short keeps whatever it lies on from hiding it.
		if _, hidden := a.physics.Ray(eye, point.Lerp(eye, 0.03), ecs.Ignoring(ecs.PlayerID, solid.ID)); !hidden {
			best, least = solid.ID, score
		}
	}
	return best
}

// nearestToLine returns a point of a box that lies on a ray, or else close to it.
func nearestToLine(box geom.Box, from, direction geom.Vec3) geom.Vec3 {
	point := box.Nearest(from)
	for range 8 {
		point = box.Nearest(from.AddScaled(direction, max(0, point.Sub(from).Dot(direction))))
	}
	return point
}

func (a *Arm) canTake(id ecs.ID) bool {
	body := ecs.Bodies.Get(a.world, id)
	return body != nil && !body.Frozen && !a.standsOn(id) && (body.Mass < dragMass || a.physics.Tethered(id))
}

func (a *Arm) standsOn(id ecs.ID) bool {
	walker := ecs.Walkers.Get(a.world, ecs.PlayerID)
	return walker != nil && walker.Grounded && walker.Floor.ID == id
}

// planHold decides how a thing is to be held.
func (a *Arm) planHold(id ecs.ID) hold {
	prefab, at := a.world.Prefab(id), *ecs.Transforms.Get(a.world, id)
	h := hold{Style: carried, Turn: squared(geom.Yaw(-a.view().Heading).Mul(at.Rotation))}
	switch size := a.size(id); {
	case prefab.Grip != nil && (prefab.Grip.Hold != nil || prefab.Gun != nil):
		h.Style = aimed
	case prefab.Grip != nil:
		h.Style = wielded
	case max(size.X, size.Y, size.Z) < 2*palmSize:
		h.Style = palmed
	}
	if prefab.Grip != nil {
		h.Palm = prefab.Grip.Palm
	} else {
		rim, low := a.touch(id, h.Style == palmed)
		h.Rim, h.Low = at.Inverse().Mul(rim), at.Inverse().Mul(low)
		h.Palm = h.Rim
	}
	if a.heft(id) > liftMass || a.physics.Tethered(id) {
		h.Style = dragged
		h.Across = a.headingFrame(a.Eye).Unapply(at.Apply(h.Palm.Position)).XY()
	}
	h.Palm.Scale = 1 / at.Scale
	const awkward = 1.8 // radians from the hand as it comes down
	grip, easy := at.Mul(h.Palm), geom.Orient(a.view().Heading, -0.2, 0.2)
	if prefab.Grip != nil && h.Style != dragged && easy.Inverse().Mul(grip.Rotation).Vector().Len() > awkward {
		const overHandle = 0.04 // metres
		h.First, h.Unsettled = at.Inverse().Mul(geom.Pose(grip.Position.Add(geom.V3(0, 0, overHandle)), easy)), 1
	}
	h.Fingers = a.grasps.closeOn(prefab, h.Palm)
	return h
}

// size returns the sides of the box round a thing's collision shape, along its own axes.
func (a *Arm) size(id ecs.ID) geom.Vec3 {
	return a.bounds(id).Size().Scale(ecs.Transforms.Get(a.world, id).Scale)
}

func (a *Arm) bounds(id ecs.ID) geom.Bounds {
	bounds := geom.NoBounds()
	for _, collider := range a.world.Prefab(id).Boxes {
		bounds = bounds.Union(collider.Box.Bounds())
	}
	return bounds
}

// squared returns the nearest rotation that takes every axis on to an axis.
func squared(turn geom.Quat) geom.Quat {
	back := turn.Inverse()
	up := mainAxis(back.Rotate(geom.V3(0, 0, 1)))
	ahead := back.Forward()
	return geom.LookAlong(mainAxis(ahead.AddScaled(up, -ahead.Dot(up))), up).Inverse()
}

// mainAxis returns the axis, with its sign, that is nearest to a direction.
func mainAxis(v geom.Vec3) geom.Vec3 {
	switch size := v.Abs(); {
	case size.X >= size.Y && size.X >= size.Z:
		return geom.V3(math.Copysign(1, v.X), 0, 0)
	case size.Y >= size.Z:
		return geom.V3(0, math.Copysign(1, v.Y), 0)
	default:
		return geom.V3(0, 0, math.Copysign(1, v.Z))
	}
}

// touch returns where, in the world, the palm meets a thing that has no grip: on top of a small one,
// over the near edge of a larger, and flat against one that is too tall for that. It also returns
// a place low on the near side, from which to hoist it.
func (a *Arm) touch(id ecs.ID, small bool) (palm, low geom.Transform) {
	const rimTilt, rimReach = 0.5, 0.25 // radians, and metres above the shoulder
	eye, direction := a.sightLine()
	var box geom.Box
	least := math.Inf(1)
	for _, collider := range a.world.Prefab(id).Boxes {
		candidate := collider.Box.Transformed(*ecs.Transforms.Get(a.world, id))
		offset := nearestToLine(candidate, eye, direction).Sub(eye)
		if miss := offset.Cross(direction).Len() + offset.Len()/100; miss < least {
			box, least = candidate, miss
		}
	}
	// The same box with +Y away from her and +Z up.
	heading := geom.Yaw(a.view().Heading)
	turn := squared(heading.Inverse().Mul(box.Rotation))
	frame, half := geom.Pose(box.Centre, box.Rotation.Mul(turn.Inverse())), turn.Rotate(box.Half).Abs()
	if small {
		palm = frame.Mul(geom.At(geom.V3(0, min(0, 0.06-half.Y)-0.015, half.Z)))
		return palm, palm
	}
	shoulder, seen := frame.Unapply(a.shoulder(eye)), frame.Unapply(nearestToLine(box, eye, direction))
	inset := max(0, half.X-0.06)
	at, tilt := geom.V3(geom.Clamp(seen.X+0.12, -inset, inset), -half.Y, half.Z), rimTilt
	if half.Z > shoulder.Z+rimReach {
		at.Z, tilt = geom.Clamp(min(seen.Z, shoulder.Z), -half.Z, half.Z), math.Pi/2
	}
	if palm = frame.Mul(geom.Pose(at, geom.Orient(0, tilt, 0))); half.Z < palmSize {
		return palm, palm
	}
	const maxSlide = 0.65 // metres
	at.Z = max(at.Z-maxSlide, min(at.Z, -half.Z/2))
	return palm, frame.Mul(geom.Pose(at, geom.Orient(0, math.Pi/2, 0)))
}

// palmOn returns where the planned or present hold puts the palm, in the world.
func (a *Arm) palmOn(id ecs.ID) geom.Transform {
	palm := ecs.Transforms.Get(a.world, id).Mul(a.Hold.Palm)
	palm.Scale = 1
	return palm
}

// handOn returns where the hand is seen on a thing, which is [Arm.palmOn] once her hold has settled.
func (a *Arm) handOn(id ecs.ID) geom.Transform {
	palm := a.palmOn(id)
	if a.Hold.Unsettled > 0 {
		palm = palm.Lerp(ecs.Transforms.Get(a.world, id).Mul(a.Hold.First), geom.Smoothstep(0, 1, a.Hold.Unsettled))
	}
	return palm
}

// advanceTaking closes the hand when it has had time to get there, unless the thing has got away.
func (a *Arm) advanceTaking() {
	const stoopSeconds, lastGap = 0.17, 0.75 // more for each metre of lean; and metres that the pull then makes up
	if a.Wanted == ecs.None || !a.canTake(a.Wanted) {
		a.begin(idle)
		return
	}
	palm := a.palmOn(a.Wanted).Position
	if a.elapsed() < takeSeconds+stoopSeconds*a.leanTo(palm).Len() {
		return
	}
	a.begin(idle)
	if palm.Dist(a.shoulder(a.Eye.Add(a.Lean))) < a.body.reach()+lastGap {
		a.grasp(a.Wanted, ecs.Took)
	}
}

// grasp closes the hand on a thing, in the way that has been planned.
func (a *Arm) grasp(id ecs.ID, action ecs.HandAction) {
	arm := a.public()
	arm.Held, arm.Palm, a.Wanted, a.Snagged = id, a.palmOn(id), ecs.None, 0
	a.Goal, a.GoalSpeed = a.headingFrame(a.Eye.Add(a.Lean)).Inverse().Mul(arm.Palm), geom.Vec3{}
	ecs.Hands.Remove(a.world, ecs.PlayerID)
	a.setLook(id, func(look *ecs.Appearance) { look.FollowsView = a.Hold.Style != dragged })
	a.report(action, id)
}

// letGo opens the hand.
func (a *Arm) letGo(action ecs.HandAction) {
	arm := a.public()
	if arm.Held == ecs.None {
		return
	}
	ecs.Drives.Remove(a.world, arm.Held)
	a.setLook(arm.Held, func(look *ecs.Appearance) { look.FollowsView = false })
	a.report(action, arm.Held)
	a.Goal = a.headingFrame(a.Eye.Add(a.Lean)).Inverse().Mul(arm.Palm)
	arm.Held, a.control().Burden = ecs.None, 0
	if a.Act != throwing {
		a.begin(idle)
	}
}

func (a *Arm) setLook(id ecs.ID, change func(*ecs.Appearance)) {
	look := ecs.Appearances.Get(a.world, id)
	if look == nil {
		look = ecs.Appearances.Set(a.world, id, ecs.Appearance{})
	}
	change(look)
}

// checkSnag deals with a held thing that something has kept beyond her reach.
func (a *Arm) checkSnag() {
	const slack, patience, liftSeconds = 0.3, ecs.TickRate / 6, 0.7 // metres, ticks, and the time allowed for picking up
	arm := a.public()
	if arm.Held == ecs.None {
		return
	}
	if body := ecs.Bodies.Get(a.world, arm.Held); body == nil || body.Frozen || a.standsOn(arm.Held) && a.Hold.Style == dragged {
		a.letGo(ecs.Dropped)
		return
	}
	if a.Snagged++; arm.Palm.Position.Dist(a.shoulder(a.view().Eye)) < a.body.reach()+slack || a.Act == idle && a.elapsed() < liftSeconds {
		a.Snagged = 0
	}
	switch {
	case a.Snagged < patience:
	case arm.Classic:
		a.letGo(ecs.Dropped)
	default:
		a.recall()
	}
}

// throw lets go of the held thing at the speed that its weight allows.
func (a *Arm) throw() {
	const (
		impulse, slowest, fastest = 60.0, 2.5, 14.0 // newton seconds, and metres a second
		aimAhead, loft            = 10.0, 0.2       // metres; and the climb that makes up for its fall
		tumble                    = 0.4             // radians for each metre flown
	)
	arm := a.public()
	id := arm.Held
	eye, direction := a.sightLine()
	direction = eye.AddScaled(direction, aimAhead).Sub(arm.Palm.Position).Normalize().Add(geom.V3(0, 0, loft)).Normalize()
	speed := geom.Clamp(impulse/a.heft(id), slowest, fastest)
	a.letGo(ecs.Threw)
	arm.Thrown, arm.ThrownAt = id, a.world.Tick()
	a.physics.SetVelocity(id, direction.Scale(speed).AddScaled(a.Stride, ecs.TickRate), geom.V3(0, 0, 1).Cross(direction).Scale(tumble*speed))
}

// startPress points a finger at whatever is on the line of sight, or at the air.
func (a *Arm) startPress() {
	const pressRange = 1.35 // metres from the eye
	eye, direction := a.sightLine()
	distance := 0.9 * a.body.reach()
	if hit, found := a.physics.Ray(eye, eye.AddScaled(direction, pressRange), ecs.Ignoring(ecs.PlayerID)); found {
		distance = hit.Distance
	}
	tip := eye.AddScaled(direction, distance)
	along := direction.Lerp(tip.Sub(a.shoulder(eye)).Normalize(), 0.6)
	turn := geom.LookAlong(along, a.view().Rotation().Rotate(geom.V3(0.4, 0, 1)))
	a.Spot, a.Push = geom.Pose(tip.Sub(turn.Rotate(fingertip)), turn), direction
	a.begin(pressing)
}
