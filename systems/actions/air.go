package actions

import (
	"fmt"
	"image/color"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// airState holds the latest of each setting that an action has changed. The rest follow the level.
type airState struct {
	SunDirection *geom.Vec3   `cbor:"SunDirection"`
	Sun          *asset.Light `cbor:"Sun"`
	Ambient      *asset.Light `cbor:"Ambient"`
	FogColour    *color.NRGBA `cbor:"FogColour"`
	SkyColour    *color.NRGBA `cbor:"SkyColour"`
	FogHalf      *float64     `cbor:"FogHalf"`
	FogPower     *float64     `cbor:"FogPower"`
	SkyHeight    *float64     `cbor:"SkyHeight"`
	SkyRepeat    *float64     `cbor:"SkyRepeat"`
	Haze         *float64     `cbor:"Haze"`
	ViewDistance *float64     `cbor:"ViewDistance"`
	Wind         *geom.Vec2   `cbor:"Wind"`
	Zoom         *float64     `cbor:"Zoom"`
	Daylight     *float64     `cbor:"Daylight,omitempty"`
	Weather      weatherState `cbor:"Weather,omitempty"`
}

// keep stores a copy of a setting, if it is given.
func keep[T any](field **T, given *T) {
	if given != nil {
		*field = new(*given)
	}
}

func (e *Effects) setAir(_ *ecs.ActionCall, a asset.SetAir) error {
	air, changed := &e.saved.Air, a.Over(e.world.Level.Environment)
	if a.Sun.Heading != nil || a.Sun.Elevation != nil {
		air.SunDirection = &changed.SunDirection
	}
	if a.Sun.Light != (asset.LightKeys{}) {
		air.Sun = &changed.Sun
	}
	if a.Ambient != (asset.LightKeys{}) {
		air.Ambient = &changed.Ambient
	}
	keep(&air.FogColour, a.Fog.Colour)
	keep(&air.FogHalf, a.Fog.Half)
	keep(&air.FogPower, a.Fog.Power)
	keep(&air.SkyColour, a.Sky.Colour)
	keep(&air.SkyHeight, a.Sky.Height)
	keep(&air.SkyRepeat, a.Sky.Repeat)
	keep(&air.Haze, a.Sky.Haze)
	keep(&air.Wind, a.Sky.Wind)
	keep(&air.ViewDistance, a.ViewDistance)
	keep(&air.Zoom, a.Zoom)
	keep(&air.Daylight, a.Daylight)
	air.Weather.change(&a, e.world.Level.Environment, e.world.Time())
	e.environment = e.changedAir()
	return nil
}

// changedAir returns the level's environment with the changes made, or nil if they change nothing.
func (e *Effects) changedAir() *asset.Environment {
	level := e.world.Level.Environment
	changed := e.saved.Air.Weather.over(e.saved.Air.over(level), e.world.Time())
	if daylight := e.saved.Air.Daylight; daylight != nil {
		changed = dim(changed, *daylight)
	}
	if changed == level {
		return nil
	}
	return &changed
}

func (a *airState) over(level asset.Environment) asset.Environment {
	e := asset.Air{
		Fog: asset.FogKeys{Colour: a.FogColour, Half: a.FogHalf, Power: a.FogPower}, ViewDistance: a.ViewDistance,
		Sky: asset.SkyKeys{Colour: a.SkyColour, Height: a.SkyHeight, Repeat: a.SkyRepeat, Wind: a.Wind, Haze: a.Haze},
	}.Over(level)
	set(&e.SunDirection, a.SunDirection)
	set(&e.Sun, a.Sun)
	set(&e.Ambient, a.Ambient)
	if a.SkyColour != nil {
		e.Sky.Clouds = nil
	}
	return e
}

type waterState struct {
	// Key is the [waterKey]. A format 1 save has none.
	Key    string      `cbor:"Key"`
	Hidden bool        `cbor:"Hidden"`
	Colour color.NRGBA `cbor:"Colour"` // without alpha, the level's own
}

// waterKey identifies a sheet of water in a save: by its name or, without one, by its height and where it lies.
func waterKey(water *asset.Water) string {
	if water.Name != "" && !asset.IsDefaultName("water", water.Name) {
		return water.Name
	}
	bounds := geom.NoBounds()
	for _, corners := range water.Triangles {
		bounds = bounds.Include(corners[0].At(0)).Include(corners[1].At(0)).Include(corners[2].At(0))
	}
	var middle geom.Vec3
	if !bounds.Empty() {
		middle = bounds.Centre()
	}
	return fmt.Sprintf("water at %d, %d, %d cm", int(math.Round(middle.X)), int(math.Round(middle.Y)), int(math.Round(100*water.Height)))
}

func freshWaters(level *asset.Level) []waterState {
	states := make([]waterState, len(level.Waters))
	for i := range states {
		states[i].Key = waterKey(&level.Waters[i])
	}
	return states
}

func (e *Effects) setWater(_ *ecs.ActionCall, a asset.SetWater) error {
	level := e.world.Level
	if len(e.saved.Waters) == 0 {
		e.saved.Waters = freshWaters(level)
	}
	for i := range e.saved.Waters {
		if a.Water != "" && a.Water != level.Waters[i].Name {
			continue
		}
		set(&e.saved.Waters[i].Colour, a.Colour)
		if a.Shown != nil {
			e.saved.Waters[i].Hidden = !*a.Shown
		}
	}
	return nil
}

// matchWaters gives each of the level's waters its saved state, if it has one.
func (e *Effects) matchWaters() {
	saved := e.saved.Waters
	if len(saved) == 0 {
		return
	}
	states := freshWaters(e.world.Level)
	if saved[0].Key == "" && len(saved) == len(states) { // format 1 kept only their order
		for i := range saved {
			saved[i].Key = states[i].Key
		}
	}
	for i, fresh := range states {
		if at := slices.IndexFunc(saved, func(s waterState) bool { return s.Key == fresh.Key }); at >= 0 {
			states[i] = saved[at]
			saved = slices.Delete(saved, at, at+1)
		}
	}
	e.saved.Waters = states
}
