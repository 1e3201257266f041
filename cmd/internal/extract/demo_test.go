package extract

import (
	"math"
	"path/filepath"
	"slices"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/testenv"
	"github.com/cycad-engine/cycad/formats/model"
	"github.com/cycad-engine/cycad/mods"
)

func must[T any](t *testing.T) func(T, error) T {
	return func(value T, err error) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func catalogueOf(t *testing.T, folders ...string) *mods.Catalogue {
	t.Helper()
	c := must[*mods.Catalogue](t)(mods.Load(mods.Options{Paths: folders}))
	t.Cleanup(func() { _ = c.Close() })
	return c
}

func extracted(t *testing.T, source, id string) (folder string, report *Report) {
	t.Helper()
	folder = filepath.Join(t.TempDir(), id)
	return folder, must[*Report](t)(Run(source, folder, Options{}))
}

// checkSounds compares the recordings that a level's triggers play with those of the mod.
func checkSounds(t *testing.T, c *mods.Catalogue, id string, level *asset.Level) {
	t.Helper()
	heard := map[*asset.Sound]bool{nil: true}
	for _, trigger := range level.Triggers {
		for _, action := range trigger.Do {
			play, ok := action.(asset.Play)
			if !ok || level.Soundscape.Packs[play.Kind] == nil {
				continue
			}
			want := level.Soundscape.Packs[play.Kind].Sound(play.Sound)
			if heard[want] {
				continue
			}
			heard[want] = true
			got, decode := must[*asset.Sound](t)(c.Sound(id+":"+slug(play.Sound))), must[[]int16](t)
			sameText := func(a, b asset.Caption) bool { return a.Text == b.Text && math.Abs(a.Seconds-b.Seconds) < 1e-6 }
			if got.Rate != want.Rate || got.Channels != want.Channels || !slices.EqualFunc(got.Captions, want.Captions, sameText) ||
				!slices.Equal(decode(got.Decode()), decode(want.Decode())) {
				t.Errorf("the sound %q is %+v, not %+v", play.Sound, got, want)
			}
		}
	}
	if len(heard) == 1 {
		t.Error("the level plays no recording")
	}
}

func TestDemoComesBackFieldByField(t *testing.T) {
	testenv.Long(t)
	source := testenv.Data(t, "trespasser-demo")
	folder, report := extracted(t, source, "tres")
	if len(report.Failures) > 0 || !slices.Equal(report.Levels, []string{"tres:demo"}) {
		t.Errorf("%+v", report)
	}
	c, open := catalogueOf(t, folder), must[*asset.Level](t)
	want, got := open(c.Open(source, nil)), open(c.Open("tres:demo", nil))
	compare(t, want, want, got)
	if len(got.Warnings) > 0 {
		t.Errorf("the extracted level warns: %q", got.Warnings)
	}
	checkSounds(t, c, "tres", want)
	checkWholes(t, c.Prefab)
	checkGLBs(t, folder)
}

func TestSampleModelsKeepTheirSkeletonsAndClips(t *testing.T) {
	for _, sample := range []struct{ folder, file, name string }{
		{"jpog-synthetic", "Data/Models/SynRapt.tmd", "synrapt"},
		{"gltf", "Velociraptor.glb", "velociraptor"},
	} {
		t.Run(sample.folder, func(t *testing.T) {
			source := testenv.Data(t, sample.folder)
			folder, report := extracted(t, source, "zoo")
			if len(report.Failures) > 0 {
				t.Errorf("%+v", report.Failures)
			}
			want, _, wantErr := model.Open(filepath.Join(source, sample.file))
			got, _, gotErr := model.Open(filepath.Join(folder, "models", sample.name+".glb"))
			if wantErr != nil || gotErr != nil || len(want.Clips) == 0 {
				t.Fatal(wantErr, gotErr)
			}
			compare(t, &asset.Level{}, want, got)
			c := catalogueOf(t, folder)
			for _, name := range slices.DeleteFunc(slices.Concat(c.Prefabs(), c.Species()), func(name string) bool { return name[:4] != "zoo:" }) {
				if _, err := c.Prefab(name); err != nil {
					t.Error(err)
				}
			}
			if p, err := c.Prefab("zoo:" + sample.name); err != nil || ecs.Creatures.In(p) == nil {
				t.Errorf("it is no species: %v", err)
			}
			checkGLBs(t, folder)
		})
	}
}
