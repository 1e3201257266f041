package systems_test

import (
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
)

func TestLashingAThingThatCannotGiveDoesNoHarm(t *testing.T) {
	for name, frozen := range map[string]bool{"frozen": true, "against a wall": false} {
		h := handle(t, "[[creature]]\nname = 'rex'\nspecies = 'base:tyrannosaurus'\nposition = [12, 0]",
			block("cabinet", 13.3, -5, geom.V3(0.8, 0.8, 3.6), 90), block("wall", 14, -5, geom.V3(0.5, 1, 1.9), 0))
		h.Physics().Freeze(h.id("cabinet"), frozen)
		*ecs.Intents.Get(h.World, h.id("rex")) = ecs.Intent{Action: ecs.TailSwipe, Target: ecs.SomePoint(h.place("cabinet"))}
		fastest := 0.0
		h.each = func() {
			for _, contact := range ecs.Contacts.Read(h.World) {
				fastest = max(fastest, contact.Closing)
			}
		}
		h.wait(2)
		if harm := h.harmTo("rex", ecs.ByImpact); harm > 0 || fastest < 10 {
			t.Errorf("%s: the tail met it at %.1f m/s, for %.0f points", name, fastest, harm)
		}
	}
}
