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
	// levelEnough is the least upward part of a box's normal for standing on it: 45 degrees.
	levelEnough = 0.7071
	// stepDown is the tallest drop, in metres, that a walker takes without leaving the ground, if its step allows.
	stepDown = 0.3
	// A walker falling faster than scrambleSpeed, in metres a second, gets on to no ledge taller than
	// fallingStep, in metres. So it can mount one at the top of a jump, but not stretch a leap by it.
	scrambleSpeed = 2.0
	fallingStep   = 0.05
	// slopeSpan is the distance each way, in metres, over which ground must be steep to count as such.
	slopeSpan = 0.4
	// slideDrag is the rate, per second, at which sliding slows.
	slideDrag = 1.5
	// A walker that slides down slower than wedgeSpeed, in metres a second, for wedgeTime, in
	// seconds, is in a gully. It finds its feet, or it could never get out.
	wedgeSpeed = 0.15
	wedgeTime  = 0.4
	// jolt is the least change in a floor's upward speed, in metres a second, that counts as a landing.
	jolt = 2.0
	// hair is a height, in metres, too small to matter.
	hair = 1e-4
)

// floor is a surface under a walker.
type floor struct {
	point, normal geom.Vec3
	box           *solid // nil for terrain
	steep         bool
}

func (f *floor) height() float64 { return f.point.Z }

// floorAt returns the highest surface at a place that a walker can get on to.
// Terrain always counts, however high, so that nothing stays under it.
func (p *World) floorAt(w *walker, at geom.Vec2) floor {
	best := floor{point: at.At(math.Inf(-1))}
	if triangle, height, ok := p.surface.terrain.Locate(at); ok {
		best = floor{point: at.At(height), normal: collide.UpNormal(p.surface.terrain.Corners(triangle))}
		best.steep = p.tooSteep(best, w.MaxSlope)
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
			offer(floor{top.Point, top.Normal, s, top.Normal.Z < levelEnough})
		}
		if point, normal := s.box.Rim(at); (!over || top.Normal.Z < levelEnough) && normal.Z >= levelEnough && point.XY().Dist(at) <= foot {
			offer(floor{point, normal, s, false})
		}
	}
	return best
}

// tooSteep reports whether terrain is beyond a slope, and for long enough that it cannot be stepped over.
func (p *World) tooSteep(f floor, slope float64) bool {
	if f.normal.Z >= math.Cos(slope) {
		return false
	}
	downhill := f.normal.XY().Normalize().Scale(slopeSpan)
	above, _ := p.surface.terrain.Height(f.point.XY().Sub(downhill))
	below, _ := p.surface.terrain.Height(f.point.XY().Add(downhill))
	return above-below > 2*slopeSpan*math.Tan(slope)
}

// tread moves a walker sideways as far as the ground lets it, then up or down.
func (p *World) tread(w *walker, move geom.Vec2) {
	from, feet := w.place(), w.Feet
	if !w.Grounded {
		feet += (w.Velocity.Z - ecs.Gravity*dt/2) * dt
	}
	to := p.fence(w, from, from.Add(move))
	f := p.floorAt(w, to)
	if downhill := f.normal.XY().Normalize(); f.steep && f.height() > feet+hair && to.Sub(from).Dot(downhill) < 0 {
		w.halt(downhill)
		to = p.fence(w, from, to.Sub(downhill.Scale(to.Sub(from).Dot(downhill))))
		f = p.floorAt(w, to)
	}
	if f.height() > max(feet, w.Feet)+hair && (f.steep || p.roofed(w, to, f.height())) {
		w.halt(from.Sub(to).Normalize())
		to, f = from, p.floorAt(w, from)
	}
	if feet > w.Feet && p.roofed(w, to, feet) {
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
	if p.jams(w, to, rest) {
		return
	}
	if w.moveTo(to); lands {
		p.settle(w, &f, feet)
	} else {
		w.fall(feet)
	}
}

func (w *walker) moveTo(place geom.Vec2) { w.thing.at.Position = place.At(w.thing.at.Position.Z) }

// fall leaves a walker in the air, with its feet at a height.
func (w *walker) fall(feet float64) {
	if !w.Grounded {
		w.Velocity.Z -= ecs.Gravity * dt
	}
	if feet < abyss {
		feet, w.Velocity = w.Feet, geom.Vec3{}
	}
	w.Feet, w.Grounded, w.Sliding, w.Carried, w.Wedged = feet, false, false, geom.Vec3{}, 0
}

// halt takes from a walker's velocity whatever goes against a normal.
func (w *walker) halt(normal geom.Vec2) {
	w.Velocity = w.Velocity.AddScaled(normal.At(0), max(0, -w.Velocity.XY().Dot(normal)))
	w.Blocked = w.Blocked || w.Wish.Normalize().Dot(normal) < hindrance
}

// fence keeps a move from leaving the terrain.
func (p *World) fence(w *walker, from, to geom.Vec2) geom.Vec2 {
	if p.surface.terrain == nil {
		return to
	}
	inner := p.surface.terrain.Bounds.Grow(-w.Segments[0].Radius)
	kept := geom.V2(
		geom.Clamp(to.X, min(inner.Min.X, from.X), max(inner.Max.X, from.X)),
		geom.Clamp(to.Y, min(inner.Min.Y, from.Y), max(inner.Max.Y, from.Y)))
	if !p.surface.holds(kept) {
		kept = from
	}
	if kept == to || !p.surface.holds(from) {
		return to
	}
	w.halt(kept.Sub(to).Normalize())
	return kept
}

// roofed reports whether raising a walker's feet to a height, at a place, would put its top into something.
func (p *World) roofed(w *walker, at geom.Vec2, feet float64) bool {
	trunk := &w.Segments[0]
	head := geom.Bounds{Min: at.At(w.Feet + trunk.Top), Max: at.At(feet + trunk.Top)}
	for i := range w.near {
		if box := &w.near[i].box; box.Bounds().Grow(trunk.Radius).Overlaps(head) {
			if p.outline.SliceBox(box, head.Min.Z, head.Max.Z); !p.outline.Empty() && p.outline.Disc(at, trunk.Radius*footShare).Gap < 0 {
				return true
			}
		}
	}
	return false
}

// settle puts a walker on a floor that it has reached. Feet is where they would have been without it.
func (p *World) settle(w *walker, f *floor, feet float64) {
	var carried geom.Vec3
	hit := ecs.Hit{}
	if f.box == nil {
		hit = p.terrainHit(f.point, f.normal, 0)
	} else {
		hit, carried = p.hit(f.box, f.point, f.normal, 0), f.box.thing.velocityAt(f.point)
	}
	if carried.Len() < stillSpeed {
		carried = geom.Vec3{} // a floor that only trembles carries nobody away
	}
	arrived := !w.Grounded && !w.Sliding || hit.ID != w.Floor.ID
	fall, dropped := w.Velocity.Z, w.Feet-f.height()
	if f.steep && !w.Grounded && feet <= w.Feet {
		fall -= ecs.Gravity * dt
	} else if !w.Grounded {
		// The speed at the floor follows from energy, so a landing does not depend on where in a tick it falls.
		squared := fall*fall + 2*ecs.Gravity*dropped
		if fall = math.Sqrt(max(0, squared)); feet <= w.Feet {
			fall = -min(fall, math.Abs(w.Velocity.Z)+ecs.Gravity*dt)
		} else if fall > carried.Z+liftOff {
			w.Feet, w.Velocity.Z = f.height(), fall // it brushes the floor on its way up
			return
		}
	}
	if w.Wedged += dt; !f.steep || dropped > wedgeSpeed*dt {
		w.Wedged = 0
	}
	wasGrounded := w.Grounded
	w.Feet, w.Floor, w.Carried = f.height(), hit, carried
	w.Sliding = f.steep && w.Wedged < wedgeTime
	w.Grounded, w.Velocity.Z = !w.Sliding, carried.Z
	if w.Sliding {
		w.slide(fall)
	}
	if lost := w.Velocity.Z - fall; lost > jolt || arrived && !wasGrounded && lost > 0 {
		w.Landing = lost
	}
	if arrived || w.Landing > 0 {
		ecs.Contacts.Send(p.world, ecs.Contact{
			A: w.thing.id, B: hit.ID, PartB: hit.Part, MaterialA: w.Material, MaterialB: hit.Material,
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

// wade notes how deep a walker is in water, and reports its going in.
func (p *World) wade(w *walker) {
	level, wet := p.surface.waterAbove(w.place(), w.Feet)
	if wet && w.Wading == 0 {
		ecs.Splashes.Send(p.world, ecs.Splash{
			ID: w.thing.id, Point: w.place().At(level), Speed: w.Velocity.Len(), Mass: w.Mass, Size: 2 * w.Segments[0].Radius,
		})
	}
	w.Wading = level - w.Feet
}
