package schema

import (
	"math"
	"reflect"

	"github.com/cycad-engine/cycad/ecs/geom"
)

// Form is a type that is kept one way and typed another, as a rotation is kept as a quaternion and typed as angles.
// F is the struct whose tags give the keys. The type has these two methods, the second on its pointer:
//
//	func (t T) Form() F      // the value as it is typed
//	func (t *T) SetForm(F)   // called only if one of the keys was given
type Form[F any] interface {
	Form() F
	SetForm(F)
}

// form converts between a type and the struct that it is typed as.
type form struct {
	typed reflect.Type
	get   func(value reflect.Value) reflect.Value
	set   func(value, typed reflect.Value)
}

func formOf(t reflect.Type) *form {
	if adapter, ok := geometryForms[t]; ok {
		inner := formOf(adapter)
		return &form{
			typed: inner.typed,
			get:   func(value reflect.Value) reflect.Value { return inner.get(value.Convert(adapter)) },
			set: func(value, typed reflect.Value) {
				inner.set(value.Addr().Convert(reflect.PointerTo(adapter)).Elem(), typed)
			},
		}
	}
	get, gets := t.MethodByName("Form")
	set, sets := reflect.PointerTo(t).MethodByName("SetForm")
	if !gets || !sets {
		return nil
	}
	return &form{
		typed: get.Type.Out(0),
		get:   func(value reflect.Value) reflect.Value { return get.Func.Call([]reflect.Value{value})[0] },
		set:   func(value, typed reflect.Value) { set.Func.Call([]reflect.Value{value.Addr(), typed}) },
	}
}

// HasForm reports whether the type is a [Form].
func (s *Struct) HasForm() bool { return s.form != nil }

// Open returns the struct that the fields index: the value itself, or a settable copy of its form.
func (s *Struct) Open(value reflect.Value) reflect.Value {
	if s.form == nil {
		return value
	}
	typed := reflect.New(s.form.typed).Elem()
	typed.Set(s.form.get(value))
	return typed
}

// Commit stores in a settable value what was changed in the result of [Struct.Open].
func (s *Struct) Commit(value, typed reflect.Value) {
	if s.form != nil {
		s.form.set(value, typed)
	}
}

// geometryForms gives forms to types of package geom, which knows nothing of keys.
var geometryForms = map[reflect.Type]reflect.Type{
	reflect.TypeFor[geom.Quat]():      reflect.TypeFor[rotation](),
	reflect.TypeFor[geom.Transform](): reflect.TypeFor[transform](),
	reflect.TypeFor[geom.Box]():       reflect.TypeFor[box](),
}

type (
	rotation  geom.Quat
	transform geom.Transform
	box       geom.Box
)

// Angles is the form of a [geom.Quat], in radians.
type Angles struct {
	Heading float64 `key:"heading" unit:"degrees" help:"The way it faces, anticlockwise from +Y."`
	Pitch   float64 `key:"pitch" unit:"degrees" help:"How far its nose is raised."`
	Roll    float64 `key:"roll" unit:"degrees" help:"Its turn about the way it faces."`
}

// Form makes the roll what the other two leave, so the three add up even where the nose points straight up.
func (r rotation) Form() (a Angles) {
	const upright = 1e-9
	q := geom.Quat(r).Normalize()
	if q == geom.IdentityQuat() {
		return a
	}
	forward := q.Forward()
	if forward.XY().Len() > upright {
		a.Heading = forward.XY().Heading()
	}
	a.Pitch = math.Atan2(forward.Z, forward.XY().Len())
	a.Roll = geom.Orient(a.Heading, a.Pitch, 0).Inverse().Mul(q).Vector().Y
	return a
}

func (r *rotation) SetForm(a Angles) { *r = rotation(geom.Orient(a.Heading, a.Pitch, a.Roll)) }

type transformForm struct {
	Position geom.Vec3 `key:"position" unit:"metres" help:"Where its origin is."`
	Rotation geom.Quat `key:",inline"`
	Scale    float64   `key:"scale" default:"1" range:"0.0001,10000" help:"Its size, as a multiple of the model's."`
}

func (t transform) Form() transformForm      { return transformForm(t) }
func (t *transform) SetForm(f transformForm) { *t = transform(f) }

type boxForm struct {
	Position geom.Vec3 `key:"position" unit:"metres" help:"Where its middle is."`
	Rotation geom.Quat `key:",inline"`
	Size     geom.Vec3 `key:"size,required" unit:"metres" range:"0.001,10000" help:"The length of each side."`
}

func (b box) Form() boxForm { return boxForm{b.Centre, b.Rotation, b.Half.Scale(2)} }
func (b *box) SetForm(f boxForm) {
	*b = box{Centre: f.Position, Rotation: f.Rotation, Half: f.Size.Scale(0.5)}
}
