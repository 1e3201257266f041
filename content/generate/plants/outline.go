package plants

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// A renderer pays for every pixel of a card, holes included. So a side of a card moves in for as long as less
// than a share of what it passes over is leaf. More cuts off more tips, which shows from near by.
const nearTrim, farTrim = 0.05, 0.22

// outlineLines is the most lines of a cut-out that are looked at.
const outlineLines = 64

// row is the span of a card, from 0 to 1 across its picture, at a share of its height.
type row struct{ along, left, right float64 }

// outline is evenly spaced lines across a cut-out, lowest first. Each holds the share of it that is leaf, up to each texel.
type outline [][]float64

// outlineOf measures the columns of a texture from first to just before end.
func outlineOf(t *asset.Texture, first, end int) outline {
	lines := make(outline, min(t.Height, outlineLines))
	for i := range lines {
		y, line := t.Height-1-(2*i+1)*t.Height/(2*len(lines)), make([]float64, end-first+1)
		for x := range end - first {
			line[x+1] = line[x]
			if t.At(first+x, y).A >= 128 {
				line[x+1] += 1 / float64(end-first)
			}
		}
		lines[i] = line
	}
	return lines
}

// leaf returns the share of the picture that lies between rows and is not a hole.
func (o outline) leaf(rows []row) float64 {
	upTo := func(line []float64, across float64) float64 {
		at := across * float64(len(line)-1)
		texel := min(int(at), len(line)-2)
		return geom.Lerp(line[texel], line[texel+1], at-float64(texel))
	}
	sum, count := 0.0, float64(len(o))
	for i, high := range rows[1:] {
		low := rows[i]
		from, to := low.along*count, high.along*count
		for y := int(from); float64(y) < to; y++ {
			bottom, top := max(from, float64(y)), min(to, float64(y+1))
			share := ((bottom+top)/2 - from) / (to - from)
			sum += (top - bottom) * (upTo(o[y], geom.Lerp(low.right, high.right, share)) - upTo(o[y], geom.Lerp(low.left, high.left, share)))
		}
	}
	return sum / count
}

// area returns the share of the picture that lies between rows.
func area(rows []row) float64 {
	sum := 0.0
	for i, r := range rows[1:] {
		sum += (r.along - rows[i].along) * (r.right - r.left + rows[i].right - rows[i].left) / 2
	}
	return sum
}

// fit returns the rows of a card of so many segments that hugs the leaf. It starts from the whole picture, and nudges
// each number in turn by ever smaller steps. The lowest row stays at the bottom, so that the stalk is kept.
func (o outline) fit(segments int, trim float64) []row {
	const firstStep, lastStep = 0.08, 0.01
	rows := make([]row, segments+1)
	var numbers []*float64
	for i := range rows {
		rows[i] = row{float64(i) / float64(segments), 0, 1}
		numbers = append(numbers, &rows[i].left, &rows[i].right)
		if i > 0 {
			numbers = append(numbers, &rows[i].along)
		}
	}
	worth := func() float64 {
		for i, r := range rows {
			// A card is folded down its middle, and bent at rows that are not too close.
			if r.left < 0 || r.left > 0.5 || r.right < 0.5 || r.right > 1 || r.along > 1 || i > 0 && r.along-rows[i-1].along < 0.5/float64(segments) {
				return math.Inf(-1)
			}
		}
		return o.leaf(rows) - trim*area(rows)
	}
	best := worth()
	nudge := func(number *float64, by float64) bool {
		was := *number
		*number += by
		if now := worth(); now > best {
			best = now
			return true
		}
		*number = was
		return false
	}
	for step := firstStep; step >= lastStep; {
		moved := false
		for _, number := range numbers {
			moved = nudge(number, step) || nudge(number, -step) || moved
		}
		if !moved {
			step /= 2
		}
	}
	return rows
}
