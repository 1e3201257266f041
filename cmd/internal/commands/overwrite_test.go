package commands

import (
	"bytes"
	"image"
	"image/png"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/ecs/testenv"
)

// workIn moves the test to a new folder that holds the files.
func workIn(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	addFiles(t, files)
}

func addFiles(t *testing.T, files map[string]string) {
	t.Helper()
	for name, text := range files {
		if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

// expectRun runs a command line, and checks its status and that it prints each of some texts.
func expectRun(t *testing.T, status int, line string, wants ...string) invocation {
	t.Helper()
	run := invoke(strings.Fields(line)...)
	if run.status != status {
		t.Errorf("cycad %s: %+v, want status %d", line, run, status)
	}
	for _, want := range wants {
		if !strings.Contains(filepath.ToSlash(run.result+run.log), want) {
			t.Errorf("cycad %s: %+v, want %q", line, run, want)
		}
	}
	return run
}

func greyPNG(t *testing.T) string {
	t.Helper()
	var file bytes.Buffer
	if err := png.Encode(&file, image.NewGray(image.Rect(0, 0, 9, 9))); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

func silentWAV(t *testing.T) string {
	t.Helper()
	var file bytes.Buffer
	if err := encodeFrames(&file, make([]float32, 480)); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

func manifest(id string) string { return "format = 1\nid = \"" + id + "\"\nversion = \"1.0.0\"\n" }

const flatLevel = "format = 1\n[terrain]\ngenerator = \"flat\"\nsize = 40\n"

// triangleGLTF is a model whose picture is hut.png and whose buffer is hut.bin, which holds [triangleBuffer].
const (
	triangleGLTF = `{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "material": 0}]}],
"materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}], "textures": [{"source": 0}], "images": [{"uri": "hut.png"}],
"accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}, {"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC2"}],
"bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "hut.bin", "byteLength": 36}]}`
	zero, one      = "\x00\x00\x00\x00", "\x00\x00\x80\x3f"
	triangleBuffer = one + zero + zero + zero + one + zero + zero + zero + one
)

func folderContents(t *testing.T) map[string]string {
	t.Helper()
	files := map[string]string{}
	err := filepath.WalkDir(".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		data, err := os.ReadFile(name)
		files[name] = string(data)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func TestNoResultReplacesAnInputOrAFileOfAnotherKind(t *testing.T) {
	workIn(t, map[string]string{
		"island.toml": "format = 1\n[terrain]\nheightmap = \"ISLAND.png\"\n", "island.png": greyPNG(t), "flat.toml": flatLevel,
		"hut.gltf": triangleGLTF, "hut.bin": triangleBuffer, "hut.png": greyPNG(t), "notes": "my notes", "thesis.png": "not a picture",
		"farm/mod.toml": manifest("farm"), "farm/sounds/moo.wav": silentWAV(t), "game/moo.wav": silentWAV(t), "loose/sounds/moo.wav": "mine",
		"farm/main.lua": `cycad.on("tick", function(tick) if tick == 5 then cycad.sound("farm:moo") end end)`,
	})
	expectRun(t, 0, "sim flat.toml --ticks 2 --save a.sav --record a.replay")
	const read, other = "is being read", "which is not a"
	refused := map[string]string{
		"render island.toml --size 8x8 -o island.png":                  read,
		"render island.toml --size 8x8 -o farm/../island.png":          read,
		"view hut.gltf --size 8x8 -o hut.png":                          read,
		"audition farm:moo --mod farm -o farm/sounds/moo.wav":          read,
		"sim flat.toml --mod farm --ticks 9 --wav farm/sounds/moo.wav": read,
		"sim flat.toml --replay a.replay --record ./a.replay":          read,
		"audition wood -o hut.wav":                                     "not a spectrogram",
		"audition wood -o notes":                                       other,
		"view hut.gltf -o hut.bin":                                     other,
		"render flat.toml -o thesis.png":                               other,
		"render flat.toml -o a.sav":                                    other,
		"sim flat.toml --save notes":                                   other,
		"sim flat.toml --save a.replay":                                other,
		"sim flat.toml --record a.sav":                                 other,
		"sim flat.toml --wav island.png":                               other,
		"play flat.toml --save notes":                                  other,
		"sim flat.toml --save b --record farm/../b":                    "two different results",
		"extract game -o farm --force":                                 "was not extracted",
		"extract game -o loose --force":                                "was not extracted",
	}
	if testenv.Symlink("island.png", "soft.png") == nil && os.Link("island.png", "hard.png") == nil {
		refused["render island.toml --size 8x8 -o soft.png"] = read
		refused["render island.toml --size 8x8 -o hard.png"] = read
	}
	before := folderContents(t)
	for line, want := range refused {
		expectRun(t, 1, line, want)
		if !maps.Equal(before, folderContents(t)) {
			t.Fatalf("cycad %s changed the folder", line)
		}
	}
}

func TestAResultReplacesAnEarlierOneOfItsKind(t *testing.T) {
	workIn(t, map[string]string{"flat.toml": flatLevel, "empty": "", "game/moo.wav": silentWAV(t)})
	for range 2 {
		expectRun(t, 0, "render flat.toml --size 8x8 -o a.jpg")
		expectRun(t, 0, "render flat.toml --size 8x8 --seconds 1 --fps 1 -o a.gif")
		expectRun(t, 0, "render flat.toml --size 8x8 -o empty")
		expectRun(t, 0, "audition wood --takes 1 -o knock.wav")
		expectRun(t, 0, "sim flat.toml --ticks 2 --save a.sav --record a.replay --wav a.wav")
		expectRun(t, 0, "extract game -o out --force")
	}
	expectRun(t, 1, "sim flat.toml --ticks 2 --load a.sav --save ./a.sav", "--force")
	expectRun(t, 0, "sim flat.toml --ticks 2 --load a.sav --save a.sav --force")
	addFiles(t, map[string]string{"end/mod.toml": manifest("end"), "end/main.lua": `cycad.on("tick", function() cycad.win() end)`})
	expectRun(t, 1, "sim flat.toml --mod end --ticks 2 --load a.sav --save a.sav --force", "the game is over")
	if saved := invokeJSON[saveDescription](t, "inspect", "a.sav"); saved.Tick != 4 {
		t.Errorf("saving over the loaded save left it at tick %d", saved.Tick)
	}
	if _, err := png.Decode(strings.NewReader(folderContents(t)["knock.png"])); err != nil {
		t.Errorf("the marked spectrogram: %v", err)
	}
}
