package mods

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/ecs/testenv"
)

func TestALevelThatAsksForTooMuchIsRefused(t *testing.T) {
	var areas strings.Builder
	for i := range 300 {
		fmt.Fprintf(&areas, "[area.a%d]\n", i)
	}
	c := loaded(t, Options{})
	for want, text := range map[string]string{
		":1002: terrain.shape: a file may hold at most 1000": strings.Repeat("[[terrain.shape]]\n", 1001),
		":252: area.a250: a file may hold at most 250":       areas.String(),
		"road.points: there may be at most 1000":             "[[road]]\npoints = [" + strings.Repeat("[1, 2], ", 1001) + "]",
		"object.scale: the thing reaches":                    "[[object]]\nbox = {size = [9000, 1, 1]}\nposition = [0, 0]\nscale = 9000",
	} {
		_, err := c.Open(tree{"a.toml": "format = 1\n" + text}.folder(t), nil)
		wantError(t, err, "a.toml", want)
	}
}

func zippedMod(t *testing.T, files tree) *Catalogue {
	t.Helper()
	return loaded(t, Options{Paths: []string{filepath.Join(tree{"a.zip": files.zipped(t, "")}.folder(t), "a.zip")}})
}

func TestAZipsMemberIsMeasuredBeforeItIsUnpacked(t *testing.T) {
	c := zippedMod(t, tree{"mod.toml": manifestOf("a", "1.0", ""), "main.lua": strings.Repeat(" ", 1<<20)})
	_, err := c.Mods()[1].Read("main.lua")
	wantError(t, err, "main.lua", "over the limit of 256 KB")
}

func TestAZipFromWindowsWithAReadMeBesideItsFolder(t *testing.T) {
	c := zippedMod(t, tree{"README.txt": "", `A\mod.toml`: manifestOf("a", "1.0", ""), "A\\Materials\\Caf\x82.toml": "format = 1"})
	if _, err := c.Material("a:cafe\u0301"); err != nil {
		t.Error(err)
	}
}

func TestALinkedLevelStaysInsideItsMod(t *testing.T) {
	root := tree{"a/mod.toml": manifestOf("a", "1.0", ""), "a/levels/.keep": "", "outside.toml": "format = 1"}.folder(t)
	if err := testenv.Symlink("../../outside.toml", filepath.Join(root, "a", "levels", "x.toml")); err != nil {
		t.Skipf("needs symbolic links: %v", err)
	}
	_, err := loaded(t, Options{}).Open(filepath.Join(root, "a"), nil)
	wantError(t, err, "x.toml", "escapes")
}

func TestOneCampaignTooManyIsOneProblem(t *testing.T) {
	var campaigns strings.Builder
	for i := range 33 {
		fmt.Fprintf(&campaigns, "[[campaign]]\nname = 'c%d'\nlevels = 'a'\n", i)
	}
	text := manifestOf("a", "1.0", "") + campaigns.String()
	_, err := Load(Options{Paths: []string{tree{"mod.toml": text}.folder(t)}})
	if got := fmt.Sprint(err); !strings.HasSuffix(got, "campaign: there may be at most 32") || strings.Contains(got, "\n") {
		t.Errorf("got %s", got)
	}
}

func TestOnlyTheFirstMisspeltNamesGetSuggestions(t *testing.T) {
	_, err := withAssemblies(t, tree{}, "[[object]]\nname = 'crate'\ngenerator = 'box'\nposition = [0, 5]\n"+
		strings.Repeat("[[trigger]]\ndo = [{ action = 'hide', target = 'crote' }]\n", 50))
	if text := fmt.Sprint(err); strings.Count(text, `named "crote"`) != 50 || strings.Count(text, "did you mean") != 20 {
		t.Errorf("got %v", err)
	}
}
