package viewer

import (
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// The gaits that only fliers and swimmers have.
var (
	flyingGaits   = []string{"fly", "glide", "bank", "take_off", "land"}
	swimmingGaits = []string{"swim", "dive"}
)

// poolDepth is the depth of the water that a swimmer is shown in, in paces.
const poolDepth = 6.0

func (s *Subject) moves() asset.Medium {
	if s.Animal == nil {
		return asset.Walks
	}
	return s.build().Moves
}

// Gaits returns those of the [Gaits] that the subject has. The first is its usual one.
func (s *Subject) Gaits() []string {
	switch s.moves() {
	case asset.Flies:
		return slices.Concat(flyingGaits, []string{"stand", "walk", "spin"})
	case asset.Swims:
		return slices.Concat(swimmingGaits, []string{"stand", "run", "turn", "spin"})
	case asset.Walks:
	}
	walking := Gaits[:len(Gaits)-len(flyingGaits)-len(swimmingGaits)]
	return slices.Concat(walking[1:], walking[:1])
}

// flood covers a stage with water, which is not drawn.
func flood(level *asset.Level, pace float64) {
	low, high := level.Terrain.Bounds.Min.XY(), level.Terrain.Bounds.Max.XY()
	level.Waters = []asset.Water{{
		Height: poolDepth * pace, Triangles: [][3]geom.Vec2{{low, geom.V2(high.X, low.Y), high}, {low, high, geom.V2(low.X, high.Y)}},
	}}
}

// steerAloft sets the intent for a gait of the air or the water, and for any gait of a swimmer.
func (w *walk) steerAloft(at geom.Transform, intent *ecs.Intent) {
	const low, high, cycleSeconds = 1.5, 5.0, 9 // sizes above the ground, and the time from one dive to the next
	s, world := w.subject, w.game.World
	size, journey := max(s.bounds.Size().X, s.bounds.Size().Y), ecs.Journeys.Get(world, walker)
	ahead := func(turn, far, height float64) ecs.OptionalPoint {
		return ecs.SomePoint(at.Position.XY().Add(geom.Facing(turn).Scale(far * size)).At(height))
	}
	along := math.Acos(w.direction)
	switch w.gait {
	case "fly":
		intent.Goal = ahead(along, 4, min(at.Position.Z+size/2, high*size))
	case "glide":
		// It climbs back whenever it has come down.
		w.climbing = at.Position.Z < low*size || w.climbing && at.Position.Z < high*size
		if intent.Goal = ahead(along, 4, at.Position.Z-size*0.6); w.climbing {
			intent.Goal.At.Z += 2 * size
		}
	case "bank":
		intent.Goal = ecs.SomePoint(geom.Vec3{Z: 2 * size})
	case "take_off", "land":
		// It hops from one end of the stage to the other, and rests at each.
		intent.Goal = ecs.SomePoint(geom.V3(0, w.direction*courseEnd*s.pace()/2, 0))
		intent.Goal.At.Z, _ = world.Level.Terrain.Height(intent.Goal.At.XY())
		if intent.Speed = s.build().FlySpeed; journey.Arrived(intent) && world.Tick()%warmUpTicks == 0 {
			w.direction = -w.direction
		}
	case "swim", "run", "turn", "walk":
		if s.moves() == asset.Swims {
			if !intent.Goal.Set {
				intent.Goal = ahead(along, 3, 0)
			}
			intent.Goal.At.Z = poolDepth * s.pace() / 3
		} else {
			intent.Goal = ahead(along, 0.9, 0) // any further, and it would fly
			intent.Goal.At.Z, _ = world.Level.Terrain.Height(intent.Goal.At.XY())
		}
	case "dive":
		intent.Goal = ahead(along, 3, s.pace()*poolDepth*(0.5+0.3*math.Copysign(1, math.Sin(2*math.Pi*world.Time()/cycleSeconds))))
	}
}

// warmUpAloft brings a flier or swimmer to where a strip of its gait starts, and returns the seconds that it should cover.
// It reports false for a gait on foot.
func (w *walk) warmUpAloft() (seconds float64, aloft bool) {
	const longest = 60 * ecs.TickRate
	s := w.subject
	if s.moves() != asset.Swims && !slices.Contains(flyingGaits, w.gait) {
		return 0, false
	}
	until := func(done func(*ecs.Journey) bool) {
		for tick := 0; tick < longest && !done(ecs.Journeys.Get(w.game.World, walker)); tick++ {
			w.step()
		}
	}
	beat := math.Sqrt(max(s.bounds.Size().X, s.bounds.Size().Y) / 4 / ecs.Gravity)
	switch w.gait {
	case "take_off":
		until(func(j *ecs.Journey) bool { return j.Reached })
		until(func(j *ecs.Journey) bool { return j.Stage == ecs.TakingOff })
		return 4 * beat, true
	case "land":
		until(func(j *ecs.Journey) bool { return j.Stage == ecs.Landing })
		return 9 * beat, true
	case "bank":
		until(func(j *ecs.Journey) bool { return j.Reached })
	case "glide":
		until(func(*ecs.Journey) bool { return w.climbing })
		until(func(*ecs.Journey) bool { return !w.climbing })
	}
	for range warmUpTicks {
		w.step()
	}
	if s.moves() == asset.Swims {
		return 6 * beat, true
	}
	return 2.2 * beat, true
}
