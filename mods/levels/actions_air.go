package levels

import (
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/tomlfile"
	"github.com/cycad-engine/cycad/mods/assets"
	"github.com/cycad-engine/cycad/mods/store"
)

// quietest and loudest bound the gain of a sound, in decibels.
const quietest, loudest = -100, 20

func readSoundKind(s *store.Source, usual asset.SoundKind) asset.SoundKind {
	var names []string
	for kind := range asset.SoundKind(asset.SoundKindCount) {
		names = append(names, kind.String())
	}
	return asset.SoundKind(slices.Index(names, s.Choice("kind", usual.String(), names...)))
}

func (st *stage) readSound(s *store.Source) asset.Action {
	play := asset.Play{
		Sound: assets.SoundName(s, "sound"), Text: s.String("text", ""), On: st.thing(s, "on"), Diffuse: s.Bool("diffuse", false),
		Gain: s.Span("gain", [2]float64{}, quietest, loudest), Repeats: s.Int("repeats", 0, 0, tomlfile.Limit),
		Near: s.Float("near", 0, 0, tomlfile.Reach), Falloff: s.Float("falloff", 0, 0, -quietest), Far: s.Float("far", 0, 0, tomlfile.Reach),
	}
	if like := s.String("sound_like", ""); play.Sound == "" {
		play.Sound = like
	}
	if play.Text != "" {
		play.Kind = asset.SpeechSound
	} else if !s.Has("sound_like") {
		s.Require("sound")
	}
	at, _ := readPosition(s, st.level.Terrain)
	if play.Kind, play.At = readSoundKind(s, play.Kind), given(s, "position", at); s.Bool("loop", false) {
		play.Repeats = -1
	}
	return play
}

func (*stage) readFade(s *store.Source) asset.Action {
	const defaultRate = -20 // decibels a second
	return asset.Fade{Sound: assets.SoundName(s, "sound"), Kind: readSoundKind(s, asset.MusicSound), Rate: s.Float("rate", defaultRate, -1000, 1000), Keep: s.Bool("keep", false)}
}

func (*stage) readReverb(s *store.Source) asset.Action {
	const longestDecay = 20 // seconds
	reverb, _ := asset.NamedReverb(s.Choice("place", "generic", asset.ReverbNames()...))
	reverb = asset.Reverb{
		Volume: s.Float("volume", reverb.Volume, 0, 1), Decay: s.Float("decay", reverb.Decay, 0, longestDecay), Damping: s.Float("damping", reverb.Damping, 0, 1),
	}
	if !slices.ContainsFunc([]string{"place", "volume", "decay", "damping"}, s.Has) {
		return asset.SetReverb{}
	}
	return asset.SetReverb{Reverb: &reverb}
}

// readAir reads tables with the keys of the level's own [sun], [ambient], [fog] and [sky].
func (st *stage) readAir(s *store.Source) asset.Action {
	sun, ambient, fog, sky := s.Section("sun"), s.Section("ambient"), s.Section("fog"), s.Section("sky")
	air, start := asset.SetAir{
		FogColour: givenColour(fog, "colour"), FogHalf: givenFloat(fog, "distance", 0, tomlfile.Reach), FogPower: givenFloat(fog, "power", 0, 16),
		SkyColour: givenColour(sky, "colour"), Wind: given(sky, "wind", sky.Vec2("wind", geom.Vec2{})),
		SkyHeight: givenFloat(sky, "height", 1, tomlfile.Reach), SkyRepeat: givenFloat(sky, "repeat", 1, tomlfile.Reach),
		Haze:         given(sky, "haze", geom.Radians(sky.Float("haze", 1, 1, 90))),
		ViewDistance: givenFloat(s, "view_distance", 10, maxSize), Zoom: givenFloat(s, "zoom", 0.2, 20),
	}, st.level.Environment
	if direction := readSunDirection(sun, start.SunDirection); sun.Has("heading") || sun.Has("elevation") {
		air.SunDirection = &direction
	}
	air.Sun, air.Ambient = givenLight(sun, start.Sun), givenLight(ambient, start.Ambient)
	return air
}

func givenLight(s *store.Source, usual asset.Light) *asset.Light {
	if !s.Has("colour") && !s.Has("strength") {
		return nil
	}
	if usual == (asset.Light{}) {
		usual = asset.DefaultEnvironment().Sun // darkness has no colour to keep
	}
	return new(readLight(s, usual))
}

func (st *stage) readWater(s *store.Source) asset.Action {
	set := asset.SetWater{Water: s.String("name", ""), Shown: given(s, "shown", s.Bool("shown", true)), Colour: givenColour(s, "colour")}
	var names []string
	for _, water := range st.level.Waters {
		names = append(names, water.Name)
	}
	if set.Water != "" && !slices.Contains(names, set.Water) {
		s.Errorf("name", "there is no [[water]] named %q%s", set.Water, tomlfile.Suggest(set.Water, names))
	}
	return set
}
