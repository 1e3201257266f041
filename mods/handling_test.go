package mods

import (
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
)

func armoury(t *testing.T, prefab string) (*asset.Prefab, error) {
	t.Helper()
	files := tree{"mod.toml": manifestOf("armoury", "1.0.0", ""), "prefabs/own.toml": "format = 1\n" + prefab}
	return loaded(t, Options{Paths: []string{files.folder(t)}}).Prefab("armoury:own")
}

func TestAGunCanBeExtended(t *testing.T) {
	p, err := armoury(t, "extends = \"base:revolver\"\n[gun]\nrounds = 2\ndamage = 200")
	if err != nil {
		t.Fatal(err)
	}
	if g := ecs.Guns.In(p); g.Rounds != 2 || g.Capacity != 2 || g.Damage != 200 || g.Rate != 2.5 || !g.HasFlash() || ecs.Grips.In(p).Hold == nil {
		t.Errorf("the gun is %+v and its grip %+v", g, ecs.Grips.In(p))
	}
}

func TestBadHandlingIsRefusedWithItsLine(t *testing.T) {
	for text, want := range map[string]string{
		"extends = \"base:rifle\"\n[gun]\nrate = 0":                                  "own.toml:4: gun.rate",
		"extends = \"base:rifle\"\n[gun]\ncapacity = 1":                              "own.toml:4: gun.capacity",
		"generator = \"box\"\n[gun]\nrounds = 1":                                     "loose",
		"generator = \"pieces\"":                                                     "piece",
		"generator = \"pieces\"\n[[piece]]\nwidth = 1":                               "an outline or a profile",
		"generator = \"pieces\"\n[[piece]]\noutline = [[0, 0], [1, 1], [2, 2]]":      "own.toml:4",
		"generator = \"pieces\"\n[[piece]]\nprofile = [[0, 0], [1, nan]]\nsides = 8": "own.toml:4",
	} {
		_, err := armoury(t, text)
		wantError(t, err, want)
	}
}

func TestVitalsGoByMassUnlessTyped(t *testing.T) {
	_, p, err := zoo(t, "extends = \"base:raptor\"\n[build]\nmass = 1000\n[vitals]\nteam = 3\narmour = { head = 0.8 }", tree{})
	if err != nil {
		t.Fatal(err)
	}
	if v := ecs.Vitals.In(p); v.Points != 504 || v.Team != 3 || v.Parts[asset.Head].Armour != 0.8 || v.Parts[asset.Head].Damage != 504.0/5 {
		t.Errorf("the vitals are %+v", v)
	}
}
