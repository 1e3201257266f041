package commands

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/formats/typeset/fonttest"
)

func TestAModsFontGivesLettersThatCheckHadNamedAndLeavesTheHash(t *testing.T) {
	const onSign, inScript, chosen = "\U000d2000", "\U000d2001", "\U000d2002" // which no real font has
	mod := filepath.Join(t.TempDir(), "runes")
	write := func(name, text string) {
		path := filepath.Join(mod, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	write("mod.toml", "format = 1\nid = 'runes'\nversion = '1.0.0'\n")
	write("levels/yard.lua", "\nreturn '"+inScript+"'")
	write("levels/own.ttf", string(fonttest.Font(t, chosen)))
	write("levels/yard.toml", `format = 2
script = "yard.lua"
[terrain]
size = 32
[[object]]
generator = "box"
size = [2, 0.1, 2]
position = [0, 3, 1]
texture = { generator = "sign", size = 32, font = "own.ttf", text = "`+onSign+chosen+`" }
`)
	level := filepath.Join(mod, "levels", "yard.toml")
	observe := func() (warnings, hash string, picture []byte) {
		output := filepath.Join(t.TempDir(), "sign.png")
		invoke("render", level, "--size", "48x32", "-o", output)
		picture, err := os.ReadFile(output)
		if err != nil {
			t.Fatal(err)
		}
		return strings.Join(invokeJSON[findings](t, "check", level).Warnings, "\n"), invokeJSON[simReport](t, "sim", level, "--ticks", "2").Hash, picture
	}
	warnings, hash, boxes := observe()
	if !strings.Contains(warnings, "yard.toml:9: no font has "+onSign+" (U+D2000);") || !strings.Contains(warnings, "yard.lua:2: no font has") {
		t.Errorf("the warnings are %q", warnings)
	}

	write("Fonts/runes.TTF", string(fonttest.Font(t, onSign+inScript)))
	write("Fonts/torn.ttf", "not a font")
	warnings, sameHash, letters := observe()
	if strings.Contains(warnings, "no font") || !strings.Contains(warnings, "torn.ttf: cannot be read") {
		t.Errorf("with the font, the warnings are %q", warnings)
	}
	if sameHash != hash || bytes.Equal(boxes, letters) {
		t.Errorf("the hash went from %s to %s; the picture is the same: %v", hash, sameHash, bytes.Equal(boxes, letters))
	}
}
