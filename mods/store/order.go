package store

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/formats/tomlfile"
)

// loadOrder puts each mod after those that it depends on, and otherwise in order of id.
func loadOrder(mods []*Mod) ([]*Mod, error) {
	waiting := slices.SortedFunc(slices.Values(mods), func(a, b *Mod) int { return cmp.Compare(a.ID, b.ID) })
	if err := checkDependencies(waiting); err != nil {
		return nil, err
	}
	var order []*Mod
	for len(waiting) > 0 {
		next := slices.IndexFunc(waiting, func(m *Mod) bool { return waitsFor(m, waiting) == nil })
		if next < 0 {
			return nil, circleError(waiting)
		}
		order = append(order, waiting[next])
		waiting = slices.Delete(waiting, next, next+1)
	}
	return order, nil
}

// ModByID returns the mod with an id, or nil.
func ModByID(mods []*Mod, id string) *Mod {
	if i := slices.IndexFunc(mods, func(m *Mod) bool { return m.ID == id }); i >= 0 {
		return mods[i]
	}
	return nil
}

// IDsOf returns the id of each mod.
func IDsOf(mods []*Mod) []string {
	ids := make([]string, len(mods))
	for i, m := range mods {
		ids[i] = m.ID
	}
	return ids
}

// waitsFor returns the first of m's dependencies that is among the mods, or nil.
func waitsFor(m *Mod, mods []*Mod) *Mod {
	for _, d := range m.Depends {
		if other := ModByID(mods, d.ID); other != nil {
			return other
		}
	}
	return nil
}

func checkDependencies(mods []*Mod) error {
	var problems []error
	for _, m := range mods {
		for _, d := range m.Depends {
			if other := ModByID(mods, d.ID); other == nil && !d.Optional {
				problems = append(problems, fmt.Errorf("%s: %s needs the mod %q, which is not loaded%s",
					d.typedAt, m.ID, d.ID, cmp.Or(tomlfile.Suggest(d.ID, IDsOf(mods)), "; add it with --mod or put it in the mods folder")))
			} else if other != nil && d.versions != nil && !d.versions.Check(other.version) {
				problems = append(problems, fmt.Errorf("%s: %s needs %s %s, but %s has version %s",
					d.typedAt, m.ID, d.ID, d.Versions, other.Where(ManifestName), other.Version))
			}
		}
	}
	return errors.Join(problems...)
}

// circleError names one circle among mods that each wait for another.
func circleError(waiting []*Mod) error {
	var trail []*Mod
	m := waiting[0]
	for ; !slices.Contains(trail, m); m = waitsFor(m, waiting) {
		trail = append(trail, m)
	}
	circle := append(IDsOf(trail[slices.Index(trail, m):]), m.ID)
	return fmt.Errorf("%s: mods depend on each other in a circle: %s", m.Where(ManifestName), strings.Join(circle, " -> "))
}
