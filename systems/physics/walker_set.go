package physics

import (
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/physics/internal/collide"
	"github.com/cycad-engine/cycad/systems/physics/internal/rigid"
	"github.com/cycad-engine/cycad/systems/physics/internal/solver2d"
)

// walkerSet prepares the walkers for each tick, and places their colliders.
type walkerSet struct {
	world   *ecs.World
	surface *surface
	broad   *broadPhase
	rays    *raycaster
	// all lists every walker, and moving those that are simulated in this tick, in id order.
	all, moving []*walker
}

// prepare turns a walker's wishes into a velocity and finds what is near it. It reports whether it is simulated in this tick.
func (ws *walkerSet) prepare(w *walker) (moves bool) {
	c := w.collider
	w.heading = c.at.Rotation.Heading()
	w.sanitize()
	w.Feet, w.step = c.at.Position.Z-w.placed.Hip, w.Step
	w.landed, w.Landing, w.Jumped, w.Blocked, w.pushed = geom.ClampFinite(w.Landing, 0, rigid.MaxSpeed), 0, false, false, geom.Vec2{}
	w.touched, w.Touching = append(w.touched[:0], w.Touching...), w.Touching[:0]
	if !c.inBroadPhase || w.Parked || ws.world.Exists(w.Carrier) || !inRange(c.at.Position) || c.id != ecs.PlayerID && !ws.surface.covers(w.position()) {
		w.Velocity, w.Jump = geom.Vec3{}, 0
		ws.place(w)
		return false
	}
	ws.moving = append(ws.moving, w)
	ws.ride(w)
	w.steer()
	solver2d.PlaceSegments(w.Segments, w.position(), w.heading)
	c.swept = w.sweptBounds()
	ws.broad.walkers.Move(c.leaf, c.swept)
	w.near = ws.broad.overlapping(w.near[:0], c.swept, ecs.Filter{Skip: ecs.WalkerLayer})
	w.near = slices.DeleteFunc(w.near, func(s shape) bool { return ws.isHeldBy(w, s.collider) || s.collider.follows(c.id) })
	ws.findCrust(w)
	return true
}

// ride gives a walker the motion of a kinematic floor, and takes that back when the floor stops. Its feet do not slip.
func (ws *walkerSet) ride(w *walker) {
	floor := ws.broad.colliders[w.Floor.ID]
	if !w.Grounded || floor == nil || floor.layer != ecs.FixedLayer && floor.motion == nil {
		return
	}
	carried := floor.velocityAt(w.position().At(w.Feet))
	w.Velocity, w.Carried = w.Velocity.Add(carried.Sub(w.Carried)), carried
	if floor.motion == nil {
		return
	}
	turn := floor.motion.spin.Z * dt
	w.heading, w.WishHeading = w.heading+turn, w.WishHeading+turn
	if view := ecs.Views.Get(ws.world, w.collider.id); view != nil {
		view.Heading = geom.WrapAngle(view.Heading + turn)
	}
}

// isHeldBy reports whether a walker holds a collider, which may be nil.
func (ws *walkerSet) isHeldBy(w *walker, c *collider) bool {
	if c == nil || c.body == nil || len(c.links) > 0 && c.links[0].anchored() {
		return false // holding a door by its handle is no way through it
	}
	drive := ecs.Drives.Get(ws.world, c.id)
	return drive != nil && drive.Holder == w.collider.id
}

// place puts a walker's pelvis over its feet and its boxes round its segments.
func (ws *walkerSet) place(w *walker) {
	c, f := w.collider, w.placed
	if !inRange(w.position().At(w.Feet)) {
		return
	}
	c.at.Position.Z, f.Hip = w.Feet+w.Hip, w.Hip
	solver2d.PlaceSegments(w.Segments, w.position(), w.heading)
	f.Boxes = f.Boxes[:0]
	for i := range w.Segments {
		s := &w.Segments[i]
		ahead, bottom := s.End.Sub(s.Start).Normalize(), min(s.Bottom, s.Top)
		if ahead == (geom.Vec2{}) {
			ahead = geom.Facing(w.heading)
		}
		f.Boxes = append(f.Boxes, collide.Box{
			Centre: s.Start.Lerp(s.End, 0.5).At(w.Feet + (bottom+s.Top)/2),
			Axes:   [3]geom.Vec3{{X: ahead.Y, Y: -ahead.X}, ahead.At(0), {Z: 1}},
			Half:   [3]float64{s.Radius, math.Abs(s.To-s.From)/2 + s.Radius, (s.Top - bottom) / 2},
		})
	}
	c.boxes, c.seenAt = f.Boxes, *c.at
	c.updateBounds()
	if c.inBroadPhase {
		ws.broad.walkers.Move(c.leaf, c.bounds)
	}
}

func (ws *walkerSet) teleport(id ecs.ID, component *ecs.Walker, at *geom.Transform) {
	heading := at.Rotation.Heading()
	at.Rotation, component.WishHeading = geom.Yaw(heading), heading
	component.Footing = ecs.Footing{Feet: at.Position.Z - component.Hip}
	for i := range component.Segments {
		component.Segments[i].Bend, component.Segments[i].Spin = 0, 0
	}
	if view := ecs.Views.Get(ws.world, id); view != nil {
		view.Heading = heading
	}
	if c := ws.broad.colliders[id]; c != nil && c.walker != nil && len(component.Segments) > 0 {
		w := c.walker
		w.Walker, w.heading = component, heading
		w.sanitize()
		ws.place(w)
	}
}

// moved follows a write to a walker's transform. It keeps its velocity, and faces the way that it has been turned.
func (ws *walkerSet) moved(w *walker) {
	c := w.collider
	heading, turned := c.at.Rotation.Heading(), c.at.Rotation != c.seenAt.Rotation
	c.seenAt = *c.at
	component := ecs.Walkers.Get(ws.world, c.id)
	if !walks(component) {
		return
	}
	if turned {
		component.WishHeading = heading
		if view := ecs.Views.Get(ws.world, c.id); view != nil {
			view.Heading = heading
		}
	}
	w.Walker, w.heading = component, heading
	w.sanitize()
	w.Feet = c.at.Position.Z - w.placed.Hip
	ws.place(w)
}

func walks(component *ecs.Walker) bool { return component != nil && len(component.Segments) > 0 }
