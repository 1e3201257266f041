package mods

import (
	"bytes"
	"path/filepath"
	"slices"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/formats/audio"
)

// silentWAV returns a file of so many tenths of a second.
func silentWAV(t *testing.T, tenths int64) string {
	t.Helper()
	var file bytes.Buffer
	if err := audio.WriteWAV(&file, 1000, 100*tenths, bytes.NewReader(make([]byte, 400*tenths))); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

func soundMod(t *testing.T, files tree) (c *Catalogue, folder string) {
	t.Helper()
	files["mod.toml"] = "format = 1\nid = \"noisy\"\nversion = \"1.0.0\"\n"
	folder = files.folder(t)
	return loaded(t, Options{Paths: []string{folder}}), folder
}

func TestAModAddsAndReplacesSounds(t *testing.T) {
	c, _ := soundMod(t, tree{
		"sounds/Bell.WAV":                         silentWAV(t, 3),
		"sounds/hello.toml":                       "format = 1\nfile = \"Bell.WAV\"\ngain = -6\nsubtitle = \"Hello.\"\n",
		"sounds/storm.toml":                       "format = 1\nextends = \"base:thunder\"\nseconds = 9\n",
		"overrides/base/sounds/voice/count-1.wav": silentWAV(t, 7),
		"overrides/base/sounds/beep.wav":          silentWAV(t, 2),
	})
	for name, want := range map[string]float64{"noisy:bell": 0.3, "Noisy:Hello": 0.3, "noisy:storm": 9, "base:voice/count-1": 0.7, "base:beep": 0.2} {
		sound, err := c.Sound(name)
		if again, _ := c.Sound(name); err != nil || sound != again || sound.Seconds() != want {
			t.Errorf("%s lasts %g s, want %g: %v", name, sound.Seconds(), want, err)
		}
	}
	if hello, _ := c.Sound("noisy:hello"); hello.Gain != -6 || len(hello.Captions) != 1 || !slices.Contains(c.Sounds(), "noisy:bell") {
		t.Errorf("hello is %+v among %v", hello, c.Sounds())
	}
	for name, want := range map[string]string{"noisy:bel": `did you mean "noisy:bell"`, "noisy:../sounds/bell": "there is no sound", "bell": "there is no sound"} {
		_, err := c.Sound(name)
		wantError(t, err, want)
	}
}

func TestOtherGamesMaterialsAreMatched(t *testing.T) {
	c, _ := soundMod(t, tree{"materials/tin.toml": "format = 1\nextends = \"base:hollow-metal\"\nmatches = [\"*helmet*\"]\n"})
	for name, want := range map[string]string{
		"Wood Crate Large": "base:wood", "Oil Barrel 1": "base:hollow-metal", "Metal Pinging 1": "base:metal", "Boulder Small": "base:stone",
		"Terrain - Cement": "base:concrete", "Terrain - Grass": "base:grass", "TERRAIN": "base:dirt", "TREX-FOOT": "base:flesh",
		"VEGE2": "base:foliage", "Bone 2": "base:bone", "water": "base:water", "": "base:wood", "Helmet": "noisy:tin", "base:glass": "base:glass",
	} {
		if got, err := c.Material(name); err != nil || got.Name != want {
			t.Errorf("%q is %+v, want %s: %v", name, got, want, err)
		}
	}
}

func TestMistakesAboutSoundAreExplained(t *testing.T) {
	c, folder := soundMod(t, tree{
		"materials/odd.toml": "format = 1\nring = -1\n",
		"sounds/text.wav":    "not a sound",
		"sounds/empty.toml":  "format = 1\n",
		"levels/a.toml": `format = 1
[sound]
music = "text"
reverb = "cavern"
[[object]]
generator = "box"
position = [0, 3]
material = "wod"
[[object]]
generator = "box"
position = [0, 6]
material = "odd"
`,
	})
	_, err := c.Open(filepath.Join(folder, "levels", "a.toml"), nil)
	wantError(t, err, "not a WAV", "cavern", `did you mean "base:wood"`, "odd.toml:2")
	_, err = c.Sound("noisy:empty")
	wantError(t, err, "empty.toml", "either file or synth")
}

func TestSpeciesAndGunsNameRecordings(t *testing.T) {
	c, _ := soundMod(t, tree{
		"sounds/bang.wav":     silentWAV(t, 1),
		"prefabs/gun.toml":    "format = 1\nextends = \"base:revolver\"\n[gun]\nsound = \"bang\"\n",
		"species/barker.toml": "format = 1\nextends = \"base:raptor\"\n[voice]\npitch = 300\nsounds = { roar = [\"bang\"] }\n",
	})
	if gun, err := c.Prefab("noisy:gun"); err != nil || ecs.Guns.In(gun).Sample != "noisy:bang" {
		t.Errorf("%+v: %v", gun, err)
	}
	barker, err := c.Prefab("noisy:barker")
	if err != nil {
		t.Fatal(err)
	}
	if v := ecs.Voices.In(barker); v.Pitch != 300 || v.Bark != 1 || !slices.Equal(v.Samples["roar"], []string{"noisy:bang"}) {
		t.Errorf("the voice is %+v", v)
	}
}
