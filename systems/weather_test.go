package systems_test

import (
	"math"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/systems"
)

func hourOf(game *systems.Game) float64 { return game.Environment().Clock.At(game.World.Time()) }

func TestTheHourRunsAndChangesForwards(t *testing.T) {
	h := trip(t, "[time]\nhour = 23\nspeed = 3600")
	wantHour := func(when string, want float64) {
		t.Helper()
		if got := hourOf(h.Game); math.Abs(got-want) > 0.1 {
			t.Errorf("%s it is %.2f, want %v", when, got, want)
		}
	}
	h.ticks(2 * ecs.TickRate)
	wantHour("after two seconds", 1)
	h.do(asset.SetAir{Air: asset.Air{Time: asset.TimeKeys{Speed: new(0.0)}}})
	h.ticks(ecs.TickRate / 2)
	wantHour("once it is stopped", 1)
	h.do(asset.SetAir{Air: asset.Air{Time: asset.TimeKeys{Hour: new(23.0)}, Rain: asset.RainKeys{Amount: new(1.0)}}, Seconds: 20})
	h.ticks(10 * ecs.TickRate)
	wantHour("half way to 23", 12)
	if rain := h.Environment().Rain; math.Abs(rain-0.5) > 0.02 {
		t.Errorf("half way, the rain is %v", rain)
	}
	h.ticks(10*ecs.TickRate + 2)
	if e := h.scene().Environment; e.Rain != 1 || e.Clock.At(h.World.Time()) != 23 {
		t.Errorf("in the end the rain is %v and the clock %+v", e.Rain, e.Clock)
	}
}

func changingWeather() resumeCase {
	change := rule("storm", "", `action = "air";seconds = 1;time = { hour = 22, speed = 60 };rain = { amount = 0.8 };mist = { distance = 30 }`)
	return resumeCase{
		name: "night, rain and mist come on", level: levelWritten(bareGround(change, raptorAt("raptor", 0, 28, 180))), ticks: 2 * ecs.TickRate,
		prepare: func(_ *testing.T, game *systems.Game) { ecs.Fires.Send(game.World, ecs.Firing{Trigger: "storm"}) },
		confirm: func(t *testing.T, game *systems.Game) {
			if e := game.Environment(); e.Rain != 0.8 || e.Mist.Half != 30 || math.Abs(hourOf(game)-22.03) > 0.01 {
				t.Errorf("at %v the rain is %v and the mist %+v", hourOf(game), e.Rain, e.Mist)
			}
		},
	}
}

func TestAnimalsSeeByTheLightAndTheAir(t *testing.T) {
	const night = "[time]\nhour = 0"
	for name, c := range map[string]struct {
		air   string
		apart float64
		seen  bool
	}{
		"by day":         {"", 56, true},
		"by night":       {night, 56, false},
		"near by night":  {night, 25, true},
		"under a lamp":   {night + "\n[[light]]\nposition = [0, -28, 3]", 56, true},
		"in rain":        {"[rain]\namount = 1", 56, false},
		"in mist":        {"[mist]\ndistance = 10\nheight = 9", 30, false},
		"above the mist": {"[mist]\ndistance = 10\nheight = -9", 30, true},
	} {
		h := trip(t, c.air, raptorAt("raptor", 0, c.apart-28, 180))
		ecs.Transforms.Get(h.World, ecs.PlayerID).Position.Y = -28
		h.ticks(ecs.TickRate / 4)
		known := ecs.Perceptions.Get(h.World, h.id("raptor")).Of(ecs.PlayerID)
		if seen := known != nil && known.Visible; seen != c.seen {
			t.Errorf("%s, it is %v that the player is seen from %v m", name, seen, c.apart)
		}
	}
}
