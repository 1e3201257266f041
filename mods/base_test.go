package mods

import (
	"math"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

func TestBuiltInMod(t *testing.T) {
	c := loaded(t, Options{})
	t.Run("every asset loads, with ever fewer triangles", func(t *testing.T) {
		for _, name := range append(c.Prefabs(), c.Species()...) {
			p, err := c.Prefab(name)
			if err != nil {
				t.Fatal(err)
			}
			if ecs.ModelOf(p) == nil {
				continue
			}
			checkModel(t, name, p)
			for i, detail := range ecs.ModelOf(p).Details[1:] {
				if before := ecs.ModelOf(p).Details[i]; detail.Mesh.TriangleCount() > before.Mesh.TriangleCount() || i > 0 && detail.Below >= before.Below {
					t.Errorf("%s: detail %d is no coarser than the one before", name, i+1)
				}
			}
		}
	})
	for _, name := range c.Levels() {
		l := opened(t, c, name)
		if len(l.Warnings) > 0 {
			t.Errorf("%s: %q", name, l.Warnings)
		}
		if name == "base:valley" {
			t.Run("the valley is wide and has no way out", func(t *testing.T) { checkEnclosed(t, l) })
		}
		if name == "base:shore" {
			t.Run("no swim leads round the shore's moat", func(t *testing.T) { checkMoatCannotBeSkirted(t, l) })
		}
	}
}

// checkEnclosed spreads from the start over all ground that is not much too steep to walk on.
func checkEnclosed(t *testing.T, l *asset.Level) {
	const step, steepestDegrees, minHectares = 2, 55, 45
	side := int(l.Terrain.Bounds.Size().X / step)
	seen := make([]bool, side*side)
	corner := l.Terrain.Bounds.Min.XY()
	start := l.Start.Position.XY().Sub(corner).Scale(1.0 / step)
	queue := []int{int(start.Y)*side + int(start.X)}
	for head := 0; head < len(queue); head++ {
		if x, y := queue[head]%side, queue[head]/side; min(x, y) == 0 || max(x, y) == side-1 {
			t.Fatalf("the edge can be reached at %v", corner.Add(geom.V2(float64(x), float64(y)).Scale(step)))
		}
		for _, way := range []int{1, -1, side, -side} {
			if i := queue[head] + way; !seen[i] {
				seen[i] = true
				at := corner.Add(geom.V2(float64(i%side), float64(i/side)).Scale(step))
				if l.Terrain.Normal(at).Z > math.Cos(geom.Radians(steepestDegrees)) {
					queue = append(queue, i)
				}
			}
		}
	}
	if hectares := len(queue) * step * step / 10_000; hectares < minHectares {
		t.Errorf("only %d hectares can be reached", hectares)
	}
}

// checkMoatCannotBeSkirted spreads from the start over all water, down any slope and up those that can nearly be walked.
func checkMoatCannotBeSkirted(t *testing.T, l *asset.Level) {
	const step, steepestDegrees, moatRadius = 3, 40, 16
	moat, beyond := geom.V2(15, -168), geom.V2(0, -140)
	surface := func(at geom.Vec2) (float64, bool) {
		height, over := l.Terrain.Height(at)
		return max(0, height), over
	}
	start := l.Start.Position.XY()
	start = geom.V2(math.Round(start.X), math.Round(start.Y))
	seen, queue := map[geom.Vec2]bool{start: true}, []geom.Vec2{start}
	for head := 0; head < len(queue); head++ {
		from := queue[head]
		if from.Dist(beyond) < step {
			t.Fatalf("%v can be reached", from)
		}
		here, _ := surface(from)
		for _, way := range []geom.Vec2{{X: step}, {X: -step}, {Y: step}, {Y: -step}} {
			to := from.Add(way)
			there, over := surface(to)
			climbs := there > here && l.Terrain.Normal(to).Z < math.Cos(geom.Radians(steepestDegrees))
			if over && !seen[to] && !climbs && to.Dist(moat) > moatRadius {
				seen[to], queue = true, append(queue, to)
			}
		}
	}
	if !seen[start.Add(geom.V2(40*step, 0))] {
		t.Error("the bay was not reached")
	}
}

func BenchmarkOpenValley(b *testing.B) {
	for b.Loop() {
		if _, err := loaded(b, Options{}).Open("base:valley", nil); err != nil {
			b.Fatal(err)
		}
	}
}
