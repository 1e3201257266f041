package kernel

import "testing"

func TestFilteringFindsEachTexelsNeighboursRoundTheEdges(t *testing.T) {
	for _, size := range [][3]int{{1, 1, 1}, {2, 8, 2}, {8, 2, 8}, {32, 16, 32}, {32, 16, 8}} {
		width, height, side := size[0], size[1], size[2]
		colour := func(x, y int) uint32 { return uint32(1 + x%width + y%height*width) }
		level, count := NewLevel(3, width, height)
		texels := make([]uint32, 3+count)
		for x := 0; x < width; x += side {
			for y := 0; y < height; y += side {
				var square []uint32
				for i := range side * min(side, height) {
					square = append(square, colour(x+i%side, y+i/side))
				}
				level.Store(texels, x, y, side, square)
			}
		}
		for i := range 9 * width * height {
			x, y := i%(3*width), i/(3*width)
			at := texels[level.index(x, y):]
			got := [4]uint32{at[0], at[1], at[StripStride], at[StripStride+1]}
			if want := [4]uint32{colour(x, y), colour(x+1, y), colour(x, y+1), colour(x+1, y+1)}; got != want {
				t.Fatalf("%dx%d: the texels from (%d, %d) are %v, want %v", width, height, x, y, got, want)
			}
		}
	}
}
