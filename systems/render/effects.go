package render

// Effects turns parts of the picture off, to save time. The zero value has them all on.
type Effects struct {
	NoLamps, NoSkyVisibility, NoModelShadows, NoBumpMaps bool
	NoStars, NoRain, NoMist                              bool
	NoReflections, NoRipples, NoUnderwater               bool
	NoSmoothEdges                                        bool
}

// Effect describes one field of [Effects].
type Effect struct {
	// Name is its key in the settings and its word on the command line.
	Name string
	// Label and Help are for a menu.
	Label, Help string
	// Off finds the field.
	Off func(*Effects) *bool
}

// AllEffects lists every field of [Effects].
var AllEffects = []Effect{
	{"lamps", "Lamps", "Lamps, fires, flashes and the torch. Dark places are hard to play without them.", func(e *Effects) *bool { return &e.NoLamps }},
	{"sky_visibility", "Dark interiors", "Rooms and caves are as dark as the little sky that they see.", func(e *Effects) *bool { return &e.NoSkyVisibility }},
	{"model_shadows", "Shadows on buildings", "Trees and walls shade buildings as well as the ground.", func(e *Effects) *bool { return &e.NoModelShadows }},
	{"bump_maps", "Bump maps", "Hides and rough surfaces catch the light, close up.", func(e *Effects) *bool { return &e.NoBumpMaps }},
	{"stars", "Stars", "The stars of a clear night.", func(e *Effects) *bool { return &e.NoStars }},
	{"rain", "Rain", "Falling rain, and its rings on water.", func(e *Effects) *bool { return &e.NoRain }},
	{"mist", "Mist", "Mist that lies in low places.", func(e *Effects) *bool { return &e.NoMist }},
	{"reflections", "Reflections", "Water mirrors the land as well as the sky.", func(e *Effects) *bool { return &e.NoReflections }},
	{"ripples", "Ripples", "Rings spread where water is disturbed.", func(e *Effects) *bool { return &e.NoRipples }},
	{"underwater", "Under water", "Murk, colour and the surface overhead.", func(e *Effects) *bool { return &e.NoUnderwater }},
	{"smooth_edges", "Smooth edges", "Softens the steps along outlines.", func(e *Effects) *bool { return &e.NoSmoothEdges }},
}

// NoEffects returns every effect turned off.
func NoEffects() (none Effects) {
	for _, effect := range AllEffects {
		*effect.Off(&none) = true
	}
	return none
}

// turnOff turns off those that another has off.
func (e *Effects) turnOff(other *Effects) {
	for _, effect := range AllEffects {
		*effect.Off(e) = *effect.Off(e) || *effect.Off(other)
	}
}
