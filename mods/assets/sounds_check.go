package assets

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/formats/audio"
	"github.com/cycad-engine/cycad/mods/store"
)

// CheckSoundFiles loads the sound that each recording in a mod gives or overrides, and returns what is wrong.
// A recording in a format that is not read is wrong, unless one that is read has the same name.
func CheckSoundFiles(c *store.Store, m *store.Mod) (problems []error) {
	for _, owner := range c.Mods() {
		folder := path.Join(store.OverridesFolder, owner.ID, Sounds.Folder.Path)
		if owner == m {
			folder = Sounds.Folder.Path
		}
		_ = fs.WalkDir(m.Files, folder, func(file string, _ fs.DirEntry, _ error) error {
			extension := path.Ext(store.Fold(file))
			if strings.Contains(file, "/.") || !slices.Contains(slices.Concat(audio.Extensions(), audio.UnreadExtensions()), extension) {
				return nil
			}
			short := strings.TrimSuffix(strings.TrimPrefix(store.Fold(file), folder+"/"), extension)
			if _, err := LoadSound(c, owner.ID+":"+short); err != nil {
				problems = append(problems, err)
			}
			return nil // a folder that cannot be read holds nothing
		})
	}
	return problems
}

// DecodeLoadedSounds decodes every sound that has been loaded, and returns what is wrong. Loading reads only the header.
func DecodeLoadedSounds(c *store.Store) (problems []error) {
	for _, sound := range store.Kept[*asset.Sound](c, soundUse) {
		if sound.Decode == nil {
			continue // it is synthesised
		}
		if _, err := sound.Decode(); err != nil {
			problems = append(problems, err)
		}
	}
	return problems
}

// unreadRecording returns an error if a recording lies at place, which has no extension, in a format that is not read.
func unreadRecording(place store.File) error {
	for _, extension := range audio.UnreadExtensions() {
		if store.Exists(place.Mod.Files, place.Path+extension) {
			return fmt.Errorf("%s%s: %s files are not read; save it as Ogg Vorbis, MP3 or WAV", place, extension, extension)
		}
	}
	return nil
}
