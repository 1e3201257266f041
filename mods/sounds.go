package mods

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/formats/audio"
	"github.com/cycad-engine/cycad/formats/tomlfile"
)

// maxGain bounds every gain that a file gives, either way, in decibels.
const maxGain = 40

// sounds holds those that are described in TOML. A recording may also lie in the folder by itself.
var sounds = &kind[*asset.Sound]{folder: folder{"sound", "sounds"}, read: readSound}

// Sound returns a sound: sounds/NAME.toml, or else a recording of that name. One name always gives the same pointer.
func (c *Catalogue) Sound(name string) (*asset.Sound, error) {
	name = fold(strings.TrimSpace(name))
	e, first, _ := c.claim(nil, assetKey{folder: "recording", name: name}) // without an asker there is no circle
	if first {
		e.value, e.err = c.findSound(name)
		close(e.ready)
	}
	<-e.ready
	sound, _ := e.value.(*asset.Sound)
	return sound, e.err
}

// findSound takes the last mod's version of a sound, whichever form each has.
func (c *Catalogue) findSound(name string) (*asset.Sound, error) {
	id, short, _ := strings.Cut(name, ":")
	mods := c.Mods()
	owner := modByID(mods, id)
	if owner == nil || !fs.ValidPath(short) {
		return nil, c.noSound(name)
	}
	places := []file{{owner, path.Join(sounds.folder.path, short)}}
	for _, m := range mods {
		places = append(places, file{m, path.Join(overridesFolder, id, sounds.folder.path, short)})
	}
	for _, place := range slices.Backward(places) {
		if described := (file{place.mod, place.path + ".toml"}); exists(described.mod.Files, described.path) {
			s, err := c.openSource(sounds.folder, name, described)
			if err != nil {
				return nil, err
			}
			if sound := sounds.read(s); s.Err() == nil {
				return sound, nil
			}
			return nil, s.Err()
		}
		for _, extension := range audio.Extensions() {
			if exists(place.mod.Files, place.path+extension) {
				return readRecording(file{place.mod, place.path + extension})
			}
		}
	}
	return nil, c.noSound(name)
}

func (c *Catalogue) noSound(name string) error {
	return fmt.Errorf("there is no sound %q%s", name, tomlfile.Suggest(name, c.Sounds()))
}

// Sounds returns the names of all sounds, in order.
func (c *Catalogue) Sounds() []string {
	names := c.names(sounds.folder)
	for _, m := range c.Mods() {
		_ = fs.WalkDir(m.Files, sounds.folder.path, func(name string, _ fs.DirEntry, _ error) error {
			short := strings.TrimPrefix(fold(name), sounds.folder.path+"/")
			if extension := path.Ext(short); slices.Contains(audio.Extensions(), extension) && !strings.HasPrefix(path.Base(name), ".") {
				names = append(names, m.ID+":"+strings.TrimSuffix(short, extension))
			}
			return nil // a folder that cannot be read holds nothing
		})
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func readRecording(f file) (*asset.Sound, error) {
	data, err := f.read()
	if err != nil {
		return nil, err
	}
	return audio.Parse(f.String(), data)
}

func readSound(s *source) *asset.Sound {
	const longest = 600 // seconds
	sound := &asset.Sound{}
	switch {
	case s.Has("file") == s.Has("synth"):
		s.Errorf("", "a sound needs either file or synth")
		s.Skip()
	case s.Has("file"):
		if recording := readOnce(s, "file", "recorded file", readRecording); recording != nil {
			*sound = *recording
		}
	default:
		if made := asset.Synthesised(s.Choice("synth", "", asset.Synths()...)); made != nil {
			sound = made
		}
		sound.Frames = int(float64(sound.Rate) * s.Float("seconds", sound.Seconds(), 0.05, longest))
	}
	sound.Name, sound.Gain = s.name, s.Float("gain", 0, -maxGain, maxGain)
	if s.Has("subtitle") || s.Has("caption") {
		sound.Captions = nil
	}
	if s.Has("subtitle") {
		sound.Captions = []asset.Caption{{Text: s.String("subtitle", ""), Seconds: sound.Seconds()}}
	}
	for _, caption := range s.sections("caption") {
		caption.Require("seconds")
		sound.Captions = append(sound.Captions, asset.Caption{Text: caption.String("text", ""), Seconds: caption.Float("seconds", 0, 0, longest)})
	}
	return sound
}

// soundNames returns the full names of the sounds that key lists, noting any that cannot be read.
func (s *source) soundNames(key string) []string {
	var names []string
	for _, typed := range s.Strings(key) {
		name := s.fullName(key, typed)
		if _, err := s.catalogue.Sound(name); s.Check(key, err) {
			names = append(names, name)
		}
	}
	return names
}

// soundName is soundNames for a key that holds one name.
func (s *source) soundName(key string) string {
	name := s.assetName(key)
	if name != "" {
		_, err := s.catalogue.Sound(name)
		s.Check(key, err)
	}
	return name
}

// readGunSounds reads the recordings that a [gun] may name.
func readGunSounds(s *source, p *asset.Prefab) {
	if gun := s.section("gun"); p.Gun != nil {
		p.Gun.Sample, p.Gun.EndSample, p.Gun.EmptySample = gun.soundName("sound"), gun.soundName("end_sound"), gun.soundName("empty_sound")
	}
}

func readVoice(s *source, p *asset.Prefab) {
	v := s.section("voice")
	voice := asset.Voice{
		Pitch: v.Float("pitch", 0, 15, 4000), Tract: v.Float("tract", 0, 0.02, 3), Gain: v.Float("gain", 0, -maxGain, 12),
		Rasp: v.Float("rasp", 0, 0, 1), Breath: v.Float("breath", 0, 0, 1), Horn: v.Float("horn", 0, 0, 1), Bark: v.Float("bark", 0, 0, 1),
		Samples: map[string][]string{},
	}
	recorded := v.section("sounds")
	for _, call := range recorded.Keys() {
		voice.Samples[call] = recorded.soundNames(call)
	}
	p.Species.Voice = voice
}

func readSoundscape(s *source, level *asset.Level) {
	const most = 4
	t, scape := s.section("sound"), &level.Soundscape
	scape.Ambience = asset.Ambience{
		Wind: t.Float("wind", 1, 0, most), Insects: t.Float("insects", 1, 0, most),
		Birds: t.Float("birds", 1, 0, most), Water: t.Float("water", 1, 0, most),
	}
	scape.Music = t.soundName("music")
	if reverb, named := asset.NamedReverb(t.Choice("reverb", "", asset.ReverbNames()...)); named {
		scape.Reverb = &reverb
	}
}
