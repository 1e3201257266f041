package extract

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// tolerance is the most that a number may change by, or that share of it if it is above 1.
const tolerance = 2e-5

// comparison walks every field of two values, so that one which is added to the asset types
// and not to the writer fails the tests. What may differ is settled by [comparison.settle].
type comparison struct {
	source      *asset.Level
	seen        map[[2]uintptr]bool
	differences []string
}

func compare[T asset.Level | asset.Model](t *testing.T, source *asset.Level, want, got *T) {
	t.Helper()
	const shown = 25
	c := &comparison{source: source, seen: map[[2]uintptr]bool{}}
	c.walk("", reflect.ValueOf(want), reflect.ValueOf(got))
	if len(c.differences) > 0 {
		t.Errorf("%d differences:\n%s", len(c.differences), strings.Join(c.differences[:min(shown, len(c.differences))], "\n"))
	}
}

func (c *comparison) differ(path string, want, got reflect.Value) {
	c.differences = append(c.differences, fmt.Sprintf("%s: want %.80s, got %.80s", path, fmt.Sprint(want), fmt.Sprint(got)))
}

func (c *comparison) walk(path string, want, got reflect.Value) {
	switch want.Kind() {
	case reflect.Pointer, reflect.Interface:
		if want.IsNil() != got.IsNil() || !want.IsNil() && want.Elem().Type() != got.Elem().Type() {
			c.differ(path, want, got)
		} else if !want.IsNil() && c.fresh(want, got) {
			c.walk(path, want.Elem(), got.Elem())
		}
	case reflect.Struct:
		want, got = c.settle(want, true), c.settle(got, false)
		for i := range want.NumField() {
			if field := want.Type().Field(i); field.IsExported() {
				c.walk(path+"."+field.Name, want.Field(i), got.Field(i))
			}
		}
	case reflect.Slice, reflect.Array:
		c.walkList(path, want, got)
	case reflect.Map:
		if want.Len() != got.Len() {
			c.differ(path, want, got)
		}
		for key, value := range want.Seq2() {
			if other := got.MapIndex(key); other.IsValid() {
				c.walk(fmt.Sprintf("%s[%v]", path, key), value, other)
			} else {
				c.differ(path, want, got)
			}
		}
	case reflect.Float32, reflect.Float64:
		if !(math.Abs(want.Float()-got.Float()) <= tolerance*max(1, math.Abs(want.Float())/10)) {
			c.differ(path, want, got)
		}
	default:
		if !want.Equal(got) {
			c.differ(path, want, got)
		}
	}
}

func (c *comparison) fresh(want, got reflect.Value) bool {
	if want.Kind() == reflect.Interface {
		return true
	}
	pair := [2]uintptr{want.Pointer(), got.Pointer()}
	if want.Type().Elem().Kind() == reflect.Struct && c.seen[pair] {
		return false
	}
	c.seen[pair] = true
	return true
}

func (c *comparison) walkList(path string, want, got reflect.Value) {
	if want.Len() != got.Len() {
		c.differ(path+" length", reflect.ValueOf(want.Len()), reflect.ValueOf(got.Len()))
		return
	}
	if want.Type() == reflect.TypeFor[[]uint8]() {
		if !bytes.Equal(want.Bytes(), got.Bytes()) {
			c.differences = append(c.differences, path+": the bytes differ")
		}
		return
	}
	// One difference in a list of vertices is enough.
	for i, before := 0, len(c.differences); i < want.Len() && len(c.differences) < before+3; i++ {
		c.walk(fmt.Sprintf("%s[%d]", path, i), want.Index(i), got.Index(i))
	}
}

// settle returns a copy of a struct in which things that mean the same are the same.
func (c *comparison) settle(value reflect.Value, source bool) reflect.Value {
	copied := reflect.New(value.Type())
	copied.Elem().Set(value)
	switch v := copied.Interface().(type) {
	case *asset.Level:
		settleLevel(v)
	case *asset.Prefab:
		settlePrefab(v)
	case *ecs.Creature:
		v.Species = ""
	case *asset.Build:
		v.Overrides, v.Source = asset.RigOverrides{}, nil // they are only what the rigger was given
	case *asset.Voice:
		v.Samples = c.soundLists(v.Samples, source)
	case *asset.Mind:
		v.Never = slices.Sorted(slices.Values(v.Never))
	case *asset.Shape:
		*v = settleShape(v)
	case *asset.PlayerBody:
		v.Shapes = slices.SortedFunc(slices.Values(v.Shapes), func(a, b asset.HandShape) int { return cmp.Compare(a.Name, b.Name) })
	case *asset.Avatar:
		v.Lines = c.soundLists(v.Lines, source)
	case *asset.Gun:
		v.Pellets = max(1, v.Pellets)
		for _, name := range []*string{&v.Sample, &v.EndSample, &v.EmptySample} {
			*name = c.soundName(asset.EffectSound, *name, source)
		}
	case *asset.Play:
		v.Sound = cmp.Or(c.soundName(v.Kind, v.Sound, source), v.Sound)
	case *asset.Soundscape:
		v.Packs = [asset.SoundKindCount]asset.SoundPack{}
		if v.Collisions == nil {
			v.Foot, v.Bullet, v.Water = "", "", ""
		}
	case *asset.Model:
		v.Name, v.Details = "", slices.Clone(v.Details)
		if len(v.Details) > 0 {
			v.Details[0].Below = 0 // it is not used
		}
	case *asset.Mesh:
		if len(v.UVs) == 0 {
			v.UVs = make([]asset.UV, len(v.Positions))
		}
	case *asset.Texture:
		*v = asset.Texture{Width: v.Width, Height: v.Height, Pix: v.Pix}
	case *asset.Binding:
		*v = settleBinding(*v)
	case *geom.Quat:
		// Either sign is the same turn.
		if v.Dot(geom.Quat{X: 0.137, Y: 0.291, Z: 0.533, W: 0.811}) < 0 {
			*v = geom.Quat{X: -v.X, Y: -v.Y, Z: -v.Z, W: -v.W}
		}
	case *asset.Coupling:
		settleCoupling(v)
	case *asset.Trigger:
		if v.Order < asset.InTurn {
			v.Pause = [2]float64{}
		}
		v.OnLast = v.OnLast && v.Times > 0
		v.Renews = v.Renews && v.OnLast
	case *asset.Fate:
		v.Above = min(v.Above, 1e9)
	case *asset.Win:
		v.NextLevel = "" // it is renamed
	}
	return copied.Elem()
}

// settleLevel puts the creatures after the other objects, as TOML does.
func settleLevel(l *asset.Level) {
	before := l.Objects
	l.Warnings, l.Ignored, l.Objects, l.Links = nil, nil, slices.Clone(before), slices.Clone(l.Links)
	rank := func(o asset.Object) int { return map[bool]int{true: 1}[ecs.Creatures.In(o.Prefab) != nil] }
	slices.SortStableFunc(l.Objects, func(a, b asset.Object) int { return rank(a) - rank(b) })
	for i := range l.Links {
		for _, index := range []*int{&l.Links[i].Object, &l.Links[i].Other} {
			if *index != asset.ToWorld {
				*index = slices.IndexFunc(l.Objects, func(o asset.Object) bool { return o.Name == before[*index].Name })
			}
		}
	}
}

// settlePrefab keeps, in order, the components that say anything.
func settlePrefab(p *asset.Prefab) {
	idle := func(c asset.Component) bool {
		switch value := c.Value.(type) {
		case *ecs.Weapon:
			return value.DamageScale == 1
		case *ecs.Body:
			return c.Off && *value == ecs.Body{}
		case *asset.Shape:
			return c.Off || len(value.Boxes) == 0
		case *asset.Drawing:
			return value.Model == nil
		}
		return false
	}
	components := slices.DeleteFunc(slices.Clone(p.Components), idle)
	slices.SortFunc(components, func(a, b asset.Component) int { return cmp.Compare(a.Name, b.Name) })
	*p = asset.Prefab{Components: components} // its usual scale shows in those of the objects
}

func settleShape(s *asset.Shape) asset.Shape {
	settled := asset.Shape{Friction: cmp.Or(s.Friction, asset.DefaultFriction)}
	for i, box := range s.Boxes {
		settled.Boxes = append(settled.Boxes, asset.Collider{Box: box.Box, Material: s.MaterialOf(i)})
	}
	return settled
}

func settleCoupling(c *asset.Coupling) {
	if c.Kind == asset.Weld || c.Kind == asset.Guide {
		c.Damping = 0
	}
	if c.Kind == asset.Weld || c.Kind == asset.Ball || c.Kind == asset.Guide {
		c.Axis = geom.Vec3{}
	}
}

// settleBinding lists each joint once, in order.
func settleBinding(b asset.Binding) (settled asset.Binding) {
	next := 0
	for _, joint := range slices.Compact(slices.Sorted(slices.Values(b.Joints[:]))) {
		for slot, weight := range b.Weights {
			if b.Joints[slot] == joint {
				settled.Weights[next] += weight
			}
		}
		if settled.Weights[next] > 0 {
			settled.Joints[next], next = joint, next+1
		}
	}
	return settled
}

// soundName returns a recording's name without its mod, or nothing if the source lacks it.
func (c *comparison) soundName(kind asset.SoundKind, name string, source bool) string {
	if _, short, full := strings.Cut(name, ":"); full && !source {
		return short
	}
	if pack := c.source.Soundscape.Packs[kind]; source && pack != nil && pack.Sound(name) != nil {
		return slug(name)
	}
	return ""
}

func (c *comparison) soundLists(lists map[string][]string, source bool) map[string][]string {
	settled := map[string][]string{}
	for key, names := range lists {
		for _, name := range names {
			name = c.soundName(asset.EffectSound, name, source)
			if name != "" {
				settled[key] = append(settled[key], name)
			}
		}
	}
	return settled
}
