// Package venom carries out the action "spit": it flies gobs of venom, and blinds whoever they hit.
package venom

import (
	"cmp"
	"image/color"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// radius is that of a gob, in metres.
	radius = 0.1
	// maxGobs is the most that fly at once, and maxSplats the most that show. The oldest go first.
	maxGobs, maxSplats = 256, 32
	// flightTicks is the longest that a gob flies, and splatTicks how long its splat shows.
	flightTicks, splatTicks = 20 * ecs.TickRate, 8 * ecs.TickRate
	// splashRange is how far from the eyes a hit still blinds, in metres.
	splashRange = 1.0
	// rinsing is how many times faster venom clears for someone who stands in rinseDepth metres of water.
	rinsing, rinseDepth = 5, 0.3
)

// BySpit is the cause of the harm that venom does.
const BySpit ecs.Cause = "spit"

// Physics finds what a gob meets.
type Physics interface {
	SweepSphere(from, to geom.Vec3, radius float64, filter ecs.Filter) (ecs.Hit, bool)
	Water(at geom.Vec2) (height float64, ok bool)
}

// gob is venom in flight or, once it has landed, its splat.
type gob struct {
	From     ecs.ID      `cbor:"From"`
	At       geom.Vec3   `cbor:"At"`
	Velocity geom.Vec3   `cbor:"Velocity"`
	Damage   float64     `cbor:"Damage"`
	Blinds   float64     `cbor:"Blinds"`
	Colour   color.NRGBA `cbor:"Colour"`
	// Tick is when it left, or when it landed.
	Tick int64 `cbor:"Tick"`
	// Normal is that of what it hit, and Stains is set if that stays where it is.
	Normal geom.Vec3 `cbor:"Normal"`
	Stains bool      `cbor:"Stains"`
}

type state struct {
	Gobs   []gob `cbor:"Gobs"`
	Splats []gob `cbor:"Splats"`
}

// Venom is the venom of one world.
type Venom struct {
	world   *ecs.World
	physics Physics
	state   state
}

// New binds the action "spit".
func New(w *ecs.World, physics Physics) *Venom {
	v := &Venom{world: w, physics: physics}
	ecs.Register(w, "venom", &v.state)
	ecs.BindAction(w, v.spit)
	return v
}

// System returns the part of the tick that flies gobs. It belongs before combat, which does their harm.
func (v *Venom) System() ecs.System { return ecs.System{Name: "venom", Step: v.step} }

// face returns where a thing's mouth and eyes are, and the way that they point.
func (v *Venom) face(id ecs.ID) (at, ahead geom.Vec3) {
	if view := ecs.Views.Get(v.world, id); view != nil {
		return view.Eye, view.Rotation().Forward()
	}
	if activity := ecs.Activities.Get(v.world, id); activity != nil {
		return activity.Snout, activity.Gaze
	}
	place := ecs.Transforms.Get(v.world, id)
	return place.Position, place.Rotation.Forward()
}

func (v *Venom) spit(call *ecs.ActionCall, a asset.Spit) error {
	const belowEyes = 0.15 // metres
	w, speed := v.world, cmp.Or(a.Speed, asset.DefaultSpit.Speed)
	for _, id := range call.Things(a.From) {
		if !ecs.Alive(w, id) {
			continue
		}
		from, ahead := v.face(id)
		velocity := ahead.Scale(speed)
		if target := call.Thing(a.Target); target != ecs.None {
			eyes, _ := v.face(target)
			velocity = throw(eyes.Sub(from).Sub(geom.Vec3{Z: belowEyes}), speed)
		} else if a.Position != nil {
			velocity = throw(w.Level.Terrain.Resolve(*a.Position).Sub(from), speed)
		}
		v.state.Gobs = newest(v.state.Gobs, maxGobs, gob{
			From: id, At: from, Velocity: velocity, Damage: a.Damage, Blinds: a.Blinds, Colour: cmp.Or(a.Colour, asset.DefaultSpit.Colour), Tick: w.Tick(),
		})
		if ecs.Creatures.Has(w, id) {
			ecs.Calls.Send(w, ecs.Call{Creature: id, Kind: "spit", Position: from})
		}
	}
	return nil
}

// newest adds a gob to a list, and drops the oldest beyond so many.
func newest(gobs []gob, most int, g gob) []gob {
	return append(slices.Delete(gobs, 0, max(0, len(gobs)+1-most)), g)
}

// throw returns the velocity of the flatter arc that passes through an offset. For one out of range it is that which carries furthest.
func throw(offset geom.Vec3, speed float64) geom.Vec3 {
	far, squared := offset.XY().Len(), speed*speed
	if far == 0 {
		return geom.Vec3{Z: math.Copysign(speed, offset.Z)}
	}
	room := squared*squared - ecs.Gravity*(ecs.Gravity*far*far+2*offset.Z*squared)
	slope := (squared - math.Sqrt(max(room, 0))) / (ecs.Gravity * far)
	if room < 0 {
		slope = math.Tan(math.Pi/4 + math.Atan2(offset.Z, far)/2)
	}
	return offset.XY().Normalize().At(slope).Normalize().Scale(speed)
}

func (v *Venom) step() {
	w, s := v.world, &v.state
	for id, blindness := range ecs.Blindnesses.All(w) {
		blindness.Seconds -= ecs.TickSeconds
		if walker := ecs.Walkers.Get(w, id); walker != nil && walker.Wading > rinseDepth {
			blindness.Seconds -= (rinsing - 1) * ecs.TickSeconds
		}
		if !(blindness.Seconds > 0) {
			ecs.Blindnesses.Remove(w, id)
		}
	}
	s.Splats = slices.DeleteFunc(s.Splats, func(g gob) bool { return w.Tick()-g.Tick > splatTicks })
	flying := s.Gobs[:0]
	for _, g := range s.Gobs {
		if v.fly(&g) && w.Tick()-g.Tick < flightTicks {
			flying = append(flying, g)
		}
	}
	s.Gobs = flying
}

// fly moves a gob on by a tick, and reports whether it is still in the air.
func (v *Venom) fly(g *gob) bool {
	const dt = ecs.TickSeconds
	to := g.At.AddScaled(g.Velocity, dt).Sub(geom.Vec3{Z: ecs.Gravity * dt * dt / 2})
	hit, met := v.physics.SweepSphere(g.At, to, radius, ecs.Filter{Ignore: [3]ecs.ID{g.From}, Through: asset.PassesBullets})
	if level, wet := v.physics.Water(to.XY()); !met && wet && to.Z < level {
		hit, met = ecs.Hit{Point: to.XY().At(level), Normal: geom.Vec3{Z: 1}, Layer: ecs.TerrainLayer}, true
	}
	if !met {
		g.At, g.Velocity.Z = to, g.Velocity.Z-ecs.Gravity*dt
		return true
	}
	v.land(*g, hit)
	return false
}

func (v *Venom) land(g gob, hit ecs.Hit) {
	const loudness = -9 // decibels
	w := v.world
	g.At, g.Normal, g.Tick, g.Stains = hit.Point, hit.Normal, w.Tick(), hit.Layer&(ecs.TerrainLayer|ecs.FixedLayer) != 0
	v.state.Splats = newest(v.state.Splats, maxSplats, g)
	ecs.Cues.Send(w, ecs.Cue{Name: "base:splash", At: ecs.SomePoint(hit.Point), Gain: loudness})
	if !ecs.Healths.Has(w, hit.ID) || ecs.Kin(w, g.From, hit.ID) {
		return
	}
	if g.Damage > 0 {
		ecs.Harms.Send(w, ecs.Harm{Victim: hit.ID, Attacker: g.From, Cause: BySpit, Points: g.Damage, Point: hit.Point, Direction: g.Velocity.Normalize()})
	}
	eyes, _ := v.face(hit.ID)
	was, _ := ecs.Blindnesses.Read(w, hit.ID)
	if hit.Layer == ecs.WalkerLayer && g.Blinds > was.Seconds && eyes.Dist(hit.Point) <= splashRange {
		ecs.Blindnesses.Set(w, hit.ID, ecs.Blindness{Seconds: g.Blinds, Colour: g.Colour, Since: w.Tick()})
	}
}
