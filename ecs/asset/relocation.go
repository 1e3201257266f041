package asset

import (
	"reflect"

	"github.com/cycad-engine/cycad/ecs/geom"
)

// Relocation carries triggers, links and components to another place and other names, as for a copy of an [Assembly].
// It changes nothing that it is given.
type Relocation struct {
	Frame geom.Transform
	// Rename gives the new name of a thing or a trigger. It must leave an empty one so.
	Rename func(name string) string
	// OnGround lets zones that stand on the ground do so at the new place. Otherwise they keep their height in the frame.
	OnGround bool
}

// Relocatable is a component that holds places in the level, or the names of things.
type Relocatable interface {
	// Relocated returns a pointer to a changed copy, or nil if nothing would change.
	Relocated(r Relocation) any
}

// Prefab returns an object's prefab with its [Relocatable] components carried over.
func (r Relocation) Prefab(p *Prefab) *Prefab {
	for _, c := range p.Components {
		if value, relocatable := c.Value.(Relocatable); relocatable && !c.Off {
			if moved := value.Relocated(r); moved != nil {
				p = p.With(Component{Name: c.Name, Value: moved})
			}
		}
	}
	return p
}

// Coupling returns a link's coupling at the new place.
func (r Relocation) Coupling(c Coupling) Coupling {
	scale := r.Frame.Scale
	c.Pivot, c.Axis = r.Frame.Apply(c.Pivot), r.Frame.Rotation.Rotate(c.Axis)
	c.Motor.Force *= scale * scale * scale                            // as the mass does
	if ahead := r.Frame.Rotation.Forward().Abs(); ahead.X > ahead.Y { // slides go to the nearest of the world's axes
		c.Slides[0], c.Slides[1] = c.Slides[1], c.Slides[0]
	}
	if c.Kind == Slide {
		c.Min, c.Max = c.Min*scale, c.Max*scale
	}
	return c
}

// Place returns a place at the new place. One on the ground stays on the ground.
func (r Relocation) Place(p geom.Place) geom.Place {
	moved := r.Frame.Apply(p.Vec3())
	if p.OnGround {
		return geom.OnGround(moved.X, moved.Y)
	}
	return moved.Place()
}

// Trigger returns a trigger at the new place. It knows any action by the types and tags of its fields.
func (r Relocation) Trigger(t Trigger) Trigger {
	t.Name = r.Rename(t.Name)
	r.carry(reflect.ValueOf(&t).Elem(), "")
	return t
}

// carry changes a settable value, and copies whatever that shares. Names is the tag of the field that holds it.
func (r Relocation) carry(value reflect.Value, names string) {
	if r.carryKnown(value.Addr().Interface()) {
		return
	}
	switch kind := value.Kind(); {
	case kind == reflect.String && (namesThing(names) || names == "trigger"):
		value.SetString(r.Rename(value.String()))
	case kind == reflect.Struct:
		for field, inner := range value.Fields() {
			if field.IsExported() {
				r.carry(inner, field.Tag.Get("names"))
			}
		}
	case kind == reflect.Slice && value.Len() > 0 && names != "table of keys":
		value.Set(reflect.AppendSlice(reflect.Zero(value.Type()), value))
		for _, item := range value.Seq2() {
			r.carry(item, names)
		}
	case kind == reflect.Interface && !value.IsNil():
		twin := reflect.New(value.Elem().Type()).Elem()
		twin.Set(value.Elem())
		r.carry(twin, names)
		value.Set(twin)
	case kind == reflect.Pointer && !value.IsNil() && (names == "" || names == "test"): // any other is a shared asset
		twin := reflect.New(value.Type().Elem())
		twin.Elem().Set(value.Elem())
		r.carry(twin.Elem(), names)
		value.Set(twin)
	}
}

// carryKnown changes a value whose tags do not say enough, and reports whether that leaves nothing in it to change.
func (r Relocation) carryKnown(pointer any) (done bool) {
	turn := r.Frame.Rotation
	switch v := pointer.(type) {
	case *geom.Place:
		*v = r.Place(*v)
	case *geom.Quat:
		*v = turn.Mul(v.Normalize())
	case *Zone:
		v.Box.Rotation = v.Box.Rotation.Normalize()
		v.Box, v.Radius, v.OnGround = v.Box.Transformed(r.Frame), v.Radius*r.Frame.Scale, v.OnGround && r.OnGround
	case *Who:
		r.carry(reflect.ValueOf(&v.Names).Elem(), "thing")
	case *Spawn:
		v.Name, v.Transform.Position = r.Rename(v.Name), r.Frame.Apply(v.Transform.Position)
		v.Transform.Rotation = turn.Mul(v.Transform.Rotation.Normalize())
	case *Expression:
		v.Trigger = r.Rename(v.Trigger)
		return false
	case *Stop:
		v.Position = r.point(v.Position)
		if v.Scale != nil {
			v.Scale = new(*v.Scale * r.Frame.Scale)
		}
		return false
	case *Cruise:
		if v.Velocity != nil {
			v.Velocity = new(turn.Rotate(*v.Velocity))
		}
		return false
	case *Push:
		if v.From == "" {
			v.Velocity, v.Impulse, v.At = turn.Rotate(v.Velocity), turn.Rotate(v.Impulse), r.point(v.At)
		}
		return false
	case *Mark:
		v.Direction = turn.Rotate(v.Direction)
		return false
	case *Stagger:
		v.Direction = turn.Rotate(v.Direction)
		return false
	default:
		return false
	}
	return true
}

func (r Relocation) point(optional *geom.Vec3) *geom.Vec3 {
	if optional == nil {
		return nil
	}
	return new(r.Frame.Apply(*optional))
}

// Relocated implements [Relocatable].
func (m *Mind) Relocated(r Relocation) any {
	if m.StayNear.Target == "" && m.StayAway.Target == "" {
		return nil
	}
	moved := *m
	moved.StayNear.Target, moved.StayAway.Target = r.Rename(m.StayNear.Target), r.Rename(m.StayAway.Target)
	return &moved
}
