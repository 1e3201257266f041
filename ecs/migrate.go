package ecs

import (
	"bytes"
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
)

// stateVersion numbers the layout of saved state. Format 1 has none, and so reads as 0.
const stateVersion = 2

// migrate brings a row of an older save up to date. Format 1 stored every component whole. Of the fields that
// come from files, this drops those that play cannot have changed, so that they follow the files as they now are.
func (l *loading) migrate(c *column, r *row) error {
	if l.world.core.Version != 0 || r.Value == nil || c.info != Bodies.ComponentInfo && c.info != Healths.ComponentInfo {
		return nil
	}
	if err := decoding.Unmarshal(r.Value, &r.Changed); err != nil {
		return err
	}
	r.Value = nil
	if c.info == Bodies.ComponentInfo {
		delete(r.Changed, "Mass") // it was scaled then, too
	} else if !l.levelSetsHealth() {
		if bytes.Equal(r.Changed["Points"], r.Changed["Max"]) {
			delete(r.Changed, "Points")
		}
		delete(r.Changed, "Max")
		delete(r.Changed, "Regeneration")
		return scalePoints(r.Changed, VigourOf(l.world, r.ID))
	}
	return nil
}

// scalePoints keeps an animal as hurt and as drugged as it was in format 1, where its health did not follow its scale.
func scalePoints(health patch, vigour float64) (err error) {
	for _, name := range []string{"Points", "Sedation"} {
		var points float64
		if health[name] == nil || vigour == 1 {
			continue
		}
		if err := decoding.Unmarshal(health[name], &points); err != nil {
			return err
		}
		if health[name], err = encoding.Marshal(points * vigour); err != nil {
			return err
		}
	}
	return nil
}

// levelSetsHealth reports whether a trigger can change someone's limits of health, as nothing else in format 1 could.
func (l *loading) levelSetsHealth() bool {
	return slices.ContainsFunc(l.world.Level.Triggers, func(t asset.Trigger) bool {
		return slices.ContainsFunc(t.Do, func(a asset.Action) bool {
			set, ok := a.(asset.SetHealth)
			return ok && (set.Points != nil || set.Max != nil || set.Regeneration != nil)
		})
	})
}
