package main

import (
	"bytes"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/cycad-engine/cycad/ecs/testenv"
)

// It follows the steps in docs/program/framework.md, so the example can use nothing that another module cannot.
func TestFromAnotherModuleTrailsAreDrawnAndSaved(t *testing.T) {
	testenv.Long(t)
	clone, err := filepath.Abs("../../..")
	if err != nil {
		t.Fatal(err)
	}
	source, err := os.ReadFile("main.go")
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(t.TempDir())
	t.Setenv("CYCAD_MODS", "no-mods")
	for name, text := range map[string]string{
		"main.go":   string(source),
		"flat.toml": "format = 1\nname = 'Flat'\n[terrain]\ngenerator = 'flat'\nsize = 50\n[player]\nposition = [0, 0]\n",
		"walk.lua":  "pilot.walk_to(0, 8)\n",
	} {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	run := func(program string, arguments ...string) {
		t.Helper()
		if output, err := exec.CommandContext(t.Context(), program, arguments...).CombinedOutput(); err != nil {
			t.Fatalf("%s %q: %v\n%s", program, arguments, err, output)
		}
	}
	run("go", "mod", "init", "example.com/trails")
	run("go", "work", "init", ".", clone)
	run("go", "build", "-ldflags=-w", ".")

	// Both pictures look down on the path from the same place, with the player out of view.
	above := func(flags ...string) []byte {
		run("./trails", append([]string{"render", "flat.toml", "-o", "a.png", "--size", "64x64", "--at", "0,3,2", "--pitch", "-90"}, flags...)...)
		picture, err := os.ReadFile("a.png")
		if err != nil {
			t.Fatal(err)
		}
		return picture
	}
	run("./trails", "sim", "flat.toml", "--pilot", "walk.lua", "--save", "walked.sav")
	if before, after := amberPixels(t, above()), amberPixels(t, above("--load", "walked.sav")); before != 0 || after == 0 {
		t.Errorf("%d pixels show marks before the walk, and %d in its save", before, after)
	}
}

func amberPixels(t *testing.T, file []byte) (count int) {
	t.Helper()
	picture, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			if r, g, b, _ := picture.At(x, y).RGBA(); r > 0xc000 && r > g && r > 2*b {
				count++
			}
		}
	}
	return count
}
