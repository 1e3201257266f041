package animals

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// bendError is the error of a span that will bend, as a share of its length.
	bendError = 0.012
	// minExtent is the size, in tolerances, below which a part is left out.
	minExtent = 4.5
	// roundness is how much more error is let pass round a part than along it: smooth shading hides
	// the first, while the second shows in the outline.
	roundness = 1.9
)

// rank finds how much each row and column adds to the shape.
func (p *patch) rank() {
	bend := 0.0
	if p.bends {
		bend = bendError
	}
	p.rowRanks = rankLines(p.rows, p.columns, 1, p.pinned[0], bend, func(line, i int) geom.Vec3 { return p.at(line, i).position })
	p.columnRanks = rankLines(p.columns, p.rows, p.sides, p.pinned[1], 0, func(line, i int) geom.Vec3 { return p.at(i, line).position })
	p.rowRanks[p.edge[0]], p.columnRanks[p.edge[1]] = math.Inf(1), math.Inf(1)
	bounds := geom.NoBounds()
	for i := 0; i < len(p.points); i += 3 {
		bounds = bounds.Include(p.points[i].position)
	}
	p.extent = bounds.Size().Len()
}

// rankLines orders the lines of a grid as Douglas and Peucker order the points of a curve: each
// span is split at the line that strays furthest from it, and that distance is the line's rank.
// The ends of so many equal spans are always kept.
func rankLines(count, length, spans, pinned int, bend float64, at func(line, i int) geom.Vec3) []float64 {
	const probes, candidates = 6, 48 // places along a line, and lines in a span, that are tried
	ranks, stride := make([]float64, count), max(length/probes, 2)
	var split func(from, to int, ceiling float64)
	split = func(from, to int, ceiling float64) {
		best, worst := 0, -1.0
		for line, skip := from+1, 1+(to-from)/candidates; line < to; line += skip {
			stray := 0.0
			for i := stride / 2; i < length; i += stride {
				stray = max(stray, strayOf(at(from, i), at(to, i), at(line, i), share(line-from, to-from+1), bend))
			}
			if line == pinned {
				stray *= 4
			}
			if stray > worst {
				best, worst = line, stray
			}
		}
		if worst >= 0 {
			ranks[best] = min(worst, ceiling)
			split(from, best, ranks[best])
			split(best, to, ranks[best])
		}
	}
	for span := range spans {
		from, to := span*(count-1)/spans, (span+1)*(count-1)/spans
		ranks[from], ranks[to] = math.Inf(1), math.Inf(1)
		split(from, to, math.Inf(1))
	}
	return ranks
}

// strayOf is the error of drawing p at share t of the way from a to b. Being off the line spoils
// the shape, while being elsewhere along it only stretches the texture, which counts for less.
func strayOf(a, b, p geom.Vec3, t, bend float64) float64 {
	const stretch = 0.03
	chord, miss := b.Sub(a), p.Sub(a.Lerp(b, t))
	squared := max(chord.Dot(chord), math.SmallestNonzeroFloat32)
	slide := miss.Dot(chord)
	return math.Sqrt(max(0, miss.Dot(miss)-(1-stretch)*slide*slide/squared) + 16*bend*bend*squared*t*t*(1-t)*(1-t))
}

// lines returns the rows and columns to keep at a tolerance, or none if the patch is too small to show.
func (p *patch) lines(tolerance float64, finest bool) (rows, columns []int) {
	tolerance /= p.weight
	if !p.vital && !(p.fine && finest) && p.extent*(1+p.prominence) < minExtent*tolerance {
		return nil, nil
	}
	if p.vital {
		tolerance = min(tolerance, p.extent/8)
	}
	keep := func(ranks []float64, tolerance float64) (lines []int) {
		for line, rank := range ranks {
			if rank > tolerance {
				lines = append(lines, line)
			}
		}
		return lines
	}
	return keep(p.rowRanks, tolerance), keep(p.columnRanks, roundness*tolerance)
}

// triangles lists the faces between the given lines, as indices into a grid of just those.
func (p *patch) triangles(rows, columns []int) (triangles []asset.Triangle) {
	apart := func(row, column int) bool {
		return p.at(rows[row], columns[column]).position.Dist(p.at(rows[row], columns[column+1]).position) > p.extent*1e-5
	}
	triangles = make([]asset.Triangle, 0, 2*len(rows)*len(columns))
	for row := range len(rows) - 1 {
		for column := range len(columns) - 1 {
			a, b := uint32(row*len(columns)+column), uint32((row+1)*len(columns)+column)
			if apart(row, column) {
				triangles = append(triangles, asset.Triangle{a, b, a + 1})
			}
			if apart(row+1, column) {
				triangles = append(triangles, asset.Triangle{a + 1, b, b + 1})
			}
		}
	}
	return triangles
}

// tolerance returns the least tolerance that keeps the whole animal within a number of triangles.
func (b *builder) tolerance(budget int, finest bool) float64 {
	low, high := b.patches[0].extent/1e4, b.patches[0].extent/20
	for range 10 {
		middle, count := math.Sqrt(low*high), 0
		for _, p := range b.patches {
			if n := len(p.triangles(p.lines(middle, finest))); p.single {
				count += n
			} else {
				count += 2 * n
			}
		}
		if count > budget {
			low = middle
		} else {
			high = middle
		}
	}
	return high
}

func (b *builder) mesh(budget int, finest bool, surface *asset.Surface) *asset.Mesh {
	mesh := &asset.Mesh{Parts: []asset.Part{{Surface: surface}}}
	tolerance := b.tolerance(budget, finest)
	for _, p := range b.patches {
		rows, columns := p.lines(tolerance, finest)
		b.emit(mesh, p, rows, columns, false)
		if !p.single {
			b.emit(mesh, p, rows, columns, true)
		}
	}
	return mesh
}

func (b *builder) emit(mesh *asset.Mesh, p *patch, rows, columns []int, mirrored bool) {
	part, first := &mesh.Parts[0], uint32(len(mesh.Positions))
	for _, row := range rows {
		for _, column := range columns {
			pt := *p.at(row, column)
			if pt.normal == (geom.Vec3{}) {
				pt.normal = upwards
			}
			if mirrored {
				pt.position, pt.normal = pt.position.MirrorX(), pt.normal.MirrorX()
				for slot, joint := range pt.binding.Joints {
					pt.binding.Joints[slot] = uint16(b.twins[joint])
				}
			}
			mesh.Positions = append(mesh.Positions, pt.position.F32())
			mesh.Normals = append(mesh.Normals, pt.normal.F32())
			mesh.UVs = append(mesh.UVs, p.uv(row, column, part.Surface.Texture))
			mesh.Bindings = append(mesh.Bindings, pt.binding)
		}
	}
	for _, t := range p.triangles(rows, columns) {
		if mirrored != p.inverted {
			t[1], t[2] = t[2], t[1]
		}
		part.Triangles = append(part.Triangles, asset.Triangle{first + t[0], first + t[1], first + t[2]})
	}
}
