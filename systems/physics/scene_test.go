package physics_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/physics"
	"github.com/cycad-engine/cycad/systems/player"
)

// scene is a level being put together, and then a world with only physics and the player in it.
type scene struct {
	testing.TB
	*physics.World
	level     *asset.Level
	world     *ecs.World
	catalogue asset.Catalogue
}

// newScene has flat ground 200 m across, with the player well out of the way.
func newScene(tb testing.TB) *scene {
	tb.Helper()
	s := &scene{TB: tb, level: &asset.Level{}}
	s.shape(200, 4, func(_, _ float64) float64 { return 0 })
	return s.playerAt(-90, -90, 0)
}

// shape replaces the ground.
func (s *scene) shape(size, spacing float64, height func(x, y float64) float64) *scene {
	columns := int(size/spacing) + 1
	heights := make([]float32, columns*columns)
	for i := range heights {
		heights[i] = float32(height(float64(i%columns)*spacing-size/2, float64(i/columns)*spacing-size/2))
	}
	s.level.Terrain = asset.NewGridTerrain(geom.V2(-size/2, -size/2), spacing, columns, heights)
	return s
}

// playerAt places the player's feet, facing +Y.
func (s *scene) playerAt(x, y, z float64) *scene {
	s.level.Start.Position = geom.V3(x, y, z+player.StandingHip)
	return s
}

func slab(x, y, z float64) *asset.Prefab {
	box := geom.Box{Rotation: geom.IdentityQuat(), Half: geom.V3(x, y, z).Scale(0.5)}
	return asset.NewPrefab("", ecs.Colliders.With(asset.Shape{Boxes: []asset.Collider{{Box: box}}, Material: "stone"}))
}

func loose(x, y, z, mass float64) *asset.Prefab {
	prefab := slab(x, y, z)
	ecs.Colliders.In(prefab).Material = "wood"
	return prefab.With(ecs.Bodies.With(ecs.Body{Mass: mass}))
}

func crate() *asset.Prefab { return loose(1, 1, 1, 20) }

func (s *scene) put(prefab *asset.Prefab, x, y, z float64) ecs.ID {
	return s.putTurned(prefab, geom.V3(x, y, z), geom.IdentityQuat())
}

func (s *scene) putTurned(prefab *asset.Prefab, position geom.Vec3, rotation geom.Quat) ecs.ID {
	index := len(s.level.Objects)
	s.level.Objects = append(s.level.Objects, asset.Object{Name: fmt.Sprint("thing-", index), Prefab: prefab, Transform: geom.Pose(position, rotation)})
	return ecs.ObjectID(index)
}

func (s *scene) putAsleep(prefab *asset.Prefab, x, y, z float64) ecs.ID {
	id := s.put(prefab, x, y, z)
	s.level.Objects[len(s.level.Objects)-1].Asleep = true
	return id
}

func (s *scene) start() *scene {
	s.world = ecs.NewWorld(s.level, s.catalogue, 0)
	s.World = physics.New(s.world)
	walk := player.New(s.world, s.World)
	s.world.Schedule(walk.Steer(), s.System(), walk.Look())
	s.world.Populate()
	return s
}

// resumed returns a second world that has loaded a save of this one.
func (s *scene) resumed() *scene {
	s.Helper()
	data, err := s.world.Save()
	if err != nil {
		s.Fatal(err)
	}
	other := (&scene{TB: s.TB, level: s.level, catalogue: s.catalogue}).start()
	if err := other.world.Load(data); err != nil {
		s.Fatal(err)
	}
	return other
}

func (s *scene) hash() string {
	s.Helper()
	hash, err := s.world.Hash()
	if err != nil {
		s.Fatal(err)
	}
	return hash
}

// play holds an input for some seconds, and calls each watcher after every tick.
func (s *scene) play(seconds float64, input ecs.Input, watchers ...func()) {
	for range int(math.Round(seconds * ecs.TickRate)) {
		s.world.Step(input)
		for _, watch := range watchers {
			watch()
		}
	}
}

func (s *scene) wait(seconds float64, watchers ...func()) { s.play(seconds, ecs.Input{}, watchers...) }

func (s *scene) link(id, other ecs.ID, coupling asset.Coupling) ecs.LinkID {
	s.Helper()
	link, err := s.Join("link", id, other, coupling)
	if err != nil {
		s.Fatal(err)
	}
	return link
}

func (s *scene) at(id ecs.ID) geom.Vec3    { return ecs.Transforms.Get(s.world, id).Position }
func (s *scene) turn(id ecs.ID) geom.Quat  { return ecs.Transforms.Get(s.world, id).Rotation }
func (s *scene) body(id ecs.ID) *ecs.Body  { return ecs.Bodies.Get(s.world, id) }
func (s *scene) playerWalker() *ecs.Walker { return ecs.Walkers.Get(s.world, ecs.PlayerID) }
func (s *scene) travel(id ecs.ID) float64  { return s.Links(id)[0].Travel }

// between fails the test unless a value lies in a range.
func (s *scene) between(what string, got, low, high float64) {
	s.Helper()
	if !(low <= got && got <= high) {
		s.Errorf("%s is %.4f, want %g to %g", what, got, low, high)
	}
}

func (s *scene) expect(what string, holds bool) {
	s.Helper()
	if !holds {
		s.Errorf("expected that %s", what)
	}
}

// The inputs that tests hold.
var (
	forward = ecs.Input{Forward: 1}
	jump    = ecs.Input{Pressed: ecs.Jump}
	leap    = ecs.Input{Forward: 1, Pressed: ecs.Jump}
)

// animal gives an entity without boxes a trunk, a head and a tail. At size 1 it is 4 m long.
func (s *scene) animal(id ecs.ID, size float64) *ecs.Walker {
	return ecs.Walkers.Set(s.world, id, ecs.Walker{
		Segments: []ecs.Segment{
			{From: -0.2 * size, To: 0.6 * size, Radius: 0.3 * size, Bottom: 0.6 * size, Top: 1.4 * size},
			{From: 0.6 * size, To: 1.4 * size, Radius: 0.15 * size, Bottom: 1.1 * size, Top: 1.7 * size, Swing: 1},
			{From: -0.2 * size, To: -2.3 * size, Radius: 0.12 * size, Bottom: 0.9 * size, Top: 1.3 * size, Swing: 1},
		},
		Mass: 150 * size * size * size, Material: "hide", Hip: size, Step: 0.4 * size, Response: 0.15, TurnRate: 3,
		WishHeading: s.turn(id).Heading(),
	})
}
