package levels

import (
	"bytes"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/formats/trespasser/tpa"
	"github.com/cycad-engine/cycad/mods/store"
)

func readSoundscape(s *store.Source, level *asset.Level) {
	t, scape := s.Section("sound"), &level.Soundscape
	form := decode[SoundForm](t)
	scape.Ambience, scape.Music = form.Ambience, form.Music
	scape.Foot, scape.Bullet, scape.Water = form.Collisions.Foot, form.Collisions.Bullet, form.Collisions.Water
	if reverb, named := asset.NamedReverb(t.Choice("reverb", "", asset.ReverbNames()...)); named {
		scape.Reverb = &reverb
	}
	pack := store.ReadOnce(t.Section("collisions"), "pack", "pack", func(f store.File) (*tpa.Pack, error) {
		data, err := f.Read()
		if err != nil {
			return nil, err
		}
		return tpa.Open(f.String(), bytes.NewReader(data), len(data))
	})
	if pack != nil {
		scape.Collisions = pack
	}
}
