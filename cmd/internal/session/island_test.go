package session_test

import (
	"testing"

	"github.com/cycad-engine/cycad/cmd/internal/session"
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/testenv"
)

// The samples were made by the release 87f8696, after 150 s of its own pilots. They stand for players' files,
// and must go on loading however the levels change.
func TestSavesOfTheFirstIslandLoadWithThePlayerOnFirmGround(t *testing.T) {
	testenv.Long(t)
	for level, stood := range map[string]geom.Vec2{"shore": geom.V2(-100.1, 94.5), "valley": geom.V2(-170.3, -338.2), "station": geom.V2(8.6, -3.8)} {
		t.Run(level, func(t *testing.T) {
			r := open(t, session.Setup{Level: "base:" + level, Load: "testdata/island-1/" + level + ".sav"})
			w, loaded := r.World, r.placeOf(t, "Player")
			t.Logf("the player is at %.1f; the differences: %q", loaded, r.Differences)
			for range 2 * ecs.TickRate {
				r.Step(ecs.Input{})
			}
			at, walker := r.placeOf(t, "Player"), ecs.Walkers.Get(w, ecs.PlayerID)
			if at.XY().Dist(stood) > 20 || at.Dist(loaded) > 1 || !walker.Grounded || ecs.Healths.Get(w, ecs.PlayerID).Fraction() < 1 {
				t.Errorf("the player was saved at %v and loaded at %v, and is now at %v with %+v", stood, loaded, at, walker.Footing)
			}
			for range ecs.TickRate / 2 {
				r.Step(ecs.Input{Forward: -1})
			}
			if r.placeOf(t, "Player").Dist(at) < 0.3 {
				t.Error("the player cannot walk")
			}
			if r.Campaign() == nil || ecs.OutcomeOf(w) != ecs.Playing || len(r.Scripts().Errors()) > 0 {
				t.Errorf("the player is %s in the campaign %v, with the errors %q", ecs.OutcomeOf(w), r.Campaign(), r.Scripts().Errors())
			}
		})
	}
}
