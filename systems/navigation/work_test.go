package navigation_test

import (
	"bytes"
	"math"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/testenv"
	"github.com/cycad-engine/cycad/systems"
	"github.com/cycad-engine/cycad/systems/navigation"
	"github.com/cycad-engine/cycad/systems/navigation/navmesh"
)

// rubble adds a floor of about ten thousand triangles, as one mesh.
func (p *plan) rubble(x, y float64) *plan {
	p.addf("[[object]]\ngenerator = 'box'\ncollider = 'mesh'\nposition = [%f, %f, 0]\npart = [", x, y)
	for i := range 28 * 28 {
		p.addf("{ size = [0.2, 0.2, 0.1], position = [%f, %f, %f] },", float64(i%28-14)/4, float64(i/28-14)/4, float64(i%7)/100)
	}
	return p.addf("]")
}

func (t *trial) request(goal geom.Vec3) navmesh.Request {
	body, _ := navmesh.BodyOf(t.World, t.id)
	return navmesh.Request{Body: body, From: t.feet(), Goal: navigation.GoalAt(t.Physics(), goal, false, 1)}
}

func farBridge() *plan {
	return newPlan(0).ravine().bridge(60, 4).rubble(0, -22).animal(raptor, 0, -30, 0)
}

func TestAPathDependsOnNeitherTheAllowanceNorWhatIsCached(t *testing.T) {
	const allowance, overshoot = 5_000, 40_000
	trial := start(t, farBridge())
	request, mesh := trial.request(geom.V3(0, 30, 0)), navmesh.New(trial.World, trial.Physics())
	search, turns := navmesh.NewSearch(request), 0
	for ; !search.Done() && turns < 10_000; turns++ {
		if work := mesh.Advance(search, allowance); work > allowance+overshoot {
			t.Fatalf("turn %d did %d", turns, work)
		}
	}
	warm, warmWork := mesh.Find(request)
	cold, coldWork := navmesh.New(trial.World, trial.Physics()).Find(request)
	if cold.Partial || turns < 20 || warmWork > coldWork/2 || !reflect.DeepEqual(search.Path, cold) || !reflect.DeepEqual(warm, cold) {
		t.Errorf("in %d turns: %v\nwarm, for %d: %v\ncold, for %d: %v", turns, search.Path, warmWork, warm, coldWork, cold)
	}
}

func TestASearchIsExactAcrossASaveInAnyTick(t *testing.T) {
	straight := start(t, farBridge())
	straight.send(geom.V3(0, 30, 0), 1)
	var state []byte
	for straight.World.Tick() < 4 || len(straight.route().Corners) == 0 {
		before, err := straight.World.Save()
		if err != nil || straight.World.Tick() > 60 {
			t.Fatal("tick", straight.World.Tick(), err)
		}
		resumed := begin(t, straight.World.Level, systems.Options{Seed: 1, Catalogue: straight.World.Catalogue, NoScripts: true})
		if err := resumed.World.Load(before); err != nil {
			t.Fatal(err)
		}
		straight.step()
		resumed.step()
		state, _ = straight.World.Save()
		if other, _ := resumed.World.Save(); !bytes.Equal(state, other) {
			t.Fatalf("they part in tick %d", straight.World.Tick())
		}
	}
	if straight.World.Tick() < 6 {
		t.Errorf("the search took only %d ticks, so this proves little", straight.World.Tick())
	}
}

func TestAHurriedSearchDoesNotCallItsGoalUnreachable(t *testing.T) {
	trial := start(t, newPlan(0).ravine().bridge(60, 4).animal(raptor, 0, -12, 0))
	for _, allowance := range []int{0, 100_000} {
		mesh, search := navmesh.New(trial.World, trial.Physics()), navmesh.NewSearch(trial.request(geom.V3(0, 58, 0)))
		mesh.Advance(search, allowance)
		search.Hurry()
		mesh.Advance(search, navmesh.Unlimited)
		if !search.Path.Partial || search.Path.Unreachable {
			t.Errorf("after %d units of work it gives %+v", allowance, search.Path)
		}
	}
}

// Animals of different sizes share no tiles, so together they take far longer than one search is given.
func TestAHerdThatOverloadsThePlannerStillFindsItsWay(t *testing.T) {
	testenv.Long(t)
	p := newPlan(0).ravine().bridge(60, 4).addf("[[scatter]]\nprefab = 'fir'\ndensity = 150").animal(raptor, 0, -12, 0)
	for i := range 5 {
		p.addf("[[creature]]\nspecies = 'base:raptor'\nposition = [%d, -12]\nscale = %f", -5*i-5, 0.6+0.07*float64(i))
	}
	trial := start(t, p)
	for _, intent := range ecs.Intents.All(trial.World) {
		*intent = ecs.Intent{Goal: ecs.SomePoint(geom.V3(0, 58, 0)), Speed: 8}
	}
	found := map[ecs.ID]bool{}
	if !trial.until(25, func() bool {
		for id, route := range ecs.Routes.All(trial.World) {
			if route.Unreachable {
				t.Fatalf("after %.1f s, %d calls the far side unreachable", trial.World.Time(), id)
			}
			if last := len(route.Corners) - 1; last >= 0 && route.Corners[last].Y > 10 {
				found[id] = true
			}
		}
		return len(found) == 6
	}) {
		t.Errorf("only %d found the bridge", len(found))
	}
}

func TestOpenGroundNeedsNoTiles(t *testing.T) {
	trial := start(t, newPlan(0).box(20, 0, 1, 2, 2, 2).animal(raptor, 0, -40, 0))
	trial.expect(arrived, geom.V3(0, 40, 0), 25)
	if state, _ := trial.World.Save(); bytes.Contains(state, []byte("Tiles")) {
		t.Error("it has built some")
	}
}

func TestWildGoalsAreHarmless(t *testing.T) {
	trial := start(t, newPlan(0).ravine().animal(raptor, 0, -30, 0))
	for _, v := range []float64{math.NaN(), math.Inf(1), 1e300, 9e5} {
		*trial.intent() = ecs.Intent{Goal: ecs.SomePoint(geom.V3(0, v, v)), Within: v, Speed: 9}
		trial.wait(0.2)
		*trial.intent() = ecs.Intent{Goal: ecs.SomePoint(geom.V3(0, 30, 0)), Within: -v, Speed: 9}
		trial.wait(0.2)
	}
	if _, err := trial.World.Save(); err != nil || !trial.feet().Finite() || trial.fell > 0.5 {
		t.Errorf("it is at %v; saving: %v", trial.feet(), err)
	}
}

// BenchmarkSlowestTick reports the longest that navigation takes of one tick, from a cold mesh, while an animal finds its way.
// Each tick counts by its quickest run, which leaves out what the rest of the machine was doing.
func BenchmarkSlowestTick(b *testing.B) {
	forest := func() *plan {
		return newPlan(0).ravine().addf("[[scatter]]\nprefab = 'fir'\ndensity = 150\n[[scatter]]\nprefab = 'boulder'\ndensity = 40")
	}
	for name, p := range map[string]*plan{
		"bridge": newPlan(0).ravine().bridge(60, 4), "rubble": newPlan(0).ravine().bridge(60, 4).rubble(0, -22),
		"forest": forest().bridge(60, 4), "no way": forest(),
	} {
		b.Run(name, func(b *testing.B) {
			level, catalogue := open(b, p.animal(raptor, 0, -30, 0).String())
			var began time.Time
			var ticks []time.Duration
			clock := func(name string, step func(*ecs.World)) systems.Plugin {
				return systems.Plugin{Name: name, Build: func(g *systems.Game) error {
					g.Add(systems.Steer, ecs.System{Name: name, Step: func() { step(g.World) }})
					return nil
				}}
			}
			plugins := systems.DefaultPlugins().Before("navigation", clock("start", func(*ecs.World) { began = time.Now() })).
				After("navigation", clock("stop", func(w *ecs.World) {
					if took, i := time.Since(began), int(w.Tick())-1; i < len(ticks) {
						ticks[i] = min(ticks[i], took)
					} else {
						ticks = append(ticks, took)
					}
				}))
			for b.Loop() {
				trial := begin(b, level, systems.Options{Catalogue: catalogue, NoScripts: true, Plugins: plugins})
				trial.send(geom.V3(0, 30, 0), 1)
				if !trial.until(5, func() bool { return len(trial.route().Corners) > 0 }) {
					b.Fatal("it has no path:", trial.route())
				}
			}
			b.ReportMetric(float64(slices.Max(ticks))/float64(time.Millisecond), "ms/slowest-tick")
			b.ReportMetric(float64(len(ticks)), "ticks")
		})
	}
}
