package navigation_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/testenv"
	"github.com/cycad-engine/cycad/systems/locomotion"
)

// layout is a seeded level with a start and a goal. What gets through it is known from how it was drawn, and not from the mesh.
type layout struct {
	*plan
	random *rand.Rand
	// from is the start before the plan is turned, and goal the end after.
	from, goal geom.Vec3
	heading    float64
	// The best way is width across at its narrowest, or 0 if there is none, and has so much headroom.
	width, headroom float64
	// bends is set if that way turns a corner between walls that are no further apart, and riser is the height of its stairs.
	bends bool
	riser float64
}

const wallHeight = 8.0

func (l *layout) between(low, high float64) float64 { return geom.Lerp(low, high, l.random.Float64()) }

func newLayout(seed uint64) *layout {
	random := rand.New(rand.NewPCG(seed, 18))
	l := &layout{plan: newPlan(random.Float64() * 2 * math.Pi), random: random, headroom: math.Inf(1), heading: 360 * random.Float64()}
	l.width = math.Exp(l.between(math.Log(1.3), math.Log(14)))
	[...]func(){l.crossing, l.deck, l.rooms, l.alley, l.outpost}[seed%5]()
	return l
}

// crossing is a ravine with no bridge, one, or a narrow one that is nearer than the best.
func (l *layout) crossing() {
	l.ravine()
	l.from, l.goal = geom.V3(l.between(-20, 20), l.between(-40, -22), 0), l.at(l.between(-20, 20), l.between(22, 40), 0)
	switch x := l.between(-40, 40); l.random.IntN(6) {
	case 0:
		l.width = 0
	case 1, 2:
		l.bridge(x-math.Copysign(25, x), l.width/4).bridge(x, l.width)
	default:
		l.bridge(x, l.width)
	}
}

// deck is a platform with a ramp or stairs, to go up or come down.
func (l *layout) deck() {
	height, half, gradient := l.between(3.5, 6), 14.0, l.between(0.2, 0.42)
	run, x := height/gradient, l.between(-1, 1)*(half-l.width/2)
	l.box(0, half, height-0.15, 2*half, 2*half, 0.3)
	switch l.random.IntN(6) {
	case 0:
		l.width = 0
	case 1, 2:
		steps := math.Ceil(height / 0.2)
		l.riser = height / steps
		for i := 0.0; i < steps; i++ {
			l.box(x, -run*(i+0.5)/steps, (height-i*l.riser)/2, l.width, run/steps, height-i*l.riser)
		}
	default:
		l.box(x, -run/2, height/2-0.15, l.width, math.Hypot(run, height), 0.3).addf("pitch = %f", geom.Degrees(math.Atan(gradient)))
	}
	above, below := geom.V3(l.between(-4, 4), half+l.between(-4, 4), height), geom.V3(math.Copysign(l.between(32, 40), l.between(-1, 1)), l.between(-30, 30), 0)
	if l.random.IntN(3) == 0 {
		above, below = below, above
	}
	l.from, l.goal = below, l.at(above.X, above.Y, above.Z)
}

// doorway adds a wall along X or Y from a point, with a gap of the layout's width somewhere in it.
func (l *layout) doorway(from, way geom.Vec2, length float64) {
	start := l.between(0.15, 0.85) * (length - l.width)
	a, b, end := from.Add(way.Scale(start)), from.Add(way.Scale(start+l.width)), from.Add(way.Scale(length))
	l.wall(from.X, from.Y, a.X, a.Y, wallHeight).wall(b.X, b.Y, end.X, end.Y, wallHeight)
	if middle := a.Lerp(b, 0.5); l.headroom < wallHeight {
		l.box(middle.X, middle.Y, (wallHeight+l.headroom)/2, max(b.X-a.X, 0.3), max(b.Y-a.Y, 0.3), wallHeight-l.headroom)
	}
}

// rooms is four in a square, with one way in and a way round through them all. One in six has a doorway bricked up.
func (l *layout) rooms() {
	east, north, size := geom.V2(1, 0), geom.V2(0, 1), geom.Clamp(l.between(3, 5)*l.width, 7, 32)
	l.headroom = l.width * l.between(1.5, 2.2)
	l.wall(-size, -size, -size, size, wallHeight).wall(size, -size, size, size, wallHeight).wall(-size, size, size, size, wallHeight)
	l.wall(0, -size, size, -size, wallHeight).wall(0, -size, 0, 0, wallHeight)
	l.doorway(geom.V2(-size, -size), east, size)
	l.doorway(geom.V2(-size, 0), east, size)
	l.doorway(geom.V2(0, 0), north, size)
	l.doorway(geom.V2(0, 0), east, size)
	if l.random.IntN(6) == 0 {
		l.wall(0, 0, size, 0, wallHeight)
		l.width = 0
	}
	l.from, l.goal = geom.V3(l.between(-size, size), -size-l.between(16, 22), 0), l.at(size/2, -size/2, 0)
}

// alley is a dead end, straight or with a corner, in which the animal starts with its back to the way out.
func (l *layout) alley() {
	half, length := l.width/2+0.15, l.between(16, 24)
	l.wall(-half, -length, -half, length, wallHeight).wall(-half, length, half, length, wallHeight)
	l.bends = l.random.IntN(2) == 0
	if l.bends {
		l.wall(half, -length+2*half, half, length, wallHeight).wall(half, -length+2*half, half+10, -length+2*half, wallHeight)
		l.wall(-half, -length, half+10, -length, wallHeight)
	} else {
		l.wall(half, -length, half, length, wallHeight)
	}
	l.from, l.heading, l.goal = geom.V3(0, l.between(0, 4), 0), 0, l.at(l.between(-30, 30), -length-l.between(15, 25), 0)
}

// outpost is a bridge, then pillars, then a walled yard with its gate at the far side.
func (l *layout) outpost() {
	size, gap := geom.Clamp(3*l.width, 8, 30), 6+2*l.width
	l.ravine().bridge(l.between(-25, 25), l.width)
	for x := -40.0; x < 40; x += gap {
		l.box(x+l.between(-1, 1), l.between(26, 28), wallHeight/2, l.between(0.4, 1.5), l.between(0.4, 1.5), wallHeight)
	}
	const near = 40.0
	l.wall(-size/2, near, size/2, near, wallHeight).wall(-size/2, near, -size/2, near+size, wallHeight).wall(-size/2, near+size, size/2, near+size, wallHeight)
	l.doorway(geom.V2(size/2, near), geom.V2(0, 1), size)
	l.from, l.goal = geom.V3(l.between(-20, 20), l.between(-35, -24), 0), l.at(0, near+size/2, 0)
}

// figure is the walker of a species, and the size of its skin.
type figure struct {
	ecs.Walker
	skin geom.Vec3
}

// verdict returns how a walker's trip must end. Where it only just fits, either way will do, and that is undecided.
func (l *layout) verdict(w *figure) outcome {
	const (
		roomy      = 1.6 // times its width that it must get through
		roomToTurn = 0.4 // times its length, likewise, round a corner
	)
	width, length, height := w.skin.X, w.skin.Y, w.skin.Z
	switch {
	case l.width < 0.5*width || l.headroom < w.Hip:
		return unreachable
	case l.width < max(roomy*width, 1.2) || l.headroom < 1.1*height || l.riser > w.Step || l.bends && l.width < roomToTurn*length:
		return undecided
	default:
		return arrived
	}
}

var walkingSpecies = []string{"raptor", "dilophosaurus", "parasaurolophus", "triceratops", "stegosaurus", "tyrannosaurus", "brachiosaurus"}

// TestSeededLayouts sends every walking species through layouts of ravines, bridges, ramps, stairs, rooms and alleys.
func TestSeededLayouts(t *testing.T) {
	catalogue, err := baseCatalogue()
	if err != nil {
		t.Fatal(err)
	}
	seeds, species := uint64(5), walkingSpecies[:1]
	if testenv.IsLong() {
		seeds, species = 200, walkingSpecies
	}
	for _, name := range species {
		t.Run(name, func(t *testing.T) {
			prefab, err := catalogue.Prefab("base:" + name)
			if err != nil {
				t.Fatal(err)
			}
			build := ecs.Builds.In(prefab)
			walker, tally := figure{locomotion.WalkerOf(build, 1), build.Rig.Model.Bounds().Size()}, map[[2]outcome]int{}
			for seed := range seeds {
				t.Run(fmt.Sprint(seed), func(t *testing.T) {
					if l := newLayout(seed); seed%5 != 3 || l.width > walker.skin.X { // it must fit where it starts
						tally[[2]outcome{l.verdict(&walker), l.try(t, prefab.Name, &walker)}]++
					}
				})
			}
			made, missed := tally[[2]outcome{arrived, arrived}], tally[[2]outcome{arrived, unreachable}]
			t.Logf("arrived in %d of %d that it can; by what is right and what it did: %v", made, made+missed, tally)
			if float64(made) < 0.98*float64(made+missed) {
				t.Fail()
			}
		})
	}
}

func (l *layout) try(t *testing.T, species string, walker *figure) outcome {
	t.Helper()
	trial := start(t, l.animal(species, l.from.X, l.from.Y, l.heading, l.from.Z+walker.Hip))
	trial.send(l.goal, [...]float64{0, 0.4, 1}[l.random.IntN(3)])
	got, want := trial.finish(600), l.verdict(walker)
	report := fmt.Sprintf("%s at %.1f after %.0f s, where %.1f m is the width and %.1f the goal", got, trial.feet(), trial.World.Time(), l.width, l.goal)
	switch {
	case trial.fell > 2*walker.Step:
		t.Errorf("it fell %.1f m, and is %s", trial.fell, report)
	case trial.idle > 5:
		t.Errorf("it stood for %.1f s, and is %s", trial.idle, report)
	case got == undecided || got == arrived && (want == unreachable || trial.feet().Dist(l.goal) > walker.Hip):
		t.Errorf("it is %s", report)
	case want == arrived && got != arrived:
		t.Logf("missed: it is %s", report)
	}
	return got
}
