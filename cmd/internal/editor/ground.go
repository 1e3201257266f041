package editor

import (
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/cmd/internal/editor/document"
	"github.com/cycad-engine/cycad/content/generate/land"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/tomlfile"
)

// ground is the terrain at each stage of its making, with the text that each stage was made from.
type ground struct {
	baseText, holeText string
	sculpts            []*item
	// base is as it is generated, uncut has been sculpted, and terrain also has its holes.
	base, uncut, terrain *asset.Terrain
}

// syncTerrain brings the terrain up to date. Generating it is slow, so that is done only if its own text has changed.
func (s *scene) syncTerrain(entries []*document.Entry) {
	var base, holes strings.Builder
	var sculpts []*item
	if top := entries[0].Table(); top.Get("extends") != "" || top.Tables(kindTerrain) != nil || top.Tables(kindRoad) != nil {
		base.WriteString(entries[0].Text)
	}
	for _, entry := range entries {
		switch entry.Kind {
		case kindTerrain, kindRoad:
			base.WriteString(entry.Text + "\n")
		case kindHole:
			holes.WriteString(entry.Text + "\n")
		case kindSculpt:
			it := s.byID[entry.ID]
			if it == nil || it.entry != entry {
				it = s.read(entry)
				s.byID[entry.ID] = it
			}
			sculpts = append(sculpts, it)
		}
	}
	stale := s.entries == nil || base.String() != s.baseText
	if stale {
		s.baseText = base.String()
		s.base = s.draft.Land([]byte(s.baseText))
	}
	stale = stale || !slices.Equal(sculpts, s.sculpts)
	if stale {
		var patches []land.Patch
		for _, it := range sculpts {
			patches = append(patches, it.Sculpting...)
		}
		s.sculpts, s.uncut = sculpts, land.Sculpt(s.base, patches)
	}
	if stale || holes.String() != s.holeText {
		s.holeText = holes.String()
		s.terrain = s.draft.Cut([]byte(s.holeText), s.uncut)
	}
}

// everywhere holds any place in a level.
var everywhere = geom.Bounds{}.Grow(10 * tomlfile.Reach)

// column returns bounds with their height unlimited.
func column(b geom.Bounds) geom.Bounds {
	b.Min.Z, b.Max.Z = everywhere.Min.Z, everywhere.Max.Z
	return b
}

// terrainDiff returns bounds, of unlimited height, round the ground that differs between two terrains.
func terrainDiff(before, after *asset.Terrain) geom.Bounds {
	changed := geom.NoBounds()
	if before == after {
		return changed
	}
	if before == nil || after == nil || len(before.Triangles) == 0 || len(after.Triangles) == 0 || &before.Triangles[0] != &after.Triangles[0] {
		return everywhere
	}
	for _, t := range after.Triangles {
		if a, b := before.Positions, after.Positions; a[t[0]].Z != b[t[0]].Z || a[t[1]].Z != b[t[1]].Z || a[t[2]].Z != b[t[2]].Z {
			changed = changed.Include(b[t[0]].F64()).Include(b[t[1]].F64()).Include(b[t[2]].F64())
		}
	}
	for _, hole := range slices.Concat(before.HoleBounds(), after.HoleBounds()) {
		if !slices.Contains(before.HoleBounds(), hole) || !slices.Contains(after.HoleBounds(), hole) {
			changed = changed.Union(hole)
		}
	}
	return column(changed)
}

// onGround returns the point of the terrain at a place, or else that at height 0.
func (g *ground) onGround(at geom.Vec2) geom.Vec3 {
	return g.terrain.Resolve(geom.OnGround(at.X, at.Y))
}
