package trespasser

import (
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/formats/trespasser/exe"
)

const (
	// firstText is the number of the string resource that a HintID or ResourceID of 0 stands for.
	firstText = 18000
	// maxPrograms is how many programs are tried for the texts.
	maxPrograms = 16
)

// isGameProgram reports whether a program has one of the names that the game's has gone by.
func isGameProgram(name string) bool {
	name = strings.ToLower(baseName(name))
	return strings.HasPrefix(name, "tres") || strings.HasPrefix(name, "tpass")
}

// programs lists those that may hold the game's texts, the likeliest first. A disc keeps its own in setup.
func (f *folder) programs() []string {
	var named, others []string
	for _, dir := range f.dirs {
		places := []string{dir}
		if setup, found := f.subfolder(dir, "setup"); found {
			places = append(places, setup)
		}
		for _, place := range places {
			for _, name := range f.withExtension(place, ".exe") {
				if found, _ := f.below(place, name); isGameProgram(name) {
					named = append(named, found)
				} else {
					others = append(others, found)
				}
			}
		}
	}
	all := slices.Concat(named, others)
	return all[:min(len(all), maxPrograms)]
}

// programText returns a hint or a text from the player's own copy of the game's program, or warns.
func (im *importer) programText(id int) (string, bool) {
	if im.texts == nil {
		im.texts = map[int]string{}
		for _, name := range im.folder.programs() {
			texts, err := parsePath(im.folder, name, exe.Strings)
			if err != nil && isGameProgram(name) {
				im.warnf("its texts are left out: %v", err)
			}
			for number, text := range texts {
				if _, known := im.texts[number]; !known && number >= firstText {
					im.texts[number] = text
				}
			}
			if len(im.texts) > 0 && isGameProgram(name) {
				break
			}
		}
	}
	text, found := im.texts[firstText+id]
	if len(im.texts) == 0 {
		im.warnf("hints, and texts given by ResourceID, are skipped: they are in the game's program, which is not with the level")
	} else if !found {
		im.warnf("the game's program has no text %d", id)
	}
	return text, found
}
