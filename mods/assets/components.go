package assets

import (
	"reflect"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/mods/store"
)

// readComponents reads the keys of every component that files can give, over a bundle, which it leaves as it is.
// It reports whether any was set.
func readComponents(s *store.Source, bundle asset.Bundle) (_ asset.Bundle, changed bool) {
	for _, c := range componentsInFiles(s.Store) {
		if c.Needs != nil && bundle.Get(c.Needs.Name) == nil || c.Excludes != nil && bundle.Get(c.Excludes.Name) != nil {
			continue
		}
		if given, set := readComponent(s, c, bundle.Find(c.Name)); set {
			bundle, changed = bundle.With(given), true
		}
	}
	for _, name := range modComponents(s.Store).faulty {
		if key := tableKey(s, name); s.Uses([]string{key}) && s.Has(key) {
			_, err := Components.Find(s.Store, nil, name)
			s.Check(key, err)
		}
	}
	return bundle, changed
}

// componentsInFiles lists the components that files can give: those declared in Go, then those of the mods.
func componentsInFiles(c *store.Store) []*ecs.ComponentInfo {
	infos, _ := store.Once(c, "components in files", "", func() ([]*ecs.ComponentInfo, error) {
		all := append(ecs.Components(), ModComponents(c)...)
		return slices.DeleteFunc(all, func(info *ecs.ComponentInfo) bool { return !info.InFiles() }), nil
	})
	return infos
}

// readComponent reads one component's keys over the value that it had, and reports whether any was set.
func readComponent(s *store.Source, c *ecs.ComponentInfo, had asset.Component) (given asset.Component, set bool) {
	key := c.Switch
	if !c.Flat {
		key = tableKey(s, c.Name)
	}
	set = s.Uses([]string{key}) || c.Flat && s.Uses(c.Schema.Keys)
	if !set && !s.Describing() {
		return had, false
	}
	given = asset.Component{Name: c.Name, Value: c.New(), Off: c.Switch != "" && !c.SwitchedOn}
	if had.Value != nil {
		reflect.ValueOf(given.Value).Elem().Set(reflect.ValueOf(had.Value).Elem())
		given.Off = had.Off
	}
	switch {
	case c.Flat:
		if c.Switch != "" {
			given.Off = !s.Bool(c.Switch, !given.Off)
		}
		Decode(s, given.Value)
	case !set, s.HasBool(key):
		if s.Describing() { // an editor wants to know the keys
			s.Quietly(func() { Decode(s.Section(key), given.Value) })
		}
		given.Off = !s.Bool(key, true)
	default:
		given.Off = false
		Decode(s.Section(key), given.Value)
	}
	if !c.Flat {
		s.DescribeSwitch(key, c.Help, had.Value != nil && !had.Off)
	}
	return given, set
}

// tableKey returns the key of a component's table: its name or, in the files of the mod that declares it, that without the mod.
func tableKey(s *store.Source, name string) string {
	_, bare, prefixed := strings.Cut(name, ":")
	if prefixed && s.Uses([]string{bare}) && s.FullName(bare, bare) == name {
		return bare
	}
	return name
}

// Override returns the prefab of one [[object]] or [[creature]]: the one that it names or, if it gives any
// component's keys, a copy with those changed.
func Override(s *store.Source, p *asset.Prefab, name string) *asset.Prefab {
	if ecs.Creatures.In(p) != nil {
		return overrideSpecies(s, p, name)
	}
	bundle, changed := readComponents(s, p.Components)
	if !changed {
		return p
	}
	own := p.With(bundle...)
	settle(s, own)
	return own
}

// settle applies the rules that span the components of a new prefab, which no world has yet.
func settle(s *store.Source, p *asset.Prefab) {
	if shape := ecs.Colliders.In(p); shape != nil && len(shape.Boxes) == 0 {
		p.Components = p.Components.With(asset.Component{Name: ecs.Colliders.Name, Value: shape, Off: true})
	}
	if shape := ecs.Colliders.In(p); shape != nil && shape.Fit != asset.FitAuto && shape.Model == nil {
		fitted := *shape
		fitted.Model = ecs.ModelOf(p)
		p.Components = p.Components.With(ecs.Colliders.With(fitted))
	}
	shape, body := ecs.Colliders.In(p), ecs.Bodies.In(p)
	switch {
	case body != nil && shape == nil && !s.Failed():
		s.Errorf("loose", "a loose thing needs a collision box")
	case body != nil && shape != nil && body.Mass == 0:
		weighed := *body
		weighed.Mass = shape.Volume() * asset.DefaultDensity
		p.Components = p.Components.With(ecs.Bodies.With(weighed))
	case body == nil && (s.HasTable("grip") || s.HasTable("gun")) && !s.Has("loose") && !s.Failed():
		s.Errorf("loose", "a thing with a grip or a gun needs loose = true to be picked up")
	}
	if s.Has("box") || s.Has("model") || s.Has("generator") {
		CheckExtent(s, "", p, 1)
	}
}
