package paint

import (
	"slices"
	"testing"
)

func TestAReusedCanvasIsBlank(t *testing.T) {
	used := NewCanvas(8, 8)
	used.Fill(func(_, _ float64) (Colour, float64) { return Colour{}, 1 })
	used.Release()
	if c := NewCanvas(4, 2); c.Wraps || c.Width != 4 || !slices.Equal(c.Texels, make([]Texel, 8)) {
		t.Errorf("got %+v", c)
	}
}
