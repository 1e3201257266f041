package locomotion

import (
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/internal/steering"
)

// applyPose poses the skeleton, and tells the rest of the world where its parts are.
// It reports whether the pose is made of numbers: a forged save can hold a motion for which it is not.
func (c *creature) applyPose(s *shape) (finite bool) {
	k, b := c.skeleton(c.body), c.body
	var targets [4]geom.Vec3
	for i := range b.legs {
		f := &c.Gait.Feet[i]
		targets[i] = c.toModel(f.Now.At.Add(geom.Vec3{Z: f.Lift})).AddScaled(c.toModelDirection(f.Now.Normal), b.legs[i].instep)
	}
	pitch := c.settle(k, s, &targets)
	if !b.biped() && s.slack == 0 && s.raise == 0 && c.Posture.Soar.X == 0 {
		c.Posture.Foreshortening = k.places[b.legs[2].Hip].Lerp(k.places[b.legs[3].Hip], 0.5).Y - s.shift.Y - b.girdles[1].centre.Y
	}
	snout := k.poseNeck(s, pitch)
	c.Posture.TailTip = k.poseTail(s, pitch)
	k.poseArms(s)
	c.poseLegs(k, s, &targets)
	// Physics bends its own chain round obstacles, from the lines that the neck and tail would take without them.
	c.restChain(snout.Sub(k.places[b.neck[0].joint]), c.Posture.TailTip.Sub(k.places[b.Boxes[asset.Tail].Joint]))
	if c.keepOut(k) {
		c.poseLegs(k, s, &targets)
		snout = k.tipOf(b.neck, snout)
		c.Posture.TailTip = k.tipOf(b.tail, c.Posture.TailTip)
	}

	pose := ecs.Poses.Get(c.world, c.id)
	if pose == nil || len(pose.Joints) != len(b.joints) {
		pose = ecs.Poses.Set(c.world, c.id, ecs.Pose{Joints: make([]geom.Transform, len(b.joints))})
	}
	sum := 0.0
	for j := range pose.Joints {
		joint := &pose.Joints[j]
		joint.Position, joint.Rotation, joint.Scale = k.places[j], k.turns[j].Mul(b.joints[j].Bind.Rotation), 1
		sum += joint.Position.X + joint.Position.Y + joint.Position.Z + joint.Rotation.W
	}
	for _, j := range b.Spine {
		pose.Joints[j].Scale = s.swell
	}
	c.activity.Snout = c.toWorld(snout)
	c.activity.Gaze = c.at.Rotation.Rotate(k.turns[b.Head].Forward())
	c.placeHitBoxes(k, s, snout)
	return geom.Finite(sum)
}

func (c *creature) poseLegs(k skeleton, s *shape, targets *[4]geom.Vec3) {
	for i := range k.legs {
		c.solveLeg(k, s, i, targets[i])
	}
	k.posePassive()
}

// tipOf returns where the neck or the tail ends, or a fallback if there is none.
func (k skeleton) tipOf(chain []link, fallback geom.Vec3) geom.Vec3 {
	if len(chain) == 0 {
		return fallback
	}
	last := &chain[len(chain)-1]
	return k.places[last.joint].Add(k.turns[last.joint].Rotate(last.bone))
}

// settle poses the trunk low enough for every foot to be in reach. It returns what [skeleton.poseTrunk] does.
func (c *creature) settle(k skeleton, s *shape, targets *[4]geom.Vec3) float64 {
	pitch := k.poseTrunk(s)
	// Lowering one girdle swings the trunk and so moves the other's feet, so the last round lowers both alike.
	for round := range 3 {
		var excess [2]float64
		for i := range k.legs {
			if s.dangles[i].free == 0 {
				excess[i/2] = max(excess[i/2], c.excess(i, k.places[k.legs[i].Hip], targets[i]))
			}
		}
		worst := max(excess[0], excess[1])
		if worst <= 0 || s.slack > 0 {
			break
		}
		for g := range k.girdles {
			if round == 2 {
				excess[g] = worst
			}
			s.heights[g] -= excess[g]
			c.Posture.Sags[g] = min(c.Posture.Sags[g]+excess[g], k.girdles[g].reach/2)
		}
		pitch = k.poseTrunk(s)
	}
	return pitch
}

// excess returns how much too high a hip is for its foot. A swinging foot counts fully only at the two
// ends of its swing, which eases the body down to meet a low foothold.
func (c *creature) excess(i int, hip, target geom.Vec3) float64 {
	const (
		maxOut    = 0.85 // leg reaches from under the hip that count
		midSwing  = 0.2  // leg reaches that a foot may fall short in mid-swing
		liftShare = 0.8  // share of a foot's lift that is discounted
	)
	f, reach := &c.Gait.Feet[i], c.body.legs[i].reach
	out, spare := min(hip.XY().Dist(target.XY()), maxOut*reach), 0.0
	if f.Swinging {
		bow := 4 * f.Swing * (1 - f.Swing)
		// At a run the foot is flung out further than it will land.
		out = geom.Lerp(out, min(out, c.Gait.Sweeps[i/2]/2/c.at.Scale), arc(f.Swing))
		spare = midSwing*reach*bow*bow - liftShare*f.Lift/c.at.Scale
	}
	return min(hip.Z-target.Z-math.Sqrt(reach*reach-out*out)-spare, reach/2)
}

// swingFold is when a leg folds, in shares of its swing.
var swingFold = envelope{0, 0.35, 0.4, 0.95}

// walkDroop and runDroop are how far the toes hang in a swing, in radians, at a walk and at a run.
const walkDroop, runDroop = 0.55, 1.1

func (c *creature) solveLeg(k skeleton, s *shape, i int, target geom.Vec3) {
	const (
		heelFrom    = 0.05 // leg reaches behind the hip at which the heel starts to rise
		heelFull    = 0.4  // and at which it is up
		toeRoom     = 0.8  // share of the lift that the toes may hang
		walkFold    = 0.7  // share of a full fold
		runFold     = 1.2  // share of a full fold
		slackFrom   = 0.05 // slack at which the legs start to go limp
		slackFull   = 0.9  // and at which they have
		sprawlAhead = 0.3  // leg reaches, either way
		sprawlOut   = 0.78 // leg reaches
		restHeight  = 0.05 // leg reaches
		upperLeg    = 0.15 // share of its height that the upper leg keeps
		tucked      = 0.5  // share of its reach at which a leg in the air is fully folded
		limpToes    = 0.6  // radians
	)
	l, f := &k.legs[i], &c.Gait.Feet[i]
	hip, girdle := k.places[l.Hip], k.turns[k.joints[l.Hip].Parent]
	yaw := angles{heading: wrap(f.Now.Heading - c.heading)}.quat()
	normal := c.toModelDirection(f.Now.Normal)
	foot := geom.Quat{X: -normal.Y, Y: normal.X, W: normal.Z + normal.Len()}.Normalize().Mul(yaw) // from upright to the normal
	// The knee points between the way that the body faces and the way that the foot does.
	hinge := yaw.Rotate(right).Add(girdle.Rotate(right)).Normalize()

	floor := math.Inf(-1)
	if s.lie > 0 || c.Act.Fall > 0 {
		floor = target.Z
	}
	// The heel comes up as the body passes over a foot and leaves it behind.
	bent := flex{push: geom.Smoothstep(heelFrom, heelFull, (hip.Y-target.Y)/l.reach)}
	if f.Swinging {
		bent.fold = swingFold.at(f.Swing)
		// The toes hang no lower than the foot is lifted, so they peel off the ground last.
		droop := bent.fold * geom.Lerp(walkDroop, runDroop, c.Gait.Run)
		droop = min(droop, toeRoom*f.Lift/c.at.Scale/max(l.Toe, 1e-6))
		foot = foot.Mul(angles{pitch: -droop}.quat())
		target.Z = c.withinReach(i, hip, target)
		bent.fold *= geom.Lerp(walkFold, runFold, c.Gait.Run)
	}
	if d := &s.dangles[i]; d.free > 0 {
		floor := target.Z
		target = d.hang(l, hip, target)
		foot = foot.Mul(angles{pitch: -min(d.free*d.toes, toeRoom*(target.Z-floor)/max(l.Toe, 1e-6)+c.Posture.Air)}.quat())
		bent.fold = max(bent.fold, d.free*geom.Smoothstep(1, tucked, hip.Dist(target)/l.reach))
	}
	if c.Yield.Walled && (f.Swinging || s.dangles[i].free > 0) {
		target = c.toModel(c.footClear(l, c.toWorld(hip), c.toWorld(target), f.Now.Heading))
	}
	if loose := geom.Smoothstep(slackFrom, slackFull, s.slack); loose > 0 {
		sprawl := geom.V3(0, sprawlAhead*hashNoise(uint64(c.id), uint64(4+i)), -sprawlOut).Scale(l.reach)
		rest := hip.Add(girdle.Rotate(sprawl))
		rest.Z = target.Z + restHeight*l.reach + upperLeg*max(0, rest.Z-target.Z)
		target, hinge = target.Lerp(rest, loose), hinge.Lerp(girdle.Rotate(right), loose).Normalize()
		foot = foot.Slerp(girdle.Mul(geom.AxisAngle(right, -limpToes)), loose)
	}
	k.poseLeg(l, target, hinge, foot, bent, floor)
}

// withinReach returns a height for a swinging foot at which its leg is neither too long nor too short.
// It is moved up and down rather than in and out, so that it is never pulled through the ground.
func (c *creature) withinReach(i int, hip, target geom.Vec3) float64 {
	const maxOut = 0.8    // leg reaches from under the hip that count
	const tightest = 0.45 // share of its reach that a leg tucks up to
	l := &c.body.legs[i]
	out := hip.XY().Dist(target.XY())
	below := func(span, out float64) float64 { return hip.Z - math.Sqrt(max(0, span*span-out*out)) }
	if hip.Dist(target) > l.reach {
		return max(target.Z, below(l.reach, min(out, maxOut*l.reach)))
	}
	f := &c.Gait.Feet[i]
	minZ := (f.Now.At.Z+f.Rise+c.defaultLift(i)*arc(f.Swing)/2-c.at.Position.Z)/c.at.Scale + l.instep
	return min(target.Z, max(minZ, below(tightest*l.reach, out)))
}

// restChain turns the neck and tail that physics collides towards two lines of the model's space.
func (c *creature) restChain(neck, tail geom.Vec3) {
	const (
		uprightNeck = 0.2 // share of its length added ahead, so that an upright neck has a heading
		bendRate    = 2   // radians a beat
	)
	var bends [asset.BodyPartCount]float64
	acting := c.activity.Action != ecs.NoAction && !c.activity.Action.Held()
	// Fidgeting would only make the trunk creep.
	if idle := c.Drive.Speed == 0 && c.Drive.Slip == 0 && c.Drive.Bearing == 0 && c.Act.Fall == 0 && !acting; !idle {
		bends[asset.Head] = math.Atan2(-neck.X, math.Abs(neck.Y)+uprightNeck*neck.Len()) - c.Posture.Pushed[front]
		bends[asset.Tail] = tail.XY().Scale(-1).Heading() - c.Posture.Pushed[rear]
	}
	for part, bend := range bends {
		segment := &c.walker.Segments[part]
		segment.Rest = steering.Towards(segment.Rest, steering.Limit(bend, segment.Swing), bendRate*dt/c.beat)
	}
}

// placeHitBoxes moves the hit boxes, and the heights of the chain that physics collides, to the pose.
func (c *creature) placeHitBoxes(k skeleton, s *shape, snout geom.Vec3) {
	var boxes [asset.BodyPartCount]ecs.HitBox
	tips := [...]struct{ bound, posed geom.Vec3 }{
		asset.Body: {k.bind(k.neck[0].joint), k.places[k.neck[0].joint]},
		asset.Head: {k.Snout, snout},
		asset.Tail: {k.TailTip, c.Posture.TailTip},
	}
	for part := range tips {
		tip, rigged := &tips[part], &k.Boxes[part]
		turn, line := k.turns[rigged.Joint], tip.posed.Sub(k.places[rigged.Joint])
		// This is [anatomy.PoseBox] with one normalising fewer, as it runs for every animal in every tick.
		from := turn.Rotate(tip.bound.Sub(k.bind(rigged.Joint)))
		axis := from.Cross(line)
		turn = geom.Quat{X: axis.X, Y: axis.Y, Z: axis.Z, W: math.Sqrt(from.Dot(from)*line.Dot(line)) + from.Dot(line)}.Mul(turn).Normalize()
		box := rigged.Box
		box.Centre, box.Rotation = tip.posed.Add(turn.Rotate(box.Centre.Sub(tip.bound))), turn.Mul(box.Rotation)
		boxes[part] = ecs.HitBox{Box: box.Transformed(c.at), Armed: s.armed[part]}

		segment, shown := &c.walker.Segments[part], &boxes[part].Box
		middle, half := shown.Centre.Z-c.walker.Feet, shown.Rotation.Inverse().Rotate(geom.Vec3{Z: 1}).Abs().Dot(shown.Half)
		segment.Bottom = max(middle-half, 0)
		segment.Top = max(middle+half, segment.Bottom+segment.Radius)
	}
	if shown := ecs.HitBoxes.Get(c.world, c.id); shown != nil {
		*shown = boxes
	}
	// The entity's own place sinks with a body that lies down.
	c.walker.Hip = c.at.Scale * geom.Lerp(k.HipHeight, k.girdles[0].lie, max(s.lie, c.Act.Fall))
}
