package commands

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/ecs/testenv"
)

type inspectedLevel struct {
	Objects []objectDescription
	Heights []*float64
	Files   []containerDescription
}

func TestInspectGivesObjectsAndHeights(t *testing.T) {
	got := invokeJSON[inspectedLevel](t, "inspect", testLevel, "--height", "-1,2", "--height", "1e6,0")
	if len(got.Objects) == 0 || got.Objects[0].Class != "base:crate" || got.Objects[0].Triangles == 0 {
		t.Errorf("got the objects %+v", got.Objects)
	}
	if len(got.Heights) != 2 || got.Heights[0] == nil || *got.Heights[0] != 0 || got.Heights[1] != nil {
		t.Errorf("got the heights %v", got.Heights)
	}
}

func TestInspectTheDemo(t *testing.T) {
	demo := testenv.Data(t, "trespasser-demo")
	level := invokeJSON[inspectedLevel](t, "inspect", demo, "--tables")
	if rex := level.Objects[70]; len(level.Objects) != 2747 || rex.Class != "CAnimal" || rex.Triangles != 426 || rex.Properties["Mesh"] != "TRex_Alpha_A" {
		t.Errorf("got %d objects, with %+v", len(level.Objects), rex)
	}
	if len(level.Files) != 2 || len(level.Files[1].Sections) != 2697 || len(level.Files[1].Symbols) != 3588 {
		t.Error("the tables are incomplete")
	}
	terrain := invokeJSON[inspectedLevel](t, "inspect", filepath.Join(demo, "pv.wtd"), "--height", "-255,1000")
	if math.Abs(*terrain.Heights[0]-11.0237) > 0.001 {
		t.Errorf("got the height %g", *terrain.Heights[0])
	}
	if run := invoke("inspect", filepath.Join(demo, "demo-130.pid"), "--height", "0,0"); run.status != 1 || !strings.Contains(run.log, "needs a level") {
		t.Errorf("the height of a texture directory: %+v", run)
	}
}

func TestInspectNamesAnEmptyFile(t *testing.T) {
	for _, name := range []string{"a.SCN", "a.grf", "a.wtd", "a.pid", "a.swp", "a.spz", "a.spp", "a.unknown"} {
		path := filepath.Join(t.TempDir(), name)
		if err := os.WriteFile(path, nil, 0o600); err != nil {
			t.Fatal(err)
		}
		if run := invoke("inspect", path); run.status != 1 || run.result != "" || !strings.Contains(run.log, name) {
			t.Errorf("%s: %+v", name, run)
		}
	}
}
