package levels

import (
	"slices"

	"github.com/cycad-engine/cycad/content/generate/land"
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
)

const (
	// minMeadowChances is the density times the terrain's area from which a rule is worth sowing on demand.
	minMeadowChances = 100_000
	// maxMeadowChances limits a meadow's density times the square of its range: the work of one frame after a teleport.
	maxMeadowChances = 25_000
)

// isMeadow reports whether a [[scatter]] is better sown round the eye than all over the level:
// it is large, and its things matter only to someone near enough to see them.
func (l *landscape) isMeadow(things []*asset.Prefab, sowing land.Sowing) bool {
	return sowing.Density*l.site.Area() >= minMeadowChances && !slices.ContainsFunc(things, func(p *asset.Prefab) bool {
		d := ecs.Drawings.In(p)
		return p.Parts != nil || len(ecs.BoxesOf(p)) > 0 || d == nil || !d.NoShadow || d.Backdrop || d.Range == 0 || sowing.Density*d.Range*d.Range > maxMeadowChances
	})
}

func (l *landscape) sowMeadow(things []*asset.Prefab, sowing land.Sowing) {
	for kind, prefab := range things {
		l.level.Scatter = append(l.level.Scatter, asset.Scatter{Prefab: prefab, Sower: l.site.Sower(sowing, kind)})
	}
}
