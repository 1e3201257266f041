package assets

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/formats/audio"
	"github.com/cycad-engine/cycad/formats/tomlfile"
	"github.com/cycad-engine/cycad/mods/store"
)

// maxGain bounds every gain that a file gives, either way, in decibels.
const maxGain = 40

// soundUse is the use under which the store keeps sounds by name.
const soundUse = "recording"

// Sounds holds those that are described in TOML. A recording may also lie in the folder by itself.
var Sounds = &store.Kind[*asset.Sound]{Folder: store.Folder{Noun: "sound", Path: "sounds"}, Read: readSound}

// LoadSound returns a sound: sounds/NAME.toml, or else a recording of that name. One name always gives the same pointer.
func LoadSound(c *store.Store, name string) (*asset.Sound, error) {
	name = store.FoldName(name)
	return store.Once(c, soundUse, name, func() (*asset.Sound, error) { return findSound(c, name) })
}

// findSound takes the last mod's version of a sound, whichever form each has.
func findSound(c *store.Store, name string) (*asset.Sound, error) {
	id, short, _ := strings.Cut(name, ":")
	mods := c.Mods()
	owner := store.ModByID(mods, id)
	if owner == nil || !fs.ValidPath(short) {
		return nil, noSound(c, name)
	}
	places := []store.File{{Mod: owner, Path: path.Join(Sounds.Folder.Path, short)}}
	for _, m := range mods {
		places = append(places, store.File{Mod: m, Path: path.Join(store.OverridesFolder, id, Sounds.Folder.Path, short)})
	}
	for _, place := range slices.Backward(places) {
		if described := (store.File{Mod: place.Mod, Path: place.Path + ".toml"}); store.Exists(described.Mod.Files, described.Path) {
			s, err := c.OpenSource(Sounds.Folder, name, described)
			if err != nil {
				return nil, err
			}
			if sound := Sounds.Read(s); s.Err() == nil {
				return sound, nil
			}
			return nil, s.Err()
		}
		for _, extension := range audio.Extensions() {
			if store.Exists(place.Mod.Files, place.Path+extension) {
				return readRecording(store.File{Mod: place.Mod, Path: place.Path + extension})
			}
		}
		if err := unreadRecording(place); err != nil {
			return nil, err
		}
	}
	return nil, noSound(c, name)
}

func noSound(c *store.Store, name string) error {
	return fmt.Errorf("there is no sound %q%s", name, tomlfile.Suggest(name, SoundList(c)))
}

// SoundList returns the names of all sounds, in order.
func SoundList(c *store.Store) []string {
	names := c.Names(Sounds.Folder)
	for _, m := range c.Mods() {
		_ = fs.WalkDir(m.Files, Sounds.Folder.Path, func(name string, _ fs.DirEntry, _ error) error {
			short := strings.TrimPrefix(store.Fold(name), Sounds.Folder.Path+"/")
			if extension := path.Ext(short); slices.Contains(audio.Extensions(), extension) && !strings.HasPrefix(path.Base(name), ".") {
				names = append(names, m.ID+":"+strings.TrimSuffix(short, extension))
			}
			return nil // a folder that cannot be read holds nothing
		})
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func readRecording(f store.File) (*asset.Sound, error) {
	data, err := f.Read()
	if err != nil {
		return nil, err
	}
	return audio.Parse(f.String(), data)
}

// RecordingForm is the keys of sounds/NAME.toml that a subtitled recording needs.
type RecordingForm struct {
	File     string          `key:"file" help:"The path of the recording."`
	Captions []asset.Caption `key:"caption" help:"Subtitles, one after another."`
}

func readSound(s *store.Source) *asset.Sound {
	const longest = 600 // seconds
	sound := &asset.Sound{}
	switch {
	case s.Has("section") && !s.Has("file") && !s.Has("synth"):
		sound = readScore(s)
	case s.Has("file") == s.Has("synth") || s.Has("section"):
		s.Errorf("", "a sound needs either file or synth, or the sections of a piece of music")
		s.Skip()
	case s.Has("file"):
		if recording := store.ReadOnce(s, "file", "recorded file", readRecording); recording != nil {
			*sound = *recording
		}
	default:
		if made := asset.Synthesised(s.Choice("synth", "", asset.Synths()...)); made != nil {
			sound = made
		}
		sound.Frames = int(float64(sound.Rate) * s.Float("seconds", sound.Seconds(), 0.05, longest))
	}
	sound.Name, sound.Gain = s.Name, s.Float("gain", 0, -maxGain, maxGain)
	if s.Has("subtitle") || s.Has("caption") {
		sound.Captions = nil
	}
	if s.Has("subtitle") {
		sound.Captions = []asset.Caption{{Text: s.String("subtitle", ""), Seconds: sound.Seconds()}}
	}
	var form RecordingForm
	Decode(s, &form)
	sound.Captions = slices.Concat(sound.Captions, form.Captions)
	return sound
}
