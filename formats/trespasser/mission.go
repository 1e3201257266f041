package trespasser

import (
	"fmt"
	"path"
	"strings"

	"gopkg.in/ini.v1"

	"github.com/cycad-engine/cycad/formats/safefile"
)

const (
	missionFile = "fm.ini"
	// maxMissionSize is the most bytes that it may have. Real ones have a few hundred, and the parser's time grows with the square.
	maxMissionSize = 64 << 10
)

// mission is the settings of a fan mission. The zero value has none.
type mission struct{ file *ini.File }

// missionAt reads the fm.ini of a mod, and reports whether it has one.
func (f *folder) missionAt(home string) (m mission, found bool, err error) {
	name, found := f.below(home, missionFile)
	if !found {
		return m, false, nil
	}
	data, err := safefile.Read(f.fsys, name, maxMissionSize)
	if err != nil {
		return m, true, err
	}
	m.file, err = ini.LoadSources(ini.LoadOptions{
		Insensitive: true, AllowShadows: true, KeyValueDelimiters: "=",
		SkipUnrecognizableLines: true, IgnoreContinuation: true, SpaceBeforeInlineComment: true,
	}, data)
	if err != nil {
		return mission{}, true, fmt.Errorf("%s: %w", name, err)
	}
	return m, true, nil
}

// values returns all that some sections give for a key, in order. Spaces in a key do not count.
func (m mission) values(key string, sections ...string) (values []string) {
	if m.file == nil {
		return nil
	}
	for _, section := range sections {
		for _, k := range m.file.Section(section).Keys() {
			if strings.EqualFold(strings.ReplaceAll(k.Name(), " ", ""), key) {
				values = append(values, k.ValueWithShadows()...)
			}
		}
	}
	return values
}

// generalSections hold what applies to all of a mission's levels.
var generalSections = []string{ini.DefaultSection, "General"}

// startLevel returns the name of the first scene, or nothing.
func (m mission) startLevel() string {
	names := m.values("StartLevel", generalSections...)
	if len(names) == 0 {
		return ""
	}
	return sceneName(names[0])
}

// packs returns the sound packs of one key for a level, each winning over those before it.
func (m mission) packs(key, usual, level string) []string {
	packs := []string{usual}
	for _, sections := range [][]string{generalSections, {level + ".scn"}} {
		if own := m.values(key, sections...); len(own) > 0 {
			packs = own[len(own)-1:]
		}
		packs = append(packs, m.values(key+"+", sections...)...)
	}
	return packs
}

// sceneName returns the file's name for a level that is named with or without a path and an extension.
func sceneName(stored string) string {
	name := baseName(stored)
	if name != "" && path.Ext(name) == "" {
		return name + ".scn"
	}
	return name
}
