package physics

import (
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/physics/internal/collide"
)

const (
	// footShare is the radius within which a walker finds a floor, as a share of its trunk's.
	footShare = 2.0 / 3
	// stepDown is the tallest drop, in metres, that a walker takes without leaving the ground, if its step allows.
	stepDown = 0.3
	// A walker falling faster than scrambleSpeed, in metres a second, gets on to no ledge taller than
	// fallingStep, in metres. So it can mount one at the top of a jump, but not stretch a leap by it.
	scrambleSpeed = 2.0
	fallingStep   = 0.05
	// slideDrag is the rate, per second, at which sliding slows.
	slideDrag = 1.5
	// A walker that slides down slower than wedgeSpeed, in metres a second, for wedgeTime, in
	// seconds, is in a gully. It finds its feet, or it could never get out.
	wedgeSpeed = 0.15
	wedgeTime  = 0.4
	// minLandingSpeed is the least change in a floor's upward speed, in metres a second, that counts as a landing.
	minLandingSpeed = 2.0
	// minLedge is how far, in metres, the edge of a triangle must stand above the floor to be a step. Any lower is more of the same floor.
	minLedge = 0.05
	// heightEpsilon is a height, in metres, too small to matter.
	heightEpsilon = 1e-4
)

// footing is the vertical half of the character controller: floors, steps, slopes, ceilings and falls.
type footing struct {
	world   *ecs.World
	surface *surface
	slicer  slicer
	rims    []*shape // scratch
}

// floor is a surface under a walker.
type floor struct {
	point, normal geom.Vec3
	box           *shape // nil for terrain
	steep         bool
}

func (f *floor) height() float64 { return f.point.Z }

// floorAt returns the highest surface at a place that a walker can get on to.
// Terrain counts however high it is, unless it is a crust.
func (ft *footing) floorAt(w *walker, at geom.Vec2) floor {
	best := floor{point: at.At(math.Inf(-1))}
	if w.onCrust {
		best = floor{point: at.At(ft.surface.abyss()), normal: geom.Vec3{Z: 1}}
	} else if triangle, height, ok := ft.surface.terrain.Locate(at); ok {
		best = floor{point: at.At(height), normal: collide.UpNormal(ft.surface.terrain.Corners(triangle))}
		best.steep = ft.tooSteep(best, w.MaxSlope)
	}
	reach, foot := w.Feet+w.step+max(0, w.Velocity.Z*dt), w.Segments[0].Radius*footShare
	offer := func(f floor) {
		if f.height() <= reach && f.height() > best.height() {
			best = f
		}
	}
	for i := range w.near {
		s := &w.near[i]
		if bounds := s.box.Bounds(); !bounds.Grow(foot).Overlaps(geom.Bounds{Min: at.At(best.height()), Max: at.At(reach)}) {
			continue
		}
		top, over := s.box.Top(at)
		if over {
			offer(floor{top.Point, top.Normal, s, top.Normal.Z < ecs.MinFloorNormalZ})
		}
		if s.box.IsTriangle() {
			ft.rims = append(ft.rims, s)
			continue
		}
		if point, normal := s.box.Rim(at); (!over || top.Normal.Z < ecs.MinFloorNormalZ) && normal.Z >= ecs.MinFloorNormalZ && point.XY().Dist(at) <= foot {
			offer(floor{point, normal, s, false})
		}
	}
	under := best
	for _, s := range ft.rims {
		point, normal := s.box.Rim(at)
		ledge := under.steep || math.IsInf(under.height(), -1) || point.Sub(under.point).Dot(under.normal) > minLedge
		if ledge && normal.Z >= ecs.MinFloorNormalZ && point.XY().Dist(at) <= foot {
			offer(floor{point, normal, s, false})
		}
	}
	ft.rims = ft.rims[:0]
	return best
}

// tooSteep reports whether terrain is beyond a slope, and for long enough that it cannot be stepped over.
func (ft *footing) tooSteep(f floor, slope float64) bool {
	if f.normal.Z >= math.Cos(slope) {
		return false
	}
	downhill := f.normal.XY().Normalize().Scale(ecs.SlopeSpan)
	above, _ := ft.surface.terrain.Height(f.point.XY().Sub(downhill))
	below, _ := ft.surface.terrain.Height(f.point.XY().Add(downhill))
	return above-below > 2*ecs.SlopeSpan*math.Tan(slope)
}

// move moves a walker sideways as far as the ground lets it, then up or down.
func (ft *footing) move(w *walker, move geom.Vec2) {
	from, feet := w.position(), w.Feet
	if !w.Grounded {
		feet += (w.Velocity.Z - w.gravity()*dt/2) * dt
	}
	to := ft.clampToTerrain(w, from, from.Add(move))
	f := ft.floorAt(w, to)
	if downhill := f.normal.XY().Normalize(); f.steep && f.height() > feet+heightEpsilon && to.Sub(from).Dot(downhill) < 0 {
		w.clipVelocity(downhill)
		to = ft.clampToTerrain(w, from, to.Sub(downhill.Scale(to.Sub(from).Dot(downhill))))
		f = ft.floorAt(w, to)
	}
	if f.height() > max(feet, w.Feet)+heightEpsilon && (f.steep || ft.hitsCeiling(w, to, f.height())) {
		w.clipVelocity(from.Sub(to).Normalize())
		to, f = from, ft.floorAt(w, from)
	}
	if feet > w.Feet && ft.hitsCeiling(w, to, feet) {
		feet, w.Velocity.Z = w.Feet, 0
	}
	cling := 0.0
	if w.Grounded {
		cling = min(w.Step, stepDown) + to.Dist(from) + max(0, -w.Carried.Z*dt)
	}
	lands, rest := f.height() >= feet-cling, feet
	if lands {
		rest = f.height()
	} else if w.Grounded && w.Wedged >= wedgeTime {
		rest -= fallingStep // to learn whether it is still held up
	}
	jammed := ft.resolveJam(w, to, rest)
	if jammed {
		return
	}
	w.moveTo(to)
	if lands {
		ft.land(w, &f, feet)
	} else {
		w.fall(feet)
	}
}

func (w *walker) moveTo(place geom.Vec2) { w.collider.at.Position = place.At(w.collider.at.Position.Z) }

// fall leaves a walker in the air, with its feet at a height.
func (w *walker) fall(feet float64) {
	if !w.Grounded {
		w.Velocity.Z -= w.gravity() * dt
	}
	if feet < killDepth {
		feet, w.Velocity = w.Feet, geom.Vec3{}
	}
	w.Feet, w.Grounded, w.Sliding, w.Carried, w.Wedged = feet, false, false, geom.Vec3{}, 0
}

// clipVelocity takes from a walker's velocity whatever goes against a normal.
func (w *walker) clipVelocity(normal geom.Vec2) {
	w.Velocity = w.Velocity.AddScaled(normal.At(0), max(0, -w.Velocity.XY().Dot(normal)))
	w.Blocked = w.Blocked || w.Wish.Normalize().Dot(normal) < blockedCosine
}

// clampToTerrain keeps a move from leaving the terrain.
func (ft *footing) clampToTerrain(w *walker, from, to geom.Vec2) geom.Vec2 {
	if ft.surface.terrain == nil {
		return to
	}
	inner := ft.surface.terrain.Bounds.Grow(-w.Segments[0].Radius)
	kept := geom.V2(
		geom.Clamp(to.X, min(inner.Min.X, from.X), max(inner.Max.X, from.X)),
		geom.Clamp(to.Y, min(inner.Min.Y, from.Y), max(inner.Max.Y, from.Y)))
	if !ft.surface.covers(kept) {
		kept = from
	}
	if kept == to || !ft.surface.covers(from) {
		return to
	}
	w.clipVelocity(kept.Sub(to).Normalize())
	return kept
}

// hitsCeiling reports whether raising a walker's feet to a height, at a place, would put its top into something.
func (ft *footing) hitsCeiling(w *walker, at geom.Vec2, feet float64) bool {
	trunk := &w.Segments[0]
	head := geom.Bounds{Min: at.At(w.Feet + trunk.Top), Max: at.At(feet + trunk.Top)}
	for i := range w.near {
		if box := &w.near[i].box; box.Bounds().Grow(trunk.Radius).Overlaps(head) {
			ft.slicer.section.SliceBox(box, head.Min.Z, head.Max.Z)
			if !ft.slicer.section.Empty() && ft.slicer.section.Circle(at, trunk.Radius*footShare).Gap < 0 {
				return true
			}
		}
	}
	return false
}

// land puts a walker on a floor that it has reached. Feet is the height that it would have fallen to.
func (ft *footing) land(w *walker, f *floor, feet float64) {
	var carried geom.Vec3
	hit := ecs.Hit{}
	if f.box == nil {
		hit = ft.surface.hit(f.point, f.normal, 0)
	} else {
		hit, carried = f.box.hit(ft.world, f.point, f.normal, 0), f.box.collider.velocityAt(f.point)
	}
	if f.box != nil && f.box.collider.isKinematic() {
		if w.Grounded && hit.ID == w.Floor.ID {
			carried = w.Carried // it stays the share of the walker's velocity that riding gave
		}
	} else if carried.Len() < sleepSpeed {
		carried = geom.Vec3{} // a floor that only trembles carries nobody away
	}
	arrived := !w.Grounded && !w.Sliding || hit.ID != w.Floor.ID
	fall, dropped := w.Velocity.Z, w.Feet-f.height()
	if f.steep && !w.Grounded && feet <= w.Feet {
		fall -= w.gravity() * dt
	} else if !w.Grounded {
		// The speed at the floor follows from energy, so a landing does not depend on where in a tick it falls.
		squared := fall*fall + 2*w.gravity()*dropped
		fall = math.Sqrt(max(0, squared))
		if feet <= w.Feet {
			fall = -min(fall, math.Abs(w.Velocity.Z)+ecs.Gravity*dt)
		} else if fall > carried.Z+liftOff {
			w.Feet, w.Velocity.Z = f.height(), fall // it brushes the floor on its way up
			return
		}
	}
	w.Wedged += dt
	if !f.steep || dropped > wedgeSpeed*dt {
		w.Wedged = 0
	}
	wasGrounded := w.Grounded
	w.Feet, w.Floor, w.Carried = f.height(), hit, carried
	w.Sliding = f.steep && w.Wedged < wedgeTime
	w.Grounded, w.Velocity.Z = !w.Sliding, carried.Z
	if w.Sliding {
		w.slide(fall)
	}
	if lost := w.Velocity.Z - fall; lost > minLandingSpeed || arrived && !wasGrounded && lost > 0 {
		w.Landing = lost
	}
	if arrived || w.Landing > 0 {
		ecs.Contacts.Send(ft.world, ecs.Contact{
			A: w.collider.id, B: hit.ID, PartB: hit.Part, MaterialA: w.Material, MaterialB: hit.Material,
			Point: hit.Point, Normal: hit.Normal, Began: true, Closing: w.Landing,
			Impulse: w.Mass * (w.Landing + ecs.Gravity*dt), Energy: w.Mass * w.Landing * w.Landing / 2,
		})
	}
}

// slide turns a walker's velocity along its floor.
func (w *walker) slide(fall float64) {
	velocity := w.Velocity.XY().At(fall).Sub(w.Carried)
	velocity = velocity.AddScaled(w.Floor.Normal, -velocity.Dot(w.Floor.Normal))
	w.Velocity = w.Carried.AddScaled(velocity, 1/(1+slideDrag*dt))
}

// updateWading notes how deep a walker is in water, and reports its going in.
func (ft *footing) updateWading(w *walker) {
	level, wet := ft.surface.waterAbove(w.position(), w.Feet)
	if wet && w.Wading == 0 {
		ecs.Splashes.Send(ft.world, ecs.Splash{
			ID: w.collider.id, Point: w.position().At(level), Speed: w.Velocity.Len(), Mass: w.Mass, Size: 2 * w.Segments[0].Radius,
		})
	}
	w.Wading = level - w.Feet
}
