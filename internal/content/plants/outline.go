package plants

import (
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// row is the span of a cut-out, from 0 to 1 across, at a share of its height.
type row struct{ along, left, right float64 }

// outline is the span of each row of texels that is not empty, lowest first.
type outline []row

// outlineOf measures the columns of a texture from first to just before end.
func outlineOf(t *asset.Texture, first, end int) outline {
	var rows outline
	for y := t.Height - 1; y >= 0; y-- {
		r := row{along: 1 - (float64(y)+0.5)/float64(t.Height), left: 1}
		for x := first; x < end; x++ {
			if t.At(x, y).A >= 128 {
				r.left, r.right = min(r.left, float64(x-first)/float64(end-first)), float64(x+1-first)/float64(end-first)
			}
		}
		if r.right > 0 {
			rows = append(rows, r)
		}
	}
	return rows
}

// fit returns rows at the given heights, from 0 to 1, whose straight sides enclose the outline
// closely. A renderer pays for every pixel of a card, holes included.
func (o outline) fit(heights ...float64) []row {
	rights := o.enclose(heights, func(r row) float64 { return r.right - 0.5 })
	lefts := o.enclose(heights, func(r row) float64 { return 0.5 - r.left })
	rows := make([]row, len(heights))
	for i, along := range heights {
		rows[i] = row{along, 0.5 - lefts[i], 0.5 + rights[i]}
	}
	return rows
}

// enclose returns how far one side must reach from the middle at each height. It starts from the
// whole half-width and draws in each point in turn as far as its neighbours allow, the ends first.
func (o outline) enclose(heights []float64, reach func(row) float64) []float64 {
	widest := 0.0
	for _, r := range o {
		widest = max(widest, reach(r))
	}
	last := len(heights) - 1
	reaches, order := make([]float64, len(heights)), []int{last}
	for i := range reaches {
		reaches[i] = widest
		order = append(order, i)
	}
	for _, i := range order {
		least := 0.0
		for _, j := range []int{max(i-1, 0), min(i+1, last)} {
			for _, r := range o {
				if share := (r.along - heights[j]) / (heights[i] - heights[j]); i != j && share > 0 && share <= 1 {
					least = max(least, reaches[j]+(reach(r)-reaches[j])/share)
				}
			}
		}
		reaches[i] = geom.Clamp(least, 0, widest)
	}
	return reaches
}

// area returns the share of the picture that lies between rows.
func area(rows []row) float64 {
	sum := 0.0
	for i, r := range rows[1:] {
		sum += (r.along - rows[i].along) * (r.right - r.left + rows[i].right - rows[i].left) / 2
	}
	return sum
}
