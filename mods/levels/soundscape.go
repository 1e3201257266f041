package levels

import (
	"bytes"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/schema"
	"github.com/cycad-engine/cycad/formats/trespasser/tpa"
	"github.com/cycad-engine/cycad/mods/assets"
	"github.com/cycad-engine/cycad/mods/store"
)

// readSoundscape reads [sound], over that of an imported level if there is one.
func readSoundscape(s *store.Source, level, imported *asset.Level) {
	t, scape, form := s.Section("sound"), &level.Soundscape, schema.Default[SoundForm]()
	if s.Lineage.Imported.Mod != nil {
		*scape = imported.Soundscape
		form = SoundForm{scape.Ambience, scape.Music, scape.MusicFollows, CollisionsForm{Foot: scape.Foot, Bullet: scape.Bullet, Water: scape.Water}}
	}
	assets.Decode(t, &form)
	scape.Ambience, scape.Music, scape.MusicFollows = form.Ambience, form.Music, form.MusicFollows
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
