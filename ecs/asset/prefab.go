package asset

import "slices"

// Prefab is a kind of thing: a bundle of components, which each entity made from it gets a copy of.
// Package ecs declares the components, and reads one from a prefab as in ecs.Guns.In(prefab).
// Points and boxes in them are in the model's space, so they scale with each copy.
type Prefab struct {
	Name string
	// UsualScale, unless it is zero, is the scale of a copy that states none.
	UsualScale float64 `key:"usual_scale" range:"0.0001,10000" help:"The scale of a copy that states none."`
	Sink       float64 `key:"sink" unit:"metres" range:"-1000,1000" help:"How far it goes into the ground when it is stood there, at its usual scale."`
	Components Bundle
	// Parts, if set, makes it an assembly: each copy brings these along with the thing that the components make.
	Parts *Assembly
}

// Component is the value of one component in a [Bundle].
type Component struct {
	Name string
	// Value points at a value of the component's type.
	Value any
	// Off keeps the value from entities, as the mass of a prefab that is not loose. An object may switch it on.
	Off bool
}

// Bundle is a set of components, with at most one of each name.
type Bundle []Component

// NewPrefab returns a prefab of some components. Of two with one name, the later holds.
func NewPrefab(name string, components ...Component) *Prefab {
	return &Prefab{Name: name, Components: Bundle{}.With(components...)}
}

// With returns a copy of the prefab in which components are added, or take the place of those that it has.
func (p *Prefab) With(components ...Component) *Prefab {
	return &Prefab{Name: p.Name, UsualScale: p.UsualScale, Sink: p.Sink, Components: p.Components.With(components...), Parts: p.Parts}
}

// Get returns the pointer to a component's value, or nil if the bundle lacks it or it is off.
func (b Bundle) Get(name string) any {
	if c := b.Find(name); !c.Off {
		return c.Value
	}
	return nil
}

// Find returns a component whether it is on or off. Its Value is nil if the bundle lacks it.
func (b Bundle) Find(name string) Component {
	for _, c := range b {
		if c.Name == name {
			return c
		}
	}
	return Component{Name: name}
}

// With returns a copy of the bundle in which components are added, or take the place of those that it has.
func (b Bundle) With(components ...Component) Bundle {
	b = append(Bundle{}, b...)
	for _, c := range components {
		if i := slices.IndexFunc(b, func(old Component) bool { return old.Name == c.Name }); i >= 0 {
			b[i] = c
		} else {
			b = append(b, c)
		}
	}
	return b
}

// Drawing is a thing's model, and when and how it is drawn.
type Drawing struct {
	Model       *Model  `cbor:"Model" key:"model" names:"model" help:"What is drawn. In a file it is a path; in play, the name of a prefab stands for its model."`
	NoShadow    bool    `cbor:"NoShadow" key:"shadow,inverse" help:"Whether it casts a shadow."`
	Range       float64 `cbor:"Range" key:"range" unit:"metres" range:"0,100000" help:"The distance beyond which it is not drawn. Zero goes by its size."`
	ShadowRange float64 `cbor:"ShadowRange" key:"shadow_range" unit:"metres" range:"0,100000" help:"The same for its moving shadow."`
	FaceCamera  bool    `cbor:"FaceCamera" key:"face_camera" help:"Turns it about Z so that its -Y side faces the eye."`
	Backdrop    bool    `cbor:"Backdrop" key:"backdrop" help:"Marks distant scenery, which is drawn at any range and takes no fog."`
}

// Catalogue finds assets by their mod:name.
type Catalogue interface {
	// Prefab returns a prefab, or the prefab of a species. One name always gives the same pointer.
	Prefab(name string) (*Prefab, error)
}

// ModelLibrary is a [Catalogue] that also finds models.
type ModelLibrary interface {
	// Model returns the model of a prefab or species, or the one in a file given as mod:path.
	Model(name string) (*Model, error)
}
