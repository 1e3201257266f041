package extract

import (
	"fmt"
	"path"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/schema"
	"github.com/cycad-engine/cycad/formats/audio"
	"github.com/cycad-engine/cycad/formats/trespasser/tpa"
	"github.com/cycad-engine/cycad/mods/assets"
	"github.com/cycad-engine/cycad/mods/levels"
)

// soundKey tells apart the entries of packs, however often a pack is opened.
type soundKey struct {
	id           uint32
	offset, size int
}

func keyOf(e tpa.Entry) soundKey { return soundKey{e.ID, e.Offset, e.Size} }

// sound writes a recording as a WAV and, if it has subtitles, a TOML with those. It returns the name.
func (s *store) sound(wanted string, sound *asset.Sound) (string, error) {
	data, err := audio.EncodeWAV(sound)
	if err != nil {
		return "", err
	}
	name, fresh := s.add(soundFolder, wanted, ".wav", data)
	if fresh && len(sound.Captions) > 0 {
		form := assets.RecordingForm{File: path.Base(name) + ".wav", Captions: sound.Captions}
		keys := schema.Encoder{ForFile: true}.Encode(form, assets.RecordingForm{})
		s.write(path.Join(soundFolder, name+".toml"), marshal(keys))
	}
	return name, nil
}

// recording writes the level's sound of a kind and returns its name, or nothing if the level lacks it.
func (w *writer) recording(kind asset.SoundKind, stored string) string {
	pack := w.level.Soundscape.Packs[kind]
	if pack == nil || stored == "" {
		return ""
	}
	sound := pack.Sound(stored)
	if sound == nil {
		return ""
	}
	if name, known := w.recordings[sound]; known {
		return name
	}
	name, err := w.sound(slug(stored), sound)
	w.recordings[sound] = name
	if entries, ok := pack.(*tpa.Pack); w.ok(err) && ok {
		id := tpa.Identifier(stored)
		for _, e := range entries.Entries {
			if e.ID == id {
				w.sounds[keyOf(e)] = name
			}
		}
	}
	return name
}

// pack writes the sounds of a pack that no level has named. A pack knows them only by number.
func (w *writer) pack(name string, pack *tpa.Pack) {
	for _, e := range pack.Entries {
		if w.sounds[keyOf(e)] != "" {
			continue
		}
		sound, err := pack.Read(e)
		if err == nil {
			w.sounds[keyOf(e)], err = w.sound(fmt.Sprintf("%s/%08x", name, e.ID), sound)
		}
		w.ok(err)
	}
}

func (w *writer) soundscape() schema.Document {
	scape := &w.level.Soundscape
	form := levels.SoundForm{Ambience: scape.Ambience, MusicFollows: scape.MusicFollows}
	if scape.Collisions != nil && w.collisions != "" {
		form.Collisions = levels.CollisionsForm{Pack: w.collisions, Foot: scape.Foot, Bullet: scape.Bullet, Water: scape.Water}
	}
	return keysOf(w, form)
}
