package commands

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/png"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/cmd/internal/settings"
	"github.com/cycad-engine/cycad/cmd/internal/window"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/testenv"
	"github.com/cycad-engine/cycad/formats/gltf"
	"github.com/cycad-engine/cycad/formats/tomlfile"
	"github.com/cycad-engine/cycad/mods"
	"github.com/cycad-engine/cycad/mods/sandbox"
	"github.com/cycad-engine/cycad/systems"
	"github.com/cycad-engine/cycad/systems/script"
)

// The markers that examples may have are described in docs/inside/testing.md.

// manualStage holds the mods that examples take for granted, and the level to which fragments are added.
const manualStage = "testdata/manual"

// playLocals are the names that a Lua example marked "play" may use without declaring them.
const playLocals = `local self, prey, crate = cycad.find("raptor"), cycad.find("prey"), cycad.find("crate") `

func TestManualExamplesAreWellFormed(t *testing.T) {
	squeeze := func(code string) string { return strings.Join(strings.Fields(code), " ") }
	compiled := squeeze(strings.Join(slices.Collect(maps.Values(repositoryFiles(t, "docs/examples", ".go"))), "\n"))
	luaCall, luaReference := regexp.MustCompile(`(\b(cycad|pilot|test)\.|:)\w+[({]`), script.Reference()
	for _, page := range readManual(t) {
		for _, example := range page.examples {
			var err error
			switch example.language {
			case "toml":
				_, err = tomlfile.Parse("example", []byte(example.code))
			case "lua":
				_, err = sandbox.Compile("example", []byte(example.code))
				// Loading an example does not run all its handlers, so their calls are looked up as well.
				for _, call := range luaCall.FindAllString(example.code, -1) {
					if name := strings.TrimRight(call, "({"); name != ":format" && !strings.Contains(luaReference, name+"(") {
						err = fmt.Errorf("the API has no function %s", name)
					}
				}
			case "go":
				for paragraph := range strings.SplitSeq(example.code, "\n\n") {
					if !strings.Contains(compiled, squeeze(paragraph)) {
						err = fmt.Errorf("no file in docs/examples has:\n%s", paragraph)
					}
				}
			case "sh", "text", "ini":
			default:
				err = fmt.Errorf("a block must be fenced as toml, lua, go, sh, ini or text, not %q", example.language)
			}
			if err != nil {
				t.Errorf("%s:%d: %v", page.path, example.line, err)
			}
		}
	}
}

// TestManualExamplesLoad makes mods of each page's TOML and Lua, and gives them to cycad check and cycad mod test.
func TestManualExamplesLoad(t *testing.T) {
	testenv.Long(t)
	standIns := manualStandIns(t)
	for _, page := range readManual(t) {
		files := exampleFiles(page)
		if len(files) == 0 {
			continue
		}
		t.Run(page.path, func(t *testing.T) {
			folder := t.TempDir()
			if err := os.CopyFS(folder, os.DirFS(manualStage)); err != nil {
				t.Fatal(err)
			}
			t.Chdir(folder)
			t.Setenv("CYCAD_MODS", folder)
			commands := map[string]bool{}
			for name, code := range files {
				writeExample(t, name, code, standIns)
				mod, file, _ := strings.Cut(name, "/")
				if name == settings.FileName {
					loadExampleSettings(t)
					continue
				}
				commands["check "+mod] = true
				if strings.HasPrefix(file, "tests/") {
					commands["mod test --seeds 1 "+mod] = true
				}
			}
			for line := range commands {
				if run := invoke(strings.Fields(line)...); run.status != 0 || strings.Contains(run.result, "warning") {
					t.Errorf("cycad %s\n%s%s", line, run.result, run.log)
				}
			}
		})
	}
}

// exampleFiles returns the files that a page's examples make, by their paths among the stage's mods.
// Each example is on the line that it has on the page, so an error's line number is the page's.
func exampleFiles(page manualPage) map[string]string {
	files := map[string]string{}
	for _, example := range page.examples {
		if example.language != "toml" && example.language != "lua" {
			continue
		}
		name, before, after := example.wrapper()
		head := cmp.Or(files[name], before)
		files[name] = head + strings.Repeat("\n", max(0, example.line-1-strings.Count(head, "\n"))) + example.code + after
	}
	for _, name := range slices.Collect(maps.Keys(files)) {
		if mod, _, inMod := strings.Cut(name, "/"); inMod {
			files[mod+"/mod.toml"] = cmp.Or(files[mod+"/mod.toml"], exampleManifest(mod))
		}
	}
	return files
}

func exampleManifest(mod string) string {
	manifest := fmt.Sprintf("format = 1\nid = %q\nversion = '1.0.0'\n", mod)
	if mod != "farm" {
		manifest += "depends = ['farm']\n"
	}
	return manifest
}

// wrapper returns the file that an example belongs in, and the text that makes a whole file of a fragment.
func (e manualExample) wrapper() (name, before, after string) {
	const onStage = "format = 2\nextends = 'farm:stage'\n"
	level := fmt.Sprintf("farm/levels/line-%d.toml", e.line)
	switch {
	case e.marker == "play":
		return fmt.Sprintf("farm/tests/line-%d.lua", e.line), `test.scenario{ name = "example", level = "farm:stage", run = function() ` + playLocals, "end }"
	case e.language == "lua":
		return cmp.Or(e.marker, "farm/main.lua"), "", ""
	case strings.Contains("\n"+e.code, "\nformat ="):
		return cmp.Or(e.marker, level), "", ""
	case path.Base(e.marker) == "mod.toml":
		return e.marker, exampleManifest(path.Dir(e.marker)), ""
	case e.marker != "":
		return e.marker, "", ""
	case strings.HasPrefix(e.code, "do ="), strings.HasPrefix(e.code, "if ="), strings.HasPrefix(e.code, "[[trigger.do]]"):
		return level, onStage + "[[trigger]]\nwhen = 'start'\n", ""
	}
	return level, onStage, ""
}

// standIns are the contents of the pictures and models that examples name.
type standIns struct{ picture, prop, animal []byte }

func manualStandIns(t *testing.T) standIns {
	t.Helper()
	var picture bytes.Buffer
	if err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, 16, 16))); err != nil {
		t.Fatal(err)
	}
	catalogue, err := mods.Load(mods.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer catalogue.Close() //nolint:errcheck // nothing was written
	glb := func(name string) []byte {
		model, err := catalogue.Model(name)
		if err != nil {
			t.Fatal(err)
		}
		model.Details[0].Mesh.Parts[0].Surface.Name = "screen"
		data, err := gltf.Encode(model, func(*asset.Texture) ([]byte, error) { return picture.Bytes(), nil })
		if err != nil {
			t.Fatal(err)
		}
		return data
	}
	return standIns{picture.Bytes(), glb("base:crate"), glb("base:pteranodon")}
}

var quotedFile = regexp.MustCompile(`"([\w./-]+\.(?:glb|png))"`)

// writeExample writes a file, and a stand-in for each picture or model that it names.
func writeExample(t *testing.T, name, code string, s standIns) {
	t.Helper()
	files := map[string][]byte{name: []byte(code)}
	for _, match := range quotedFile.FindAllStringSubmatch(code, -1) {
		switch file := path.Join(path.Dir(name), match[1]); {
		case path.Ext(file) == ".png":
			files[file] = s.picture
		case strings.Contains(name, "/species/"):
			files[file] = s.animal
		default:
			files[file] = s.prop
		}
	}
	for file, data := range files {
		if err := os.MkdirAll(filepath.Dir(file), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(file, data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func loadExampleSettings(t *testing.T) {
	t.Helper()
	actions, err := window.NewActions(systems.DefaultPlugins().Controls())
	if err == nil {
		_, err = settings.Load(settings.FileName, actions)
	}
	if err != nil {
		t.Error(err)
	}
}
