package levels

import (
	"cmp"
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/tomlfile"
	"github.com/cycad-engine/cycad/mods/assets"
	"github.com/cycad-engine/cycad/mods/store"
)

const (
	// maxInRow bounds the things of one [[row]].
	maxInRow = 20_000
	// minSpacing is the shortest piece of one, in metres.
	minSpacing = 0.05
	// footShare is the share of its height within which a piece's origin is taken to mark the ground, as a fence's does.
	footShare = 1.0 / 3
)

// Span returns the length of a prefab at its usual scale, seen from above, and the turn that lays that length along X.
func Span(p *asset.Prefab) (length, heading float64) {
	const clearlyLonger = 1.05 // so that a square thing keeps its X
	size := PieceBox(p).Half.Scale(2 * cmp.Or(p.UsualScale, 1))
	if size.Y > clearlyLonger*size.X {
		return size.Y, math.Pi / 2
	}
	return size.X, 0
}

// PieceBox returns the box, in a prefab's space, that meets those of its neighbours in a row. Where the largest of its
// colliders runs nearly its whole length, that one sets the ends: what reaches further is a post that two pieces share.
func PieceBox(p *asset.Prefab) geom.Box {
	const nearly = 0.85
	whole := ecs.BoundsOf(p)
	if whole.Empty() {
		return geom.Box{Rotation: geom.IdentityQuat()}
	}
	if low := lowBounds(p); !low.Empty() { // a rail or a lamp overhead may reach over the next piece
		whole.Min, whole.Max = low.Min.XY().At(whole.Min.Z), low.Max.XY().At(whole.Max.Z)
	}
	volume := func(b geom.Bounds) float64 { return b.Size().X * b.Size().Y * b.Size().Z }
	var largest geom.Bounds
	for _, collider := range ecs.BoxesOf(p) {
		if bounds := collider.Box.Bounds(); volume(bounds) > volume(largest) {
			largest = bounds
		}
	}
	if size := largest.Size(); size.X >= nearly*whole.Size().X && size.X >= size.Y {
		whole.Min.X, whole.Max.X = max(whole.Min.X, largest.Min.X), min(whole.Max.X, largest.Max.X)
	} else if size.Y >= nearly*whole.Size().Y && size.Y > size.X {
		whole.Min.Y, whole.Max.Y = max(whole.Min.Y, largest.Min.Y), min(whole.Max.Y, largest.Max.Y)
	}
	return whole.Box()
}

// piece is one of the prefabs of a row.
type piece struct {
	prefab *asset.Prefab
	// offset places it from the middle of its stretch of the line, with X along that.
	offset geom.Transform
	length float64
}

// readPiece works out how a prefab lies in a row.
func readPiece(s *store.Source, p *asset.Prefab) piece {
	scale := s.Float("scale", cmp.Or(p.UsualScale, 1), assets.MinScale, assets.MaxScale)
	if scale > assets.UncheckedScale {
		assets.CheckExtent(s, "scale", p, scale)
	}
	// Format 1 laid each piece with its X along the line and its origin on the ground. Those that it gave their
	// true size keep that meaning.
	asMade := s.FormatOf("prefab") == 1 && s.Sets("spacing") && p.UsualScale == 0
	_, heading := Span(p)
	if asMade {
		heading = 0
	}
	offset := geom.Transform{Rotation: geom.Yaw(s.Angle("heading", heading)), Scale: scale}
	bounds := PieceBox(p).Transformed(offset).Bounds()
	if !asMade {
		offset.Position.X, offset.Position.Z = -bounds.Centre().X, RowLift(p)*scale
	}
	offset.Position.Z -= s.Float("sink", 0, -100, 100)
	return piece{p, offset, bounds.Size().X}
}

// RowLift returns how far a row raises a piece, at a scale of 1. One whose origin is at its foot is not raised.
func RowLift(p *asset.Prefab) float64 {
	if bounds := PieceBox(p).Bounds(); -bounds.Min.Z > footShare*bounds.Size().Z {
		return liftOf(p)
	}
	return 0
}

// readRows reads every [[row]]: scenery set end to end along straight lines, such as a fence.
// It returns the number of things placed.
func (l *landscape) readRows(s *store.Source) (total int) {
	for _, section := range s.Sections("row") {
		section.Require("prefab", "points")
		var pieces []piece
		shortest, count := math.Inf(1), 1
		for _, name := range section.Strings("prefab") {
			if p, err := assets.Prefabs.Find(s.Store, nil, section.FullName("prefab", name)); section.Check("prefab", err) {
				pieces = append(pieces, readPiece(section, p))
				shortest, count = min(shortest, pieces[len(pieces)-1].length), max(count, sceneryCount(p))
			}
		}
		if len(pieces) == 0 {
			shortest = readPiece(section, asset.NewPrefab("")).length + 1 // so that the rest is still checked
		}
		places := l.readRowPlaces(section, max(shortest, minSpacing))
		total += len(places) * count
		if total > maxScattered {
			section.Errorf("spacing", "this takes the level past its limit of %d scattered things", maxScattered)
			s.Skip()
			break
		}
		for first, piece := range pieces[:min(len(pieces), len(places))] {
			var own []geom.Transform
			for i := first; i < len(places); i += len(pieces) {
				own = append(own, places[i].Mul(piece.offset))
			}
			l.addScenery(piece.prefab, own)
		}
	}
	return total
}

func (l *landscape) readRowPlaces(s *store.Source, length float64) (places []geom.Transform) {
	points, spacing := s.Points("points"), s.Float("spacing", length, minSpacing, tomlfile.Reach)
	align := s.Float("align", 1, 0, 1)
	if len(points) < 2 {
		if s.Has("points") {
			s.Errorf("points", "a row needs at least two")
		}
		return nil
	}
	for i, to := range points[1:] {
		// A stated spacing leaves a leg this share too long without gaining a piece. A found one leaves no gaps.
		slack := 0.02
		if !s.Sets("spacing") {
			slack = 0.002
		}
		from := points[i]
		count := math.Ceil(from.Dist(to)/spacing - slack)
		if float64(len(places))+count > maxInRow {
			s.Errorf("spacing", "this makes a row of more than %d things", maxInRow)
			return nil
		}
		// Pieces whose length is known overlap each other, and not the corners.
		overhang := 0.0
		if !s.Sets("spacing") && count > 1 {
			overhang = max(0, spacing/from.Dist(to)-1/count) / 2
		}
		for piece := range int(count) {
			shift := overhang * (1 - 2*float64(piece)/max(1, count-1))
			place, over := l.stretch(from.Lerp(to, float64(piece)/count+shift), from.Lerp(to, float64(piece+1)/count+shift), align)
			if !over {
				s.Errorf("points", "there is no ground near [%.0f, %.0f]", place.Position.X, place.Position.Y)
				return nil
			}
			places = append(places, place)
		}
	}
	return places
}

// stretch returns the frame at the middle of the ground from a to b, with X along it.
func (l *landscape) stretch(a, b geom.Vec2, align float64) (frame geom.Transform, over bool) {
	start, startsOver := l.level.Terrain.Height(a)
	end, endsOver := l.level.Terrain.Height(b)
	if !startsOver || !endsOver {
		return geom.At(b.At(0)), false
	}
	way := b.Sub(a)
	level, sloping := way.Normalize().At(0), way.At(align*(end-start)).Normalize()
	turn := geom.Between(level, sloping).Mul(geom.Yaw(math.Atan2(way.Y, way.X)))
	middle := geom.Lerp(min(start, end), (start+end)/2, align) // so that neither end is left in the air
	return geom.Pose(a.Lerp(b, 0.5).At(middle), turn), true
}

// lowBounds returns the box round those colliders of an assembly that stand in a walker's way. For a plain prefab it is empty.
func lowBounds(p *asset.Prefab) geom.Bounds {
	low := geom.NoBounds()
	for i := 0; p.Parts != nil && i < len(p.Parts.Objects); i++ {
		part := &p.Parts.Objects[i]
		for _, collider := range ecs.BoxesOf(part.Prefab) {
			if b := collider.Box.Transformed(part.Transform).Bounds(); b.Min.Z < asset.PelvisHeight && b.Max.Z > 0 {
				low = low.Union(b)
			}
		}
	}
	if scale := cmp.Or(p.UsualScale, 1); !low.Empty() {
		low.Min, low.Max = low.Min.Scale(1/scale), low.Max.Scale(1/scale)
	}
	return low
}
