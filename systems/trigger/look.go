package trigger

import (
	"cmp"
	"image/color"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/systems/render"
)

// look is what triggers have done to the picture as a whole.
type look struct {
	// Air holds the latest of each setting.
	Air asset.SetAir `cbor:"Air"`
	// Waters is empty, or has an entry for each of the level's.
	Waters  []waterLook `cbor:"Waters"`
	Picture actionRef   `cbor:"Picture"`
}

type waterLook struct {
	Hidden bool        `cbor:"Hidden"`
	Colour color.NRGBA `cbor:"Colour"` // without alpha, the level's own
}

func (l *look) setAir(a asset.SetAir) {
	old := l.Air
	l.Air = asset.SetAir{
		SunDirection: cmp.Or(a.SunDirection, old.SunDirection), Sun: cmp.Or(a.Sun, old.Sun), Ambient: cmp.Or(a.Ambient, old.Ambient),
		FogColour: cmp.Or(a.FogColour, old.FogColour), FogHalf: cmp.Or(a.FogHalf, old.FogHalf), FogPower: cmp.Or(a.FogPower, old.FogPower),
		SkyColour: cmp.Or(a.SkyColour, old.SkyColour), SkyHeight: cmp.Or(a.SkyHeight, old.SkyHeight), SkyRepeat: cmp.Or(a.SkyRepeat, old.SkyRepeat),
		Haze: cmp.Or(a.Haze, old.Haze), Wind: cmp.Or(a.Wind, old.Wind),
		ViewDistance: cmp.Or(a.ViewDistance, old.ViewDistance), Zoom: cmp.Or(a.Zoom, old.Zoom),
	}
}

// environment returns the level's with the changes made, or nil if they change nothing.
func (l *look) environment(level *asset.Level) *asset.Environment {
	e, a := level.Environment, &l.Air
	set(&e.SunDirection, a.SunDirection)
	set(&e.Sun, a.Sun)
	set(&e.Ambient, a.Ambient)
	set(&e.Fog.Colour, a.FogColour)
	set(&e.Fog.Half, a.FogHalf)
	set(&e.Fog.Power, a.FogPower)
	set(&e.Sky.Height, a.SkyHeight)
	set(&e.Sky.Repeat, a.SkyRepeat)
	set(&e.Sky.Haze, a.Haze)
	set(&e.Sky.Wind, a.Wind)
	set(&e.ViewDistance, a.ViewDistance)
	if a.SkyColour != nil {
		e.Sky.Colour, e.Sky.Clouds = *a.SkyColour, nil
	}
	if e == level.Environment {
		return nil
	}
	return &e
}

func (l *look) setWater(level *asset.Level, a asset.SetWater) {
	if len(l.Waters) != len(level.Waters) {
		l.Waters = make([]waterLook, len(level.Waters))
	}
	for i := range l.Waters {
		if a.Water != "" && a.Water != level.Waters[i].Name {
			continue
		}
		if set(&l.Waters[i].Colour, a.Colour); a.Shown != nil {
			l.Waters[i].Hidden = !*a.Shown
		}
	}
}

// Show adds to a scene what triggers have done to the air, the water and the view.
func (s *Triggers) Show(scene *render.Scene) {
	if s.air != nil {
		scene.Environment = s.air
	}
	set(&scene.Zoom, s.look.Air.Zoom)
	for _, water := range s.look.Waters {
		scene.Waters = append(scene.Waters, render.WaterLook(water))
	}
}

// Overlay returns the picture that lies over the view. It has no texture if there is none.
func (s *Triggers) Overlay() asset.ShowPicture {
	shown, _ := s.action(s.look.Picture).(asset.ShowPicture)
	return shown
}
