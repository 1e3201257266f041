package physics_test

import (
	"math"
	"math/rand/v2"
	"os"
	"sync"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/testenv"
	"github.com/cycad-engine/cycad/formats/trespasser"
	"github.com/cycad-engine/cycad/systems/player"
)

var demoLevel struct {
	sync.Once
	*asset.Level
	err error
}

// newDemo starts the level of the 1998 demo.
func newDemo(t *testing.T) *scene {
	t.Helper()
	folder := os.DirFS(testenv.Data(t, "trespasser-demo"))
	demoLevel.Do(func() {
		var name string
		name, demoLevel.err = trespasser.Find(folder, ".")
		if demoLevel.err == nil {
			demoLevel.Level, demoLevel.err = trespasser.Load(folder, name)
		}
	})
	if demoLevel.err != nil {
		t.Fatal(demoLevel.err)
	}
	return (&scene{TB: t, level: demoLevel.Level}).start()
}

func (s *scene) named(name string) ecs.ID {
	s.Helper()
	id := s.world.Find(name)
	if id == ecs.None {
		s.Fatalf("there is no %q", name)
	}
	return id
}

func (s *scene) standAt(x, y, z float64) {
	s.Teleport(ecs.PlayerID, geom.V3(x, y, z+player.StandingHip), geom.IdentityQuat())
	s.wait(0.5)
}

// towards returns the input that runs the player at a place.
func (s *scene) towards(place geom.Vec2) ecs.Input {
	heading := place.Sub(s.at(ecs.PlayerID).XY()).Heading()
	return ecs.Input{Forward: 1, Turn: geom.WrapAngle(heading - ecs.Views.Get(s.world, ecs.PlayerID).Heading)}
}

// goTo runs to a place, jumping at whatever is in the way, and stands there.
func (s *scene) goTo(x, y float64) {
	s.Helper()
	place := geom.V2(x, y)
	for tick := 0; s.at(ecs.PlayerID).XY().Dist(place) > 0.15 || !s.playerWalker().Grounded; tick++ {
		if tick > 20*ecs.TickRate {
			s.Fatalf("the player is at %.2f and cannot get to %v", s.at(ecs.PlayerID), place)
		}
		input := s.towards(place)
		input.Forward = min(1, s.at(ecs.PlayerID).XY().Dist(place))
		if s.playerWalker().Blocked {
			input.Pressed = ecs.Jump
		}
		s.world.Step(input)
	}
	s.wait(0.3)
}

// leapWest runs west and jumps at the last moment before the floor ends.
func (s *scene) leapWest() {
	west := func() ecs.Input { return s.towards(s.at(ecs.PlayerID).XY().Add(geom.Vec2{X: -10})) }
	for {
		heel := s.at(ecs.PlayerID).Add(geom.Vec3{X: 0.1})
		if _, ok := s.Ground(heel, player.StandingHip+0.2, ecs.Ignoring(ecs.PlayerID)); !ok || s.playerWalker().Blocked {
			break
		}
		s.world.Step(west())
	}
	input := west()
	input.Pressed = ecs.Jump
	for s.world.Step(input); !s.playerWalker().Grounded && !s.playerWalker().Sliding; {
		s.world.Step(west())
	}
}

// shoot gives what a ray meets the impulse of a bullet.
func (s *scene) shoot(from, to geom.Vec3, impulse float64) {
	hit, _ := s.Ray(from, from.Lerp(to, 1.5), ecs.Ignoring(ecs.PlayerID))
	s.Impulse(hit.ID, hit.Point, to.Sub(from).Normalize().Scale(impulse))
}

func TestDemoLinksAndBridge(t *testing.T) {
	s := newDemo(t)
	s.between("the count of links", float64(len(s.Links(ecs.None))), 3, 3)
	s.expect("the call box has a hinged lid", s.Links(s.named("Pcallboxlid-00"))[0].Kind == asset.Hinge)
	bridge, pinned := s.named("S_AlumWw10x2-02"), s.named("S_AlumWw10x2-01")
	before, pinnedAt := s.at(bridge), s.at(pinned)
	s.wait(1)
	s.between("where the player stands", s.playerWalker().Feet, 66.79, 66.81)
	s.expect("the bridge hangs until it is woken", s.at(bridge) == before)
	s.Wake(bridge)
	s.Wake(pinned)
	s.wait(8)
	s.between("how far the bridge fell", before.Z-s.at(bridge).Z, 5, 13)
	s.expect("the pinned walkway stays", s.at(pinned) == pinnedAt)
}

func TestDemoWokenAllAtOnce(t *testing.T) {
	s := newDemo(t)
	starts := map[ecs.ID]geom.Vec3{}
	for id := range ecs.Bodies.All(s.world) {
		s.Wake(id)
		if !s.body(id).Asleep {
			starts[id] = s.at(id)
		}
	}
	// Nothing may go faster than 3 m/s, plus what it has gained by falling, until something that fell strikes it.
	excess, struck := map[ecs.ID]float64{}, map[ecs.ID]bool{}
	s.wait(12, func() {
		for _, c := range ecs.Contacts.Read(s.world) {
			if c.Closing > 3 && s.body(c.A) != nil && s.body(c.B) != nil {
				struck[c.A], struck[c.B] = true, true
			}
		}
		for id, start := range starts {
			if struck[id] {
				continue
			}
			fall := math.Sqrt(2 * ecs.Gravity * max(0, start.Z-s.at(id).Z))
			excess[id] = max(excess[id], s.body(id).Velocity.Len()-fall)
		}
	})
	playingArea := geom.Bounds{Min: geom.V3(680, 280, 0), Max: geom.V3(810, 490, 80)}
	for id, start := range starts {
		name := s.world.Name(id)
		s.between(name+": its speed beyond that of its fall", excess[id], 0, 3)
		ground, _ := s.level.Terrain.Height(s.at(id).XY())
		s.between(name+": its height above the ground", s.at(id).Z-ground, -0.05, 100)
		if playingArea.Box().Contains(start) {
			s.expect(name+" has come to rest", s.body(id).Asleep)
		}
	}
	s.between("the count woken", float64(len(starts)), 200, 298)
}

func TestDemoGapNeedsTheHighCrate(t *testing.T) {
	s := newDemo(t)
	s.standAt(757.1, 333.6, 66.8)
	s.leapWest()
	s.between("the player's height after a level jump", s.playerWalker().Feet, 50, 60)

	s = newDemo(t)
	s.goTo(759.5, 328.5)
	s.goTo(758.1, 329.5)
	s.goTo(757.2, 330.6)
	s.between("the height of the top crate", s.playerWalker().Feet, 68.5, 68.6)
	s.leapWest()
	s.between("the player's height after the leap", s.playerWalker().Feet, 66.7, 67)
	s.between("the player's X", s.at(ecs.PlayerID).X, 745, 751.6)
}

// The trailer's centre of mass lies 0.3 m inside the triangle of its two piers and either post, so both posts must go.
func TestDemoTrailerTumblesToTheDeck(t *testing.T) {
	const deckEdge = 734.52
	eye := geom.V3(735, 327, 68.45)
	splashDown := geom.Box{
		Centre: geom.V3(732.34, 327.89, 61.76), Half: geom.V3(3.84, 7.34, 2.76),
		Rotation: geom.AxisAngle(geom.Vec3{Y: 1}, geom.Radians(21.49)),
	}
	for impulse, posts := range map[float64][2]string{9: {"00", "01"}, 15: {"01", "00"}, 25: {"00", "01"}} {
		s := newDemo(t)
		trailer := s.named("Scontrailershore-00")
		for _, number := range posts {
			post := s.named("Scontrailerpost2-" + number)
			for shots := 0; shots < 6 && s.turn(post).Mat3().Z.Z > 0.7; shots++ {
				s.shoot(eye, s.at(post).Add(geom.Vec3{Z: 0.3}), impulse)
				s.wait(1)
			}
		}
		s.wait(10)
		rest := s.at(trailer)
		s.expect("it rests inside the trigger", s.body(trailer).Asleep && splashDown.Contains(rest))
		s.standAt(deckEdge+0.1, rest.Y, 66.8)
		for s.playerWalker().Grounded {
			s.world.Step(s.towards(rest.XY()))
		}
		for !s.playerWalker().Grounded && !s.playerWalker().Sliding {
			s.world.Step(s.towards(rest.XY()))
		}
		s.expect("the player lands on it", s.playerWalker().Floor.ID == trailer)
		s.wait(3)
		s.between("how far that moves it", s.at(trailer).Dist(rest), 0, 0.1)
	}
}

// Shots at the trailer itself drag its posts over. All the rounds on the deck must never leave it where it cannot be brought down.
func TestDemoTrailerSurvivesShotsAtItsBody(t *testing.T) {
	const offPiers, fallen = 719.5, 729.0
	guns := []struct {
		impulse, interval float64
		rounds            int
	}{{18.75, 0.6, 8}, {15.75, 0.3, 20}, {15, 1.33, 10}, {4.5, 0.056, 45}, {9.75, 0.34, 6}}
	runs := 1
	if testenv.IsLong() {
		runs = 40
	}
	eye, byBodyAlone := geom.V3(735.5, 325, 68.45), 0
	for seed := range runs {
		s, random := newDemo(t), rand.New(rand.NewPCG(uint64(seed), 2))
		either := func() float64 { return 2*random.Float64() - 1 }
		trailer := s.named("Scontrailershore-00")
		for i := 0; i < len(guns) && s.at(trailer).X < offPiers; i++ {
			gun := guns[(seed+i)%len(guns)]
			for shot := 0; shot < gun.rounds && s.at(trailer).X < offPiers; shot++ {
				s.shoot(eye, s.at(trailer).Add(geom.V3(0, 4*either(), either())), gun.impulse*(1+either()/3))
				s.wait(gun.interval)
			}
			s.wait(3)
		}
		s.wait(6)
		if s.at(trailer).X > fallen {
			byBodyAlone++
			continue
		}
		for _, number := range []string{"00", "01"} {
			post := s.named("Scontrailerpost2-" + number)
			for shot := 0; shot < 8 && s.turn(post).Mat3().Z.Z > 0.7; shot++ {
				s.shoot(eye, s.at(post).Add(geom.Vec3{Z: 0.3}), 12)
				s.wait(1)
			}
		}
		s.wait(12)
		if s.at(trailer).X < fallen {
			t.Errorf("with seed %d it is stranded at %.1f", seed, s.at(trailer))
		}
	}
	t.Logf("%d of %d fell by shots at the body alone", byBodyAlone, runs)
}

func TestDemoCrateIsShotDownCarriedAndClimbed(t *testing.T) {
	s := newDemo(t)
	box := s.named("PcrateINGEN01-1002")
	ground, _ := s.level.Terrain.Height(geom.V2(743, 418))
	s.standAt(743, 418, ground)
	for shots := 0; shots < 6 && s.at(box).Z > 55; shots++ {
		s.shoot(ecs.Views.Get(s.world, ecs.PlayerID).Eye, s.at(box), 12)
		s.wait(2)
	}
	s.between("the crate's height once shot", s.at(box).Z, 50, 53)

	// The first step is too high without it.
	step, foot := geom.V2(740.16, 430.99), geom.V2(740.9, 429.85)
	s.goTo(foot.X, foot.Y)
	for range 3 * ecs.TickRate {
		input := s.towards(step)
		input.Pressed = ecs.Jump
		s.world.Step(input)
		s.between("the player's height without a crate", s.playerWalker().Feet, 50, 52)
	}

	s.goTo(s.at(box).X+0.7, s.at(box).Y-1.2)
	drive := ecs.Drives.Set(s.world, box, ecs.Drive{Grip: geom.Identity(), Frequency: 4, DampingRatio: 1, MaxForce: 400, MaxTorque: 60, Holder: ecs.PlayerID})
	for _, stand := range []geom.Vec2{{X: 742.2, Y: 427.85}, {X: 741.45, Y: 429}} {
		for range 6 * ecs.TickRate {
			input, place := s.towards(stand), s.at(ecs.PlayerID)
			input.Forward = min(0.5, place.XY().Dist(stand))
			drive.Target = geom.Pose(place.Add(step.Sub(place.XY()).Normalize().At(0.2)), geom.Yaw(geom.Radians(33)))
			s.world.Step(input)
		}
	}
	ecs.Drives.Remove(s.world, box)
	s.wait(2)
	s.goTo(s.at(box).X, s.at(box).Y)
	s.expect("the player stands on the crate", s.playerWalker().Floor.ID == box)
	for _, stair := range []geom.Vec3{
		{X: 740.16, Y: 431, Z: 52.5}, {X: 739, Y: 432.8, Z: 53.25}, {X: 738.8, Y: 434.1, Z: 54.2}, {X: 740.3, Y: 435.6, Z: 54.84},
		{X: 740.8, Y: 440, Z: 55.62}, {X: 740, Y: 442.85, Z: 56.61}, {X: 740.1, Y: 443.55, Z: 57.34}, {X: 739.7, Y: 444.7, Z: 58.43},
	} {
		s.goTo(stair.X, stair.Y)
		s.between("the player's height on the stairs", s.playerWalker().Feet, stair.Z-0.05, 58.5)
	}
}
