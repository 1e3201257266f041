package extract

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"
	"pgregory.net/rapid"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/schema"
	"github.com/cycad-engine/cycad/ecs/testenv"
	"github.com/cycad-engine/cycad/formats/audio"
	"github.com/cycad-engine/cycad/formats/tomlfile"
)

// written makes a mod of a level that is already in memory.
func written(t *testing.T, level *asset.Level) string {
	t.Helper()
	j := &job{store: newStore("made", t.TempDir())}
	w := newWriter(j.store)
	w.writeLevel("all", level, func(float64) {})
	j.writeManifest(".")
	if len(w.problems) > 0 || w.err != nil {
		t.Fatal(w.problems, w.err)
	}
	return j.store.folder
}

func contents(t *testing.T, folder string) map[string]string {
	t.Helper()
	files := map[string]string{}
	err := fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			files[name] = string(must[[]byte](t)(os.ReadFile(filepath.Join(folder, name))))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func put(t *testing.T, folder string, files map[string]string) {
	t.Helper()
	for name, text := range files {
		file := filepath.Join(folder, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o755), os.WriteFile(file, []byte(text), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
}

func TestLevelComesBackFieldByField(t *testing.T) {
	want := everything(t)
	folder := written(t, want)
	c := catalogueOf(t, folder)
	got := must[*asset.Level](t)(c.Open("made:all", nil))
	compare(t, want, want, got)
	checkSounds(t, c, "made", want)
	checkGLBs(t, folder)
	if len(got.Warnings) > 0 {
		t.Errorf("it warns: %q", got.Warnings)
	}
	if !c.Mods()[1].Extracted {
		t.Error("the mod is not marked as extracted")
	}
	own := slices.DeleteFunc(slices.Concat(c.Prefabs(), c.Species()), func(name string) bool { return !strings.HasPrefix(name, "made:") })
	if !slices.Equal(own, []string{"made:café-x-1", "made:hider", "made:marker", "made:tree", "made:raptor"}) {
		t.Errorf("the prefabs and species are %q", own)
	}
	if tree := got.Objects[0].Prefab; tree.UsualScale != 1.25 {
		t.Errorf("a tree that is placed without a scale would get %v", tree.UsualScale)
	}
	texture := func(object int) *asset.Texture {
		return ecs.ModelOf(got.Objects[object].Prefab).Details[0].Mesh.Parts[0].Surface.Texture
	}
	if texture(0) != texture(3) {
		t.Error("two models do not share the picture that both hold")
	}
}

func TestActionsWithoutEffectKeepTheirPlace(t *testing.T) {
	level := &asset.Level{Environment: asset.DefaultEnvironment(), Objects: []asset.Object{{Name: "Rock", Prefab: asset.NewPrefab("Rock"), Transform: geom.Identity()}}}
	level.Triggers = []asset.Trigger{{
		Name: "T", OnLast: true, Pause: [2]float64{1, 2}, When: []asset.Condition{asset.Code{Answer: []string{"Gone"}}},
		Do: []asset.Action{asset.Freeze{Thing: "Rock"}, asset.SetHealth{Thing: "Rock"}, asset.SetWater{Water: "Rock"}, asset.Win{NextLevel: "Gone\n.scn"}},
	}}
	got := must[*asset.Level](t)(catalogueOf(t, written(t, level)).Open("made:all", nil))
	trigger := got.Triggers[0]
	if !slices.Equal(trigger.Do, []asset.Action{asset.Wait{}, asset.Wait{}, asset.Wait{}, asset.Win{}}) || trigger.Order != asset.Together || got.Terrain != nil {
		t.Errorf("the trigger is %+v, and the terrain %v", trigger, got.Terrain != nil)
	}
}

func TestTextsAndTurnsSurviveTOML(t *testing.T) {
	testenv.SeedRapid(t)
	rapid.Check(t, func(t *rapid.T) {
		angle := rapid.OneOf(rapid.Float64Range(-7, 7), rapid.SampledFrom([]float64{geom.Radians(90), geom.Radians(-90), geom.Radians(180)}))
		text, turn := rapid.StringN(1, 12, -1).Draw(t, "text"), geom.Orient(angle.Draw(t, "heading"), angle.Draw(t, "pitch"), angle.Draw(t, "roll"))
		doc := marshal(schema.Encoder{ForFile: true}.Encode(turn, nil), entry("texts", entry(text, text)))
		read, err := tomlfile.Parse("doc", doc)
		if err != nil {
			t.Fatal(err)
		}
		// Keys are read with their accents composed.
		if got := read.Table("texts").Verbatim(norm.NFC.String(text), ""); got != text || read.Rotation().Inverse().Mul(turn).Vector().Len() > 1e-6 {
			t.Fatalf("%q and %v came from\n%s", got, read.Rotation(), doc)
		}
	})
}

// game returns a folder with a model, a sound and a damaged level.
func game(t *testing.T) string {
	t.Helper()
	s := newStore("", t.TempDir())
	model := must[string](t)(s.model("tent", asset.NewModel("tent", tent(1, &asset.Surface{Texture: speckled("cloth", 0)}, &asset.Surface{}))))
	beep := &asset.Sound{Rate: 22050, Channels: 2, Frames: 1, Decode: func() ([]int16, error) { return []int16{1, 2}, nil }}
	folder := filepath.Join(t.TempDir(), "Spiel ü")
	put(t, folder, map[string]string{
		"Data/Broken.SCN": "not a scene", "Data/Models/Tent.GLB": contents(t, s.folder)[strings.TrimPrefix(model, "../")],
		"Data/Models/._Tent.glb": "", "Beep.wav": string(must[[]byte](t)(audio.EncodeWAV(beep))), "readme.txt": "",
	})
	return folder
}

func TestRunCarriesOnPastABadFileAndLeavesTheSourceAlone(t *testing.T) {
	source := game(t)
	before := contents(t, source)
	folder, report := extracted(t, source, "My Mod")
	if report.ID != "my-mod" || report.Prefabs != 1 || report.Sounds != 1 || len(report.Failures) != 1 || !strings.HasSuffix(report.Failures[0].File, "Broken.SCN") {
		t.Errorf("%+v", report)
	}
	want := []string{"mod.toml", "models/tent.glb", "prefabs/tent.toml", "sounds/beep.wav", "textures/cloth.png", "textures/cloth.toml"}
	if got := slices.Sorted(maps.Keys(contents(t, folder))); !slices.Equal(got, want) {
		t.Errorf("it wrote %q", got)
	}
	must[*asset.Prefab](t)(catalogueOf(t, folder).Prefab("my-mod:tent"))
	if !maps.Equal(before, contents(t, source)) {
		t.Error("the source changed")
	}
}

func TestRunOverwritesOnlyWhenTold(t *testing.T) {
	source := game(t)
	folder, _ := extracted(t, source, "out")
	fresh, mine := contents(t, folder), map[string]string{"levels/mine.toml": "mine", "prefabs/tent.toml": "edited"}
	put(t, folder, mine)
	if _, err := Run(source, folder, Options{}); !errors.Is(err, ErrNotEmpty) || contents(t, folder)["prefabs/tent.toml"] != "edited" {
		t.Errorf("a second run gave %v", err)
	}
	report := must[*Report](t)(Run(source, folder, Options{Overwrite: true}))
	fresh["levels/mine.toml"], fresh[filepath.Base(report.Kept)+"/prefabs/tent.toml"] = "mine", "edited"
	if !maps.Equal(fresh, contents(t, folder)) {
		t.Error("overwriting did not give the same files as before, and keep the builder's own and edited ones")
	}
}

func TestRunRefusesAndLeavesNothingBehind(t *testing.T) {
	source, apart := game(t), t.TempDir()
	before := contents(t, source)
	for _, c := range []struct{ source, folder, want string }{
		{source, source, "never written to"},
		{source, filepath.Join(source, "Data", "new"), "never written to"},
		{filepath.Join(source, "Beep.wav"), source, "never written to"},
		{source, filepath.Join(apart, "Base"), "built-in"},
		{filepath.Join(source, "readme.txt"), filepath.Join(apart, "a"), "nothing to extract"},
		{filepath.Join(source, "Data", "Broken.SCN"), filepath.Join(apart, "b"), "nothing could be extracted"},
		{filepath.Join(source, "gone"), filepath.Join(apart, "c"), "gone"},
	} {
		if _, err := Run(c.source, c.folder, Options{Overwrite: true}); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s to %s: want %q, got %v", c.source, c.folder, c.want, err)
		}
	}
	if left := must[[]fs.DirEntry](t)(os.ReadDir(apart)); len(left) > 0 || !maps.Equal(before, contents(t, source)) {
		t.Errorf("it left %v, or changed the source", left)
	}
}
