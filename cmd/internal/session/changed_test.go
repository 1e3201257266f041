package session_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/cmd/internal/session"
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
)

func writeLevel(t *testing.T, things ...string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "level.toml")
	text := "format = 1\nname = 'Field'\n[terrain]\ngenerator = 'flat'\nsize = 60\n[player]\nposition = [0, 0]\n"
	must(t, os.WriteFile(path, []byte(text+strings.Join(things, "")), 0o600))
	return path
}

func object(name, prefab, position string) string {
	return fmt.Sprintf("[[object]]\nname = %q\nprefab = %q\nposition = [%s]\n", name, prefab, position)
}

func (r run) placeOf(t *testing.T, name string) geom.Vec3 {
	t.Helper()
	at := ecs.Transforms.Get(r.World, r.World.Find(name))
	if at == nil {
		t.Fatalf("there is no %q", name)
	}
	return at.Position
}

func TestASaveLoadsWhatItCanIntoAnEditedLevel(t *testing.T) {
	mod := t.TempDir()
	must(t, os.WriteFile(filepath.Join(mod, "mod.toml"), []byte("format = 1\nid = 'extra'\nversion = '1.0.0'"), 0o600))
	must(t, os.Mkdir(filepath.Join(mod, "prefabs"), 0o700))
	must(t, os.WriteFile(filepath.Join(mod, "prefabs", "box.toml"), []byte("format = 1\nextends = 'base:crate'"), 0o600))
	falling := object("falling", "base:crate", "5, 5, 9")
	before := writeLevel(t, object("gun", "base:revolver", "0, 0.7"), falling, object("stone", "base:boulder", "-9, 9"),
		"[[creature]]\nname = 'beast'\nspecies = 'base:raptor'\nposition = [20, 20]\n")
	after := writeLevel(t, object("newcomer", "base:crate", "-5, 5, 3"), object("stone", "base:boulder", "-9, -9"),
		object("beast", "base:crate", "20, 20"), falling)

	first := open(t, session.Setup{Level: before, Flags: session.Flags{Mods: []string{mod}}})
	for name, prefab := range map[string]string{"spawned": "base:crate", "modded": "extra:box"} {
		_, err := first.World.Spawn(prefab, name, geom.At(geom.V3(10, -float64(2*len(name)), 1)))
		must(t, err)
	}
	pilot, err := first.Scripts().PilotFrom("pilot.lua", []byte(`pilot.take("gun")`))
	must(t, err)
	defer pilot.Close()
	for !pilot.Finished() {
		first.Step(pilot.Input())
	}
	must(t, pilot.Err())
	save, again := filepath.Join(t.TempDir(), "a.sav"), filepath.Join(t.TempDir(), "b.sav")
	must(t, first.Write(save, ""))

	second := open(t, session.Setup{Level: after, Load: save})
	for _, want := range []string{
		`the mod "extra"`, `no longer have them: "gun", "beast", "modded"`, `added: "newcomer", "beast"`, `new places: "stone"`,
	} {
		if !strings.Contains(strings.Join(second.Differences, "\n"), want) || !strings.Contains(second.log.String(), want) {
			t.Errorf("the differences lack %s: %s", want, second.log)
		}
	}
	for _, kept := range []string{"Player", "falling", "spawned"} {
		if was, is := first.placeOf(t, kept), second.placeOf(t, kept); was != is || first.World.Find(kept) != second.World.Find(kept) {
			t.Errorf("%s was at %v and is at %v, or has another id", kept, was, is)
		}
	}
	if held := ecs.Arms.Get(second.World, ecs.PlayerID).Held; held != ecs.None || second.placeOf(t, "stone").Y != -9 {
		t.Errorf("the player holds %d, and the stone is at %v", held, second.placeOf(t, "stone"))
	}

	// From here on it is an ordinary game, whose saves are exact.
	second.walk(10)
	must(t, second.Write(again, ""))
	third := open(t, session.Setup{Level: after, Load: again})
	second.walk(90)
	third.walk(90)
	if second.hash(t) != third.hash(t) || len(third.Differences) > 0 {
		t.Errorf("a second save gave hash %s, not %s, and differences %q", third.hash(t), second.hash(t), third.Differences)
	}
	if z := second.placeOf(t, "newcomer").Z; z > 1 {
		t.Errorf("the new crate hangs at %.1f m", z)
	}
}

// savedAndEdited plays one level for a second, and loads its save into another.
func savedAndEdited(t *testing.T, play func(*ecs.World), before, after []string) run {
	t.Helper()
	first, save := open(t, session.Setup{Level: writeLevel(t, before...)}), filepath.Join(t.TempDir(), "a.sav")
	play(first.World)
	for range ecs.TickRate {
		first.Step(ecs.Input{})
	}
	must(t, first.Write(save, ""))
	second := open(t, session.Setup{Level: writeLevel(t, after...), Load: save})
	for range ecs.TickRate {
		second.Step(ecs.Input{})
	}
	return second
}

func TestAnUnnamedCreatureKeepsItsFateWhenAnotherIsPutBeforeIt(t *testing.T) {
	raptor, triceratops := "[[creature]]\nspecies = 'base:raptor'\nposition = [20, 20]\n", "[[creature]]\nspecies = 'base:triceratops'\nposition = [-20, 9]\n"
	kill := func(w *ecs.World) { ecs.Harms.Send(w, ecs.Harm{Victim: ecs.ObjectID(0), Points: 1e5}) }
	w := savedAndEdited(t, kill, []string{raptor}, []string{triceratops, raptor}).World
	var fates []string
	for id, creature := range ecs.Creatures.All(w) {
		fates = append(fates, fmt.Sprintf("%s %s %t", w.Name(id), creature.Species, ecs.Alive(w, id)))
	}
	if got := strings.Join(fates, ", "); got != "creature #2 base:raptor false, creature #1 base:triceratops true" {
		t.Errorf("got %s", got)
	}
}

func TestEditedValuesShowInAnOlderSave(t *testing.T) {
	things := func(size, mass, points int) []string {
		return []string{
			fmt.Sprintf("[[object]]\nname = 'box'\ngenerator = 'box'\nposition = [9, 0]\nloose = true\nsize = %d\nmass = %d\n", size, mass),
			fmt.Sprintf("[[creature]]\nname = 'beast'\nspecies = 'base:triceratops'\nposition = [-20, 9]\nvitals.points = %d\nbuild.mass = %d\n", points, 10*mass),
		}
	}
	r := savedAndEdited(t, func(*ecs.World) {}, things(1, 10, 900), things(3, 500, 50))
	w := r.World
	body, health, walker := ecs.Bodies.Get(w, w.Find("box")), ecs.Healths.Get(w, w.Find("beast")), ecs.Walkers.Get(w, w.Find("beast"))
	if z := r.placeOf(t, "box").Z; body.ScaledMass != 500 || z < 1.45 || z > 1.55 || health.Points != 50 || health.Max != 50 || walker.Mass != 5000 {
		t.Errorf("the box has %+v at height %.2f, and the beast %+v and %g kg", body, z, health, walker.Mass)
	}
}
