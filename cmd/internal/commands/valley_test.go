package commands

import (
	"io"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/cmd/internal/cli"
	"github.com/cycad-engine/cycad/cmd/internal/session"
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/testenv"
)

// headway is where and when an animal last got somewhere, or had nowhere to go.
type headway struct {
	at   geom.Vec2
	when float64
}

func TestTheValleyLivesWhenLeftAlone(t *testing.T) {
	testenv.Long(t)
	const seconds, maxStuckSeconds, minHeadwayMetres = 30 * 60, 30, 2
	run, err := session.Open(session.Setup{Level: "base:valley"}, &cli.Streams{Result: io.Discard, Log: io.Discard})
	if err != nil {
		t.Fatal(err)
	}
	defer run.Close()
	w, spent, kills, last := run.World, map[string]int{}, 0, map[ecs.ID]headway{}
	for range seconds {
		for range ecs.TickRate {
			run.Step(ecs.Input{})
			kills += len(ecs.Deaths.Read(w))
		}
		for id, thought := range ecs.AIStates.All(w) {
			at, intent := ecs.Transforms.Get(w, id).Position, ecs.Intents.Get(w, id)
			if ground, over := w.Level.Terrain.Height(at.XY()); !over || at.Z < ground {
				t.Fatalf("at %.0f s %s is under the ground at %.1f", w.Time(), w.Name(id), at)
			}
			thinking := thought.Thinking(w, id)
			if thinking {
				spent[thought.Behaviour]++
			}
			going := thinking && intent.Goal.Set && !ecs.Activities.Get(w, id).Arrived
			if !going || at.XY().Dist(last[id].at) > minHeadwayMetres {
				last[id] = headway{at.XY(), w.Time()}
			} else if w.Time()-last[id].when > maxStuckSeconds {
				t.Errorf("at %.0f s %s is stuck at %.1f in %s", w.Time(), w.Name(id), at, thought.Behaviour)
				delete(last, id)
			}
		}
	}
	t.Logf("%d kills; animal-seconds by behaviour: %v", kills, spent)
	for _, behaviour := range []string{"base:graze", "base:drink", "base:attack", "base:flee", "base:feed"} {
		if spent[behaviour] == 0 {
			t.Errorf("no animal was seen in %s", behaviour)
		}
	}
	if kills == 0 || !ecs.Alive(w, ecs.PlayerID) {
		t.Errorf("there were %d kills, and the player is %s", kills, ecs.OutcomeOf(w))
	}
	hunters := 0
	for id := range ecs.AIStates.All(w) {
		if strings.HasPrefix(w.Name(id), "raptor-") && ecs.Alive(w, id) {
			hunters++
		}
	}
	t.Logf("%d of the pack live", hunters)
	if hunters < 2 {
		t.Error("there is no pack left")
	}
	if errors := run.Scripts().Errors(); len(errors) > 0 {
		t.Errorf("scripts failed: %q", errors)
	}
}
