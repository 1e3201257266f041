package levels

import (
	"bytes"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/formats/trespasser/tpa"
	"github.com/cycad-engine/cycad/mods/assets"
	"github.com/cycad-engine/cycad/mods/store"
)

func readSoundscape(s *store.Source, level *asset.Level) {
	const most = 4
	t, scape := s.Section("sound"), &level.Soundscape
	scape.Ambience = asset.Ambience{
		Wind: t.Float("wind", 1, 0, most), Insects: t.Float("insects", 1, 0, most),
		Birds: t.Float("birds", 1, 0, most), Water: t.Float("water", 1, 0, most),
	}
	scape.Music = assets.SoundName(t, "music")
	if reverb, named := asset.NamedReverb(t.Choice("reverb", "", asset.ReverbNames()...)); named {
		scape.Reverb = &reverb
	}
}

// readCollisionSounds reads [sound.collisions], which names a Trespasser pack with recordings for pairs of materials.
func readCollisionSounds(s *store.Source, level *asset.Level) {
	t, scape := s.Section("sound").Section("collisions"), &level.Soundscape
	scape.Foot, scape.Bullet, scape.Water = t.String("foot", ""), t.String("bullet", ""), t.String("water", "")
	pack := store.ReadOnce(t, "pack", "pack", func(f store.File) (*tpa.Pack, error) {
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
