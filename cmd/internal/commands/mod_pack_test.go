package commands

import (
	"archive/zip"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
)

func zipNames(t *testing.T, path string) (names []string) {
	t.Helper()
	archive, err := zip.OpenReader(path)
	if err != nil {
		t.Fatal(err)
	}
	defer archive.Close() //nolint:errcheck // it was only read
	for _, member := range archive.File {
		names = append(names, member.Name)
	}
	return names
}

func TestPackHoldsWhatTheModUsesAndNoMore(t *testing.T) {
	const box = "format = 1\ngenerator = \"box\"\nsize = 1\n"
	needed := map[string]string{
		"mod.toml": manifest("m"), "README.md": "![A view](docs/view.png) [notes](TODO-private.txt)", "docs/view.png": "", "Licence.txt": "",
		"prefabs/b.toml": box + `texture = "../.art/t.png"`, ".art/t.png": greyPNG(t),
		"prefabs/c.toml": box + `texture = '..\ART\wood.PNG'`, "art/Wood.png": greyPNG(t),
		"ai/late.lua": "return {}", "Sounds/late.wav": silentWAV(t),
		"models/hut.gltf": triangleGLTF, "models/hut.bin": triangleBuffer, "models/hut.png": greyPNG(t), "models/license.txt": "",
		"overrides/absent/prefabs/x.toml": box + `texture = "m:art/x.png"`, "art/x.png": greyPNG(t),
	}
	workIn(t, nil)
	for name, text := range needed {
		addFiles(t, map[string]string{"m/" + name: text})
	}
	for _, name := range []string{"TODO-private.txt", "README.md.bak", ".git/config", ".art/draft.png", "art/wood.xcf", "models/hut.blend", "secrets.toml", "a.sav"} {
		addFiles(t, map[string]string{"m/" + name: "private"})
	}
	run := expectRun(t, 0, "mod pack m --mod m", "left out: TODO-private.txt")
	want := slices.Sorted(maps.Keys(needed))
	if got := zipNames(t, "m-1.0.0.zip"); !slices.Equal(got, want) {
		t.Errorf("the zip holds %q, want %q", got, want)
	}
	if listed := strings.Fields(run.result); !slices.Equal(listed, append(want, "m-1.0.0.zip")) {
		t.Errorf("it lists %q", listed)
	}
	expectRun(t, 0, "check m-1.0.0.zip", "no problems")
	expectRun(t, 0, "mod pack m --include art/*.xcf")
	if !slices.Contains(zipNames(t, "m-1.0.0.zip"), "art/wood.xcf") {
		t.Error("--include added nothing")
	}
	expectRun(t, 1, "mod pack m --include nothing", "nothing in m matches")
	expectRun(t, 1, "mod pack m-1.0.0.zip -o ./m/../m-1.0.0.zip", "other than the mod itself")
	addFiles(t, map[string]string{"other/mod.toml": manifest("other")})
	expectRun(t, 1, "mod pack other -o m-1.0.0.zip", `not a zip of the mod "other"`)
}

func TestPackWritesNoZipThatWouldNotWork(t *testing.T) {
	if os.PathSeparator == '\\' {
		t.Skip("names cannot hold a backslash here")
	}
	// A zip takes a backslash for a slash, so only there is this file a prefab.
	workIn(t, map[string]string{"m/mod.toml": manifest("m"), `m/prefabs\x.toml`: "= broken"})
	expectRun(t, 1, "mod pack m --include *", "m-1.0.0.zip/prefabs/x.toml:1", "its zip would not")
	if _, err := os.Stat("m-1.0.0.zip"); err == nil {
		t.Error("the zip was written")
	}
}
