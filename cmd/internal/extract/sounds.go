package extract

import (
	"fmt"
	"maps"
	"path"
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/formats/audio"
	"github.com/cycad-engine/cycad/formats/trespasser/tpa"
)

// soundKey tells apart the entries of packs, however often a pack is opened.
type soundKey struct {
	id           uint32
	offset, size int
}

func keyOf(e tpa.Entry) soundKey { return soundKey{e.ID, e.Offset, e.Size} }

// sound writes a recording as a WAV and, if it has subtitles, a TOML with those. It returns the name.
func (s *store) sound(wanted string, sound *asset.Sound) (string, error) {
	const longestCaption = 600 // seconds
	data, err := audio.EncodeWAV(sound)
	if err != nil {
		return "", err
	}
	name, fresh := s.add(soundFolder, wanted, ".wav", data)
	if fresh && len(sound.Captions) > 0 {
		doc := newDocument()
		doc.text("file", path.Base(name)+".wav")
		for _, caption := range sound.Captions {
			t := doc.item("caption")
			t.text("text", caption.Text)
			t.number("seconds", caption.Seconds, 0, longestCaption)
		}
		s.write(path.Join(soundFolder, name+".toml"), doc.bytes())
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

// recordingLists sets a key for each list of effects, of which it keeps those that the level has.
func (w *writer) recordingLists(t *table, lists map[string][]string) {
	for _, key := range slices.Sorted(maps.Keys(lists)) {
		var names []string
		for _, stored := range lists[key] {
			if name := w.recording(asset.EffectSound, stored); name != "" {
				names = append(names, name)
			}
		}
		t.texts(key, names)
	}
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

func (w *writer) soundscape(t *table) {
	const most = 4
	scape := &w.level.Soundscape
	t.unless("wind", scape.Ambience.Wind, 1, 0, most)
	t.unless("insects", scape.Ambience.Insects, 1, 0, most)
	t.unless("birds", scape.Ambience.Birds, 1, 0, most)
	t.unless("water", scape.Ambience.Water, 1, 0, most)
	if scape.Collisions == nil || w.collisions == "" {
		return
	}
	collisions := t.section("collisions")
	collisions.text("pack", w.collisions)
	collisions.text("foot", scape.Foot)
	collisions.text("bullet", scape.Bullet)
	collisions.text("water", scape.Water)
}
