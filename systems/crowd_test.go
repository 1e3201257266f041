package systems_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/systems"
)

// farHunt is a level in which a raptor and its prey, the first two objects, are 450 m from a player who stands among a number of dormant animals.
func farHunt(bystanders int) string {
	text := `format = 1
terrain = { generator = "hills", size = 1200, cells = 100, height = 6, erosion = 0 }
player = { position = [0, 0] }
[[creature]]
species = "base:raptor"
position = [450, 0]
mind = { drives = { hunger = 1 } }
[[creature]]
species = "base:parasaurolophus"
position = [450, 25]
scale = 0.4
`
	var crowd strings.Builder
	for i := range bystanders {
		fmt.Fprintf(&crowd, "[[creature]]\nspecies = 'base:raptor'\nposition = [%d, %d]\nmind = { wake_range = 1 }\n", i%8*8+10, i/8*8)
	}
	return text + crowd.String()
}

func TestOnlyTheFarAnimalsOfACrowdAreRemoteAndTheyStillHunt(t *testing.T) {
	catalogue, hunter, prey := baseCatalogue(t), ecs.ObjectID(0), ecs.ObjectID(1)
	few := newGame(t, levelWritten(farHunt(48))(t, catalogue), catalogue)
	if letPass(few, 50); ecs.Remotes.Len(few.World) > 0 {
		t.Error("one of only 50 animals is remote")
	}
	g := newGame(t, levelWritten(farHunt(50))(t, catalogue), catalogue)
	w := g.World
	if letPass(g, 50); ecs.Remotes.Len(w) != 2 || ecs.SlowingOf(w, hunter) != ecs.MaxSlowing {
		t.Fatalf("%d animals are remote", ecs.Remotes.Len(w))
	}
	for id := range ecs.Builds.All(w) {
		if id > prey {
			ecs.Builds.Remove(w, id) // to save the time of posing it
			ecs.Walkers.Remove(w, id)
		}
	}
	snout := ecs.Builds.Get(w, hunter).Rig.Head
	for ecs.Healths.Get(w, prey).Fraction() == 1 {
		if letPass(g, 1); w.Time() > 60 {
			t.Fatalf("a minute on, the raptor is in %q and has not bitten", ecs.AIStates.Get(w, hunter).Behaviour)
		}
		head := ecs.Transforms.Get(w, hunter).Apply(ecs.Poses.Get(w, hunter).Joints[snout].Position)
		if gap := ecs.HitBoxes.Get(w, hunter)[asset.Head].Box.Nearest(head).Dist(head); gap > 0.15 {
			t.Fatalf("at tick %d its head is %.2f m from its hit box", w.Tick(), gap)
		}
	}
	t.Logf("bitten after %.1f s", w.Time())
	if letPass(g, 1); ecs.Remotes.Has(w, prey) {
		t.Error("a wounded animal is remote")
	}
}

// remoteAnimals has two animals far from the player, in a crowd.
func remoteAnimals() resumeCase {
	return resumeCase{
		name: "remote animals", ticks: 110, level: levelWritten(farHunt(50)),
		confirm: func(t *testing.T, g *systems.Game) {
			t.Helper()
			if !ecs.Remotes.Has(g.World, ecs.ObjectID(0)) || ecs.Activities.Get(g.World, ecs.ObjectID(0)).Travelled == 0 {
				t.Error("the raptor is not remote, or has not moved")
			}
		},
	}
}
