package commands

import (
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/ecs/testenv"
)

// viewStrip runs view with small frames, and returns its picture and its report.
func viewStrip(t *testing.T, arguments ...string) (image.Image, string) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "strip.png")
	run := invoke(append([]string{"view", "-o", path, "--size", "96x64", "--frames", "2", "--ground", "flat"}, arguments...)...)
	file, err := os.Open(path)
	if run.status != 0 || err != nil {
		t.Fatalf("%q: %+v", arguments, run)
	}
	defer file.Close() //nolint:errcheck // it was only read
	picture, err := png.Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	return picture, run.result
}

// differing counts the pixels, below the caption, in which a frame differs from one so far to the right in another strip.
func differing(a, b image.Image, shift int) (count int) {
	for y := 14; y < 64; y++ {
		for x := range 96 {
			if a.At(x, y) != b.At(x+shift, y) {
				count++
			}
		}
	}
	return count
}

func TestViewWalksASpecies(t *testing.T) {
	picture, report := viewStrip(t, "base:raptor", "--side", "right,front")
	if size := picture.Bounds().Size(); size != image.Pt(2*96, 2*64) {
		t.Errorf("the strip is %v", size)
	}
	if !strings.Contains(report, "2 legs") || !strings.Contains(report, "walk, ") || strings.Contains(report, "0.0 m/s") {
		t.Errorf("report: %s", report)
	}
	if differing(picture, picture, 96) == 0 {
		t.Error("both frames are the same")
	}
}

func TestViewOverlaysChangeThePicture(t *testing.T) {
	plain, _ := viewStrip(t, "base:raptor", "--still")
	for _, flag := range []string{"--skeleton", "--weights", "--boxes", "--textures", "--head", "--detail=3"} {
		if picture, _ := viewStrip(t, "base:raptor", "--still", flag); differing(plain, picture, 0) < 20 {
			t.Errorf("%s shows nothing", flag)
		}
	}
}

func TestViewPlaysAFilesOwnClip(t *testing.T) {
	picture, report := viewStrip(t, testenv.Data(t, "gltf", "Fox.glb"), "--clip", "run")
	if !strings.Contains(report, "clip 3 of 3: Run") || differing(picture, picture, 96) == 0 {
		t.Errorf("the fox does not run: %s", report)
	}
}

func TestViewSaysWhyItRefuses(t *testing.T) {
	for arguments, want := range map[string]string{
		"base:crate --gait walk":          "cannot walk",
		"base:crate --clip idle":          "no one clip",
		"base:crate --detail 2":           "--detail",
		"base:crate --gait hop":           "stand, walk",
		"base:crate --size 8000x8000":     "limit",
		"base:raptr":                      `"base:raptor"`,
		"missing.glb":                     "missing.glb",
		testLevel:                         "--object",
		testLevel + " --object no-such-1": "no object",
	} {
		run := invoke(append([]string{"view", "-o", filepath.Join(t.TempDir(), "a.png")}, strings.Fields(arguments)...)...)
		if run.status != 1 || !strings.Contains(run.log, want) {
			t.Errorf("%s: %+v, want %q", arguments, run, want)
		}
	}
}

func TestInspectModelsAndTheirLibraries(t *testing.T) {
	type counts struct{ Joints, Triangles, Legs, Rotations int }
	for file, want := range map[string]counts{
		"gltf/Triceratops.glb":                   {29, 1332, 4, 0},
		"gltf/BoxInterleaved.glb":                {0, 12, 0, 0},
		"jpog-synthetic/Data/Models/SynRapt.tmd": {25, 736, 2, 0},
		"jpog-synthetic/Data/Models/Dsyn.tkl":    {Rotations: 180},
	} {
		if have := invokeJSON[counts](t, "inspect", testenv.Data(t, file)); have != want {
			t.Errorf("%s: %+v, want %+v", file, have, want)
		}
	}
	if run := invoke("inspect", testenv.Data(t, "jpog-synthetic/Data/matlibs/dinos_synth.tml")); !strings.Contains(run.result, "6 textures and 5 materials") {
		t.Errorf("%+v", run)
	}
}
