package modfiles

import (
	"fmt"
	"strings"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/formats/tomlfile"
	"github.com/cycad-engine/cycad/formats/typeset"
	"github.com/cycad-engine/cycad/mods"
	"github.com/cycad-engine/cycad/mods/store"
)

// maxLettersNamed is how many missing letters one warning spells out.
const maxLettersNamed = 12

// CheckLetters warns of each string in a mod's TOML and Lua files, or in only some of them, that has letters
// which no font has: neither the built-in ones, nor any loaded mod's, nor this machine's.
func CheckLetters(m *mods.Mod, only ...string) (warnings []string) {
	if only == nil {
		only = filesOf(m)
	}
	for _, name := range only {
		if !isHidden(name) {
			literals := literalsIn(m, name)
			warnings = append(warnings, missingLetters(m.Where(name), literals, fontsNamed(store.File{Mod: m, Path: name}, literals))...)
		}
	}
	return warnings
}

// fontsNamed returns the fonts that a file names, as a sign does.
func fontsNamed(in store.File, literals []literal) (fonts []*typeset.Font) {
	seen := map[string]bool{}
	for _, l := range literals {
		if seen[l.text] || !store.IsFont(l.text) {
			continue
		}
		seen[l.text] = true
		if f, err := in.Beside(l.text); err == nil {
			if font, err := f.ReadFont(); err == nil {
				fonts = append(fonts, font)
			}
		}
	}
	return fonts
}

// CheckLevelLetters is [CheckLetters] for the file of a level, given as a path or as mod:name.
func CheckLevelLetters(catalogue *mods.Catalogue, level string) (warnings []string) {
	for _, f := range catalogue.Versions(store.LevelFolder, level) {
		warnings = append(warnings, CheckLetters(f.Mod, f.Path)...)
	}
	if only, err := mods.OnlyLevel(level); err == nil {
		level = only
	}
	if extensionOf(level) != ".toml" {
		return warnings
	}
	home, name, err := catalogue.HomeOf(level)
	if err != nil {
		return warnings // opening it says why
	}
	if home.ID == "" {
		defer home.Close() //nolint:errcheck // it was only read
	}
	return append(warnings, CheckLetters(home, name)...)
}

// CheckScriptLetters is [CheckLetters] for a level's own script, which may be nil.
func CheckScriptLetters(script *asset.Script) []string {
	if script == nil {
		return nil
	}
	text, err := tomlfile.Text(script.Name, script.Source)
	if err != nil {
		return nil // running it says why
	}
	return missingLetters(script.Name, luaLiterals(text), nil)
}

func missingLetters(file string, literals []literal, own []*typeset.Font) (warnings []string) {
	for _, l := range literals {
		missing := typeset.Regular.Missing(strings.ToValidUTF8(l.text, ""))
		for _, font := range own {
			missing = font.Missing(string(missing))
		}
		if len(missing) == 0 {
			continue
		}
		var names []string
		for _, letter := range missing[:min(len(missing), maxLettersNamed)] {
			names = append(names, fmt.Sprintf("%c (%U)", letter, letter))
		}
		if more := len(missing) - len(names); more > 0 {
			names = append(names, fmt.Sprintf("%d more", more))
		}
		warnings = append(warnings, fmt.Sprintf("%s:%d: no font has %s; put one that does in a mod's %s folder",
			file, l.line, strings.Join(names, ", "), store.FontsFolder))
	}
	return warnings
}
