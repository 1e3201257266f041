package editor

import (
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/cmd/internal/editor/document"
	"github.com/cycad-engine/cycad/content/generate/land"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/tomlfile"
	"github.com/cycad-engine/cycad/mods/levels"
)

// ground is the terrain at each stage of its making, with the text that each stage was made from.
type ground struct {
	baseText, worksText, holeText string
	sculpts                       []*item
	works                         *levels.Earthworks
	// base is as it is generated, and then sculpted; uncut has its roads and rivers, and terrain also its holes.
	base, sculpted, uncut, terrain *asset.Terrain
}

// syncTerrain brings the terrain up to date. Generating it is slow, so each stage is made only if its own text or an earlier stage has changed.
func (s *scene) syncTerrain(own, entries []*document.Entry) {
	base, works, holes := s.terrainTexts(own, entries)
	var sculpts []*item
	for _, entry := range entries {
		if entry.Kind != kindSculpt {
			continue
		}
		if it := s.byID[entry.ID]; it == nil || it.entry != entry {
			s.byID[entry.ID] = s.read(entry)
		}
		sculpts = append(sculpts, s.byID[entry.ID])
	}
	stale := s.entries == nil || base != s.baseText
	if stale {
		s.baseText = base
		s.base = s.draft.Land([]byte(s.baseText))
	}
	reworked := stale || works != s.worksText
	if reworked {
		s.worksText = works
		s.works = s.draft.Earthworks([]byte(s.worksText))
	}
	stale = stale || !slices.Equal(sculpts, s.sculpts)
	if stale {
		var patches []land.Patch
		for _, it := range sculpts {
			patches = append(patches, it.Sculpting...)
		}
		s.sculpts, s.sculpted = sculpts, land.Sculpt(s.base, patches)
	}
	stale = stale || reworked
	if stale {
		s.uncut = s.works.Apply(s.sculpted)
	}
	if stale || holes != s.holeText {
		s.holeText = holes
		s.terrain = s.draft.Cut([]byte(s.holeText), s.uncut)
	}
}

// terrainTexts returns what the terrain, its roads and rivers, and its holes are read from.
func (s *scene) terrainTexts(own, entries []*document.Entry) (base, works, holes string) {
	top := own[0]
	extends := top.Get("extends") != ""
	if slices.ContainsFunc([]string{kindTerrain, kindRoad, kindRiver}, top.Table().Has) {
		base = top.Text + "\n"
	} else if extends {
		base, _ = top.Separate(append([]string{"format"}, parentKeys...)...)
		base += "\n"
	}
	if !extends || s.extendsOriginal() { // otherwise the merged entries say all, and the parent's file need not be read again
		works = base
	}
	join := func(entries []*document.Entry, kinds ...string) string {
		var text strings.Builder
		for _, entry := range entries {
			if slices.Contains(kinds, entry.Kind) {
				text.WriteString(entry.Text + "\n")
			}
		}
		return text.String()
	}
	return base + join(own, kindTerrain), works + join(entries, kindTerrain, kindRoad, kindRiver), join(entries, kindHole)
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
