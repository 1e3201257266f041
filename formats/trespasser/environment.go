package trespasser

import (
	"image/color"
	"math"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/trespasser/grf"
	"github.com/cycad-engine/cycad/formats/trespasser/scn"
)

const (
	// The game's ambient light, about 0.2, would leave black whatever its high sun misses. Ours
	// is ambientFloor plus ambientGain times the level's, so a darker level is still darker.
	ambientFloor, ambientGain = 0.62, 1.2
	// sunGain turns the game's intensity into light on top of that.
	sunGain      = 0.75
	brightestSun = 0.99
	// beyondFog is how far the view reaches, as a multiple of the distance at which fog is
	// total. Hills that are wholly fogged still show against the sky.
	beyondFog = 1.4
)

// atmosphere is the game's own settings, as the scene and then the start triggers leave them.
type atmosphere struct {
	fogColour         color.NRGBA
	fogHalf, fogPower float64
	exponentialFog    bool
	far, ambient      float64
	sky               scn.Sky
}

func (im *importer) startingAir() atmosphere {
	air := atmosphere{
		fogColour: asset.DefaultEnvironment().Fog.Colour, fogHalf: 0.28, fogPower: 1.2, far: 1000, ambient: 0.2,
		sky: scn.Sky{Scale: 0.055, FogNear: 0.75, FogFar: 0.95, Height: 1000, Wind: geom.V2(3, 1.8)},
	}
	if im.scene != nil {
		if saved, err := im.scene.Settings(); im.sceneOK(err) && saved != nil {
			air.restore(saved)
		}
	}
	for trigger := range im.ofClass("CStartTrigger") {
		for _, action := range trigger.actions() {
			air.apply(action)
		}
	}
	return air
}

func (im *importer) importEnvironment() {
	env, air := asset.DefaultEnvironment(), im.startingAir()
	env.Fog, env.ViewDistance = air.fog()
	env.Ambient = air.ambientLight()
	if sun := im.first("CLightDirectional"); sun != nil {
		strength := sunGain * geom.Clamp(sun.props.Real("Intensity", sun.placed.Scale), 0, brightestSun)
		env.SunDirection = sun.placed.Rotation.Rotate(geom.Vec3{Z: 1})
		env.Sun = asset.Light{R: strength * 1.08, G: strength, B: strength * 0.8}
	}
	im.importSky(&env.Sky, air.sky)
	im.level.Environment = env
}

func (a *atmosphere) restore(saved *scn.Settings) {
	a.fogHalf, a.fogPower, a.far = saved.FogHalf, saved.FogPower, saved.Far
	if saved.Sky != nil {
		a.sky = *saved.Sky
	}
}

func (a *atmosphere) apply(action *grf.Group) {
	set := func(field *float64, name string) { *field = action.Real(name, *field) }
	switch action.Int("ActionType", -1) {
	case actionFog:
		a.fogColour = colour(action, a.fogColour)
		if kind, ok := grf.Get[int](action, "FogType"); ok {
			a.exponentialFog = kind == 1
		}
		set(&a.fogHalf, "FogHalf")
		set(&a.fogPower, "FogPower")
	case actionRenderer:
		set(&a.ambient, "AmbientLight")
		set(&a.far, "FarClipPlane")
	case actionSky:
		set(&a.sky.Height, "Height")
		set(&a.sky.Scale, "Scale")
		set(&a.sky.FogFar, "FogFar")
		set(&a.sky.Wind.X, "WindSpeedX")
		set(&a.sky.Wind.Y, "WindSpeedY")
	}
}

func (a *atmosphere) ambientLight() asset.Light {
	ambient := ambientFloor + ambientGain*geom.Clamp(a.ambient, 0, 1)
	return asset.Light{R: ambient * 0.97, G: ambient, B: ambient * 1.05}
}

func (a *atmosphere) fog() (fog asset.Fog, viewDistance float64) {
	const nearestFar, furthestFar, minPower, maxPower = 20, 10000, 0.1, 10
	far := geom.Clamp(a.far, nearestFar, furthestFar)
	fog = asset.Fog{Colour: a.fogColour, Half: max(0, a.fogHalf) * far}
	if a.exponentialFog || fog.Half == 0 {
		return fog, far
	}
	fog.Power = geom.Clamp(a.fogPower, minPower, maxPower)
	return fog, geom.Clamp(beyondFog*fog.Half*math.Pow(2, 1/fog.Power), nearestFar, far)
}

func (im *importer) importSky(sky *asset.Sky, stored scn.Sky) {
	t := im.first("CSky")
	if t == nil {
		return
	}
	s := im.firstSurface(t)
	if s == nil || s.Texture == nil {
		return
	}
	sky.Clouds, sky.Colour = s.Texture, s.Colour
	shapeSky(sky, stored)
	// The game ignores the transparent flag of the clouds, so colour 0 is not a hole.
	if slot := t.meshOwner.stored.Mesh.Polygons[0].Slot; s.Alpha == asset.Cutout && t.meshOwner.raster(slot) != nil {
		solid := *t.meshOwner.raster(slot)
		solid.Transparent = false
		sky.Clouds = im.texture(t.meshOwner.textures, &solid, s.Texture.Name)
		sky.Clouds.Average = s.Colour
	}
}

// shapeSky sets the height, size, drift and haze of a sky that has clouds.
func shapeSky(sky *asset.Sky, stored scn.Sky) {
	const minTexelsPerMetre, lowest, minHaze = 1e-3, 10, 0.05
	texel := 1 / max(stored.Scale, minTexelsPerMetre)
	sky.Height, sky.Repeat, sky.Wind = max(stored.Height, lowest), float64(sky.Clouds.Width)*texel, stored.Wind.Scale(texel)
	sky.Haze = max(minHaze, math.Acos(geom.Clamp(stored.FogFar, 0, 1)))
}

// airAction translates a fog, renderer or sky action. What it changes is worked out against the
// starting air, because the game gives fog as a share of the far plane and wind in texels.
func (im *importer) airAction(air atmosphere, action *grf.Group) asset.SetAir {
	const defaultFOV, narrowest, widest = 75, 5, 150 // degrees across
	air.apply(action)
	fog, distance := air.fog()
	var set asset.SetAir
	if has[int](action, "R", "G", "B") {
		set.Fog.Colour = &fog.Colour
	}
	if has[float64](action, "FogHalf", "FogPower", "FarClipPlane") || has[int](action, "FogType") {
		set.Fog.Half, set.Fog.Power, set.ViewDistance = &fog.Half, &fog.Power, &distance
	}
	if has[float64](action, "AmbientLight") {
		set.Ambient = air.ambientLight().Keys()
	}
	if fov, ok := grf.Get[float64](action, "CameraFOV"); ok {
		set.Zoom = new(math.Tan(geom.Radians(defaultFOV)/2) / math.Tan(geom.Radians(geom.Clamp(fov, narrowest, widest))/2))
	}
	if sky := im.level.Environment.Sky; sky.Clouds != nil {
		shapeSky(&sky, air.sky)
		if has[float64](action, "Height") {
			set.Sky.Height = &sky.Height
		}
		if has[float64](action, "Scale") {
			set.Sky.Repeat = &sky.Repeat
		}
		if has[float64](action, "FogFar") {
			set.Sky.Haze = &sky.Haze
		}
		if has[float64](action, "WindSpeedX", "WindSpeedY") {
			set.Sky.Wind = &sky.Wind
		}
	}
	return set
}
