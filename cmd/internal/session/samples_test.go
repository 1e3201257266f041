package session_test

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"go/token"
	"os"
	"slices"
	"testing"

	"github.com/fxamacker/cbor/v2"

	"github.com/cycad-engine/cycad/cmd/internal/session"
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/savefile"
)

var addSamples = flag.Bool("add-samples", false, "write the current format's samples, if there are none")

// A sample's save is made once the player has taken a gun and fired it. Its replay goes on as the player backs away.
const savedTick, lastTick, sampleSeed = 180, 240, 5

func samplePaths(format int) (save, replay string) {
	return fmt.Sprintf("testdata/format-%d.sav", format), fmt.Sprintf("testdata/format-%d.replay", format)
}

// inThePen completes a setup with the samples' own level and mod.
func inThePen(setup session.Setup) session.Setup {
	setup.Level, setup.Mods = "pen:pen", []string{"../../../systems/testdata/pen"}
	return setup
}

func writeSamples(t *testing.T, save, replay string) {
	t.Helper()
	r := open(t, inThePen(session.Setup{Flags: seeded(sampleSeed), Record: true}))
	pilot, err := r.Scripts().PilotFrom("pilot.lua", []byte(`pilot.take("gun"); pilot.fire()`))
	must(t, err)
	defer pilot.Close()
	for r.World.Tick() < savedTick {
		r.Step(pilot.Input())
	}
	must(t, errors.Join(pilot.Err(), r.Write(save, "")))
	for r.World.Tick() < lastTick {
		r.Step(ecs.Input{Forward: -1})
	}
	must(t, r.Write("", replay))
}

// The samples stand for players' files: if one stops loading, mend the code and not the sample.
// Hashes are not compared, since they follow every change to the simulation.
func TestFilesOfEveryFormatStillLoad(t *testing.T) {
	save, replay := samplePaths(savefile.Format)
	if _, err := os.Stat(save); err != nil && *addSamples {
		writeSamples(t, save, replay)
	}
	for format := 1; format <= savefile.Format; format++ {
		save, replay := samplePaths(format)
		for start, setup := range map[int64]session.Setup{savedTick: {Load: save, Replay: replay}, 0: {Replay: replay}} {
			r := open(t, inThePen(setup))
			if r.World.Tick() != start || r.World.Seed() != sampleSeed {
				t.Errorf("%+v starts at tick %d with seed %d", setup, r.World.Tick(), r.World.Seed())
			}
			if setup.Load != "" {
				checkSampleIsWhole(t, r, save)
			}
			r.finishReplay()
			if at := r.placeOf(t, "Player"); r.World.Tick() != lastTick || at.Y > -1 || len(r.Scripts().Errors()) > 0 {
				t.Errorf("%+v ends at tick %d with the player at %v, and the errors %q", setup, r.World.Tick(), at, r.Scripts().Errors())
			}
		}
	}
}

func checkSampleIsWhole(t *testing.T, r run, path string) {
	t.Helper()
	w := r.World
	gun, beast := w.Find("gun"), ecs.Healths.Get(w, w.Find("beast"))
	if ecs.Arms.Get(w, ecs.PlayerID).Held != gun || ecs.Magazines.Get(w, gun).Rounds != 5 || beast.Points != 90 {
		t.Errorf("the player has %+v, the gun %+v and the beast %+v", ecs.Arms.Get(w, ecs.PlayerID), ecs.Magazines.Get(w, gun), beast)
	}
	if dropped, lift := r.placeOf(t, "dropped"), r.placeOf(t, "lift"); dropped.Z > 1 || lift.Z < 0.3 {
		t.Errorf("the dropped block is at %v, and the lift at %v", dropped, lift)
	}
	file, err := os.ReadFile(path)
	must(t, err)
	save, err := savefile.ReadSave(path, bytes.NewReader(file))
	must(t, err)
	state, err := w.Save()
	must(t, err)
	var then, now any
	must(t, errors.Join(cbor.Unmarshal(save.State, &then), cbor.Unmarshal(state, &now)))
	spellOutRows(t, w, then, now)
	checkNamesAreKept(t, "", then, now)
}

// spellOutRows puts both states' components in one form, since a save holds only the fields that play has changed:
// each old row has the fields that it stored, and each new one all that its component has.
func spellOutRows(t *testing.T, w *ecs.World, then, now any) {
	t.Helper()
	oldParts, _ := then.(map[any]any)
	newParts, _ := now.(map[any]any)
	for _, c := range w.Components() {
		rows, _ := oldParts["component/"+c.Name].([]any)
		var stored, whole []any
		for _, row := range rows {
			keys, _ := row.(map[any]any)
			id, _ := keys["ID"].(uint64)
			old := keys["Value"]
			if old == nil {
				old = keys["Changed"]
			}
			value := c.Value(w, ecs.ID(id))
			if value == nil && keys["Gone"] == nil {
				t.Errorf("%s has lost its %s", w.Name(ecs.ID(id)), c.Name)
			}
			if body, ok := old.(map[any]any); ok && c.Name == ecs.Bodies.Name {
				delete(body, "SolverMass") // physics derives it
			}
			if drawing, ok := value.(*asset.Drawing); ok {
				drawing.Model = nil
			}
			data, err := cbor.Marshal(value)
			must(t, err)
			stored, whole = append(stored, old), append(whole, nil)
			must(t, cbor.Unmarshal(data, &whole[len(whole)-1]))
		}
		if rows != nil {
			oldParts["component/"+c.Name], newParts["component/"+c.Name] = stored, whole
		}
	}
}

// migrated lists the fields of format 1 that loading turns into others. Package actions tests what becomes of them.
var migrated = []string{".triggers/look.Picture", ".component/journey.Move", ".component/journey.Path"}

// replanned lists the fields of format 1 that held a search for a way. An animal keeps its goal, and searches again.
var replanned = []string{
	".navigation.Debt", ".component/route.Mark", ".component/route.Aside", ".component/route.Stalled",
	".component/route.Setbacks", ".component/route.Detour", ".component/route.Swerve",
}

// checkNamesAreKept finds a part of the state, or a field, that has been renamed and so would load as zero.
// The cure is a tag with the old name, such as `cbor:"Old"`.
func checkNamesAreKept(t *testing.T, path string, then, now any) {
	t.Helper()
	oldList, _ := then.([]any)
	newList, _ := now.([]any)
	for i := range min(len(oldList), len(newList)) {
		checkNamesAreKept(t, path, oldList[i], newList[i])
	}
	oldMap, _ := then.(map[any]any)
	newMap, _ := now.(map[any]any)
	for key, value := range oldMap {
		name := fmt.Sprint(key)
		if kept, ok := newMap[key]; ok {
			checkNamesAreKept(t, path+"."+name, value, kept)
		} else if newMap != nil && (path == "" || token.IsExported(name)) && !slices.Contains(slices.Concat(migrated, replanned), path+"."+name) {
			t.Errorf("%s.%s is no longer loaded", path, name)
		}
	}
}

// In format 1 the crate stood on the terrain, in the slab. It now stands on the slab, and play has moved it.
func TestFormat1KnowsAnUnnamedThingThatAFloorHasSinceRaised(t *testing.T) {
	r := open(t, session.Setup{Level: "testdata/floor.toml", Load: "testdata/floor.sav"})
	if at := r.placeOf(t, "object #2"); at.XY().Dist(geom.V2(9, 0)) > 0.01 {
		t.Errorf("the crate is at %v", at)
	}
}
