package viewer

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems"
	"github.com/cycad-engine/cycad/systems/render"
)

// Gaits are the ways in which the game can be asked to move an animal.
var Gaits = slices.Concat([]string{"stand", "walk", "run", "turn", "spin", "limp", "back", "sidestep"}, flyingGaits, swimmingGaits)

// Actions are what it can be asked to do meanwhile.
var Actions = append([]string{"bite", "tail_swipe", "roar", "eat", "drink", "lie_down", "flinch", "die"}, stunts...)

// motion moves the subject about a level.
type motion interface {
	step()
	// thing returns the subject part of the way from the tick before the last to the last.
	thing(blend float64) render.Thing
	// root returns the point of the ground that the subject is over, and its heading.
	root(thing render.Thing) (geom.Vec3, float64)
	fmt.Stringer
}

// playback shows the model as it was read: at rest, or looping one of its clips.
type playback struct {
	subject *Subject
	clip    int // from 1; 0 is the bind pose
	ticks   int
}

func (p *playback) step() { p.ticks++ }

func (p *playback) duration() float64 {
	if p.clip == 0 {
		return 0
	}
	return p.subject.model.Clips[p.clip-1].Duration
}

func (p *playback) thing(blend float64) render.Thing {
	m := p.subject.model
	thing := render.Thing{Key: uint64(ecs.ObjectID(0)), Model: m, Transform: p.subject.place}
	if p.clip > 0 {
		time := math.Mod(max(float64(p.ticks)+blend-1, 0)*ecs.TickSeconds, max(p.duration(), ecs.TickSeconds))
		thing.Pose = m.Clips[p.clip-1].Pose(m.Joints, time)
	}
	return thing
}

func (p *playback) root(render.Thing) (geom.Vec3, float64) { return geom.Vec3{}, 0 }

func (p *playback) String() string {
	if p.clip == 0 {
		return "bind pose"
	}
	return fmt.Sprintf("clip %d of %d: %s", p.clip, len(p.subject.model.Clips), p.subject.Clips()[p.clip-1])
}

// walk has the game move the subject, by intents alone.
type walk struct {
	subject   *Subject
	game      *systems.Game
	watcher   *render.Watcher
	gait      string
	stunt     stunt
	direction float64 // 1 towards +Y or -1 back
	climbing  bool    // on the way up to another glide
}

var walker = ecs.ObjectID(0)

func newWalk(s *Subject, stage *asset.Level, gait string) (*walk, error) {
	level, start := *stage, geom.V2(0, -courseEnd*s.pace())
	if gait != "run" {
		start.Y /= 2
	}
	ground, _ := level.Terrain.Height(start)
	if s.moves() == asset.Swims {
		flood(&level, s.pace())
		ground += s.pace()
	}
	// Without a mind of its own, it does only as it is told.
	animal := s.Animal.With(ecs.Minds.With(asset.Mind{}), ecs.Voices.With(asset.Voice{}))
	level.Objects = []asset.Object{{Name: s.Name, Prefab: animal, Transform: geom.At(start.At(ground + s.rig().HipHeight))}}
	if gait == "back" {
		level.Objects[0].Transform.Rotation = geom.Yaw(math.Pi)
	}
	game, err := systems.New(&level, systems.Options{})
	if err != nil {
		return nil, err
	}
	return &walk{subject: s, game: game, watcher: render.Watch(game.World), gait: gait, direction: 1}, nil
}

func (w *walk) step() {
	world, pace := w.game.World, w.subject.pace()
	at, intent := *ecs.Transforms.Get(world, walker), ecs.Intents.Get(world, walker)
	if at.Position.Y*w.direction > courseEnd*pace {
		w.direction = -w.direction
	}
	toTheLeft := ecs.SomePoint(at.Apply(geom.V3(-10*pace, 5*pace, 0)))
	*intent = ecs.Intent{Action: intent.Action}
	switch w.gait {
	case "run":
		intent.Speed = w.subject.build().RunSpeed
		fallthrough
	case "walk", "limp":
		intent.Goal = ecs.SomePoint(geom.V3(0, 2*w.direction*courseEnd*pace, 0))
	case "turn":
		intent.Goal = ecs.SomePoint(at.Apply(geom.V3(-4*pace, 10*pace, 0)))
	case "spin":
		intent.Face = toTheLeft
	case "back", "sidestep":
		// It backs along the course, or goes round the middle of the stage facing that.
		intent.Goal, intent.Reverse = ecs.SomePoint(geom.V3(0, 2*w.direction*courseEnd*pace, 0)), w.gait == "back"
		if !intent.Reverse {
			intent.Goal, intent.Face, intent.Strafe = ecs.SomePoint(geom.Yaw(0.2).Rotate(at.Position)), ecs.SomePoint(geom.Vec3{}), true
		}
	}
	if w.subject.moves() != asset.Walks {
		w.steerAloft(at, intent)
	}
	w.steerStunt(intent)
	if health := w.health(); !health.Dead {
		health.Points = health.Max
	}
	ecs.Limps.Remove(world, walker)
	if w.gait == "limp" {
		ecs.Limps.Set(world, walker, ecs.Limp{RightHind: 1})
	}
	w.game.Step(ecs.Input{})
	w.watcher.Capture()
}

func (w *walk) health() *ecs.Health {
	if health := ecs.Healths.Get(w.game.World, walker); health != nil {
		return health
	}
	return ecs.Healths.Set(w.game.World, walker, ecs.Health{Points: 1, Max: 1})
}

// act begins one of the Actions, or ends it if it is still going on.
func (w *walk) act(name string) error {
	world := w.game.World
	switch health := w.health(); name {
	case "flinch":
		at := ecs.Transforms.Get(world, walker)
		ecs.Harms.Send(world, ecs.Harm{Victim: walker, Points: health.Points / 5, Point: at.Position, Direction: at.Rotation.Rotate(geom.Vec3{X: -1})})
	case "die":
		if health.Dead {
			ecs.Heals.Send(world, ecs.Heal{Patient: walker, Points: health.Max, Revive: true})
		} else {
			ecs.Harms.Send(world, ecs.Harm{Victim: walker, Points: 100 * health.Max})
		}
	}
	intent, was := ecs.Intents.Get(world, walker), ecs.Intents.Get(world, walker).Action
	intent.Action = ecs.NoAction
	for action := range ecs.Action(ecs.ActionCount) {
		if action.String() == name && action != was {
			intent.Action = action
		}
	}
	if intent.Action == ecs.NoAction && was.String() == name {
		name = ""
	}
	return w.beginStunt(name)
}

func (w *walk) thing(blend float64) render.Thing {
	things := w.watcher.Scene(blend, 0, 0).Things
	return things[slices.IndexFunc(things, func(t render.Thing) bool { return t.Key == uint64(walker) })]
}

func (w *walk) root(thing render.Thing) (geom.Vec3, float64) {
	at := thing.Transform.Position.XY()
	ground, _ := w.game.World.Level.Terrain.Height(at)
	if ecs.Walkers.Get(w.game.World, walker).Borne {
		ground = thing.Transform.Position.Z - w.subject.rig().HipHeight
	}
	// It follows a leap most of the way up.
	const following = 0.7
	ground += following * max(0, thing.Transform.Position.Z-w.subject.rig().HipHeight-ground)
	return at.At(ground), thing.Transform.Rotation.Heading()
}

func (w *walk) String() string {
	activity := ecs.Activities.Get(w.game.World, walker)
	return strings.TrimSuffix(fmt.Sprintf("%s, %.1f m/s, %s", w.gait, activity.Speed, activity.Action), ", none")
}
