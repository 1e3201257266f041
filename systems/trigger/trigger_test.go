package trigger

import (
	"io"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

func TestAThingThatIsNamedAfterItSpawnsLeavesNothingBehind(t *testing.T) {
	w := ecs.NewWorld(&asset.Level{}, nil, 1)
	triggers := New(w, nil, io.Discard)
	w.Schedule(triggers.System())
	w.Populate()
	id, err := w.Create("", geom.Identity())
	if err != nil {
		t.Fatal(err)
	}
	ecs.Identities.Get(w, id).Name = "base:crate #2"
	w.Remove(id)
	if len(triggers.things) != 0 {
		t.Errorf("the index still holds %v", triggers.things)
	}
}
