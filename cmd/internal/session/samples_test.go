package session_test

import (
	"flag"
	"fmt"
	"os"
	"testing"

	"github.com/cycad-engine/cycad/cmd/internal/session"
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/internal/formats/savefile"
)

var addSamples = flag.Bool("add-samples", false, "write the current format's samples, if there are none")

// A sample's save is made after the first stretch of its walk, and its replay holds both.
const savedTick, lastTick = 30, 90

func samplePaths(format int) (save, replay string) {
	return fmt.Sprintf("testdata/format-%d.sav", format), fmt.Sprintf("testdata/format-%d.replay", format)
}

// The samples stand for players' files: if one stops loading, mend the code and not the sample.
// Hashes are not compared, since they follow every change to the simulation.
func TestFilesOfEveryFormatStillLoad(t *testing.T) {
	save, replay := samplePaths(savefile.Format)
	if _, err := os.Stat(save); err != nil && *addSamples {
		r := open(t, session.Setup{Level: yard, Flags: seeded(5), Record: true})
		r.walk(savedTick)
		must(t, r.Write(save, ""))
		r.walk(lastTick - savedTick)
		must(t, r.Write("", replay))
	}
	for format := 1; format <= savefile.Format; format++ {
		save, replay := samplePaths(format)
		for start, setup := range map[int64]session.Setup{
			savedTick: {Level: yard, Load: save, Replay: replay},
			0:         {Level: yard, Replay: replay},
		} {
			r := open(t, setup)
			if r.World.Tick() != start || r.World.Seed() != 5 || r.World.Find("crate-1") == ecs.None {
				t.Errorf("%+v starts at tick %d with seed %d", setup, r.World.Tick(), r.World.Seed())
			}
			r.finishReplay()
			if at := ecs.Transforms.Get(r.World, ecs.PlayerID).Position; r.World.Tick() != lastTick || at.Y < 2 || at.X >= 0 {
				t.Errorf("%+v ends at tick %d with the player at %v, want a walk ahead and to the left", setup, r.World.Tick(), at)
			}
		}
	}
}
