package weather

import (
	"math"
	"testing"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/internal/rgb"
)

func atHour(hour float64) Look {
	e := asset.DefaultEnvironment()
	e.Clock = asset.Clock{Set: true, Hour: hour}
	return At(&e, 0)
}

func TestNoonLooksAsTheLevelSays(t *testing.T) {
	e := asset.DefaultEnvironment()
	if plain := At(&e, 1e4); plain.Environment != e || plain.Clear != Unchanged || plain.Cloud != Unchanged {
		t.Errorf("without a clock it is %+v", plain)
	}
	noon := atHour(asset.Noon)
	if noon.Clock = e.Clock; noon.Environment != e || noon.Clear != Unchanged || noon.Stars != 0 {
		t.Errorf("at noon it is %+v", noon)
	}
}

func TestADayHasNoJumps(t *testing.T) {
	const step = 1.0 / 120 // hours
	before := atHour(0)
	for hour := step; hour <= 24; hour += step {
		now := atHour(hour)
		change := max(vector(now.Sun).Dist(vector(before.Sun)), vector(now.Ambient).Dist(vector(before.Ambient)), rgb.Vector(now.Fog.Colour).Dist(rgb.Vector(before.Fog.Colour)))
		turn := now.SunDirection.Dist(before.SunDirection) * brightness(vector(now.Sun))
		if change > 0.05 || turn > 0.04 || now.SunDirection.Z >= 0 || math.Abs(now.SunDirection.Len()-1) > 1e-9 {
			t.Fatalf("at %.2f the colours change by %.3f, and the light turns by %.3f to %v", hour, change, turn, now.SunDirection)
		}
		before = now
	}
}

func TestTheSunRisesAndSetsAndTheStarsTurnWithIt(t *testing.T) {
	dawn, noon, dusk, night := atHour(6), atHour(12), atHour(18), atHour(23)
	if math.Abs(dawn.ToSun.Z) > 1e-9 || dawn.ToSun.Dist(dusk.ToSun.Neg()) > 1e-9 || noon.ToSun.Cross(dusk.ToSun).Z >= 0 {
		t.Errorf("the sun goes from %v by %v to %v", dawn.ToSun, noon.ToSun, dusk.ToSun)
	}
	if got := night.Heavens.Rotate(noon.ToSun); got.Dist(night.ToSun) > 1e-9 {
		t.Errorf("the stars carry the sun to %v, and it is at %v", got, night.ToSun)
	}
	if night.Daylight() > 0.2 || noon.Daylight() != 1 || night.Stars != 1 || night.SunDisc != 0 || night.SunDirection.Dist(night.ToMoon.Neg()) > 0.01 {
		t.Errorf("by night it is %+v", night)
	}
}

func TestMistIsTheSumOfWhatARayPasses(t *testing.T) {
	mist := asset.Mist{Half: 30, Height: 2, Depth: 10}
	for _, ends := range [][2]geom.Vec3{{{}, {X: 30}}, {{Z: 7}, {X: 90, Z: 7}}, {{Z: 40}, {X: 50, Z: -9}}, {{Z: 13}, {X: 500, Z: 20}}} {
		const steps = 4000
		passed := 0.0
		for i := range steps {
			level := 1 + (mist.Height-ends[0].Lerp(ends[1], (float64(i)+0.5)/steps).Z)/mist.Depth
			passed += math.Pow(geom.Clamp(level, 0, 1), 3) * ends[0].Dist(ends[1]) / steps
		}
		if got, want := MistBetween(mist, ends[0], ends[1]), 1-math.Exp2(-passed/mist.Half); math.Abs(got-want) > 1e-4 {
			t.Errorf("between %v it hides %v, want %v", ends, got, want)
		}
	}
}
