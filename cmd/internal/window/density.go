package window

import (
	"math"
	"runtime"
)

// density is that of the display which the program's one window is on.
var density = 1.0

// Density returns the number of the display's pixels in a point, which is the unit of a window's size on the
// desktop. It is 2 on a Retina display, and 1.5 where Windows is set to 150%. Call it on the window's goroutine.
func Density() float64 { return density }

// Pixels returns a length in points as a whole number of the display's pixels.
func Pixels(points float64) float64 { return math.Round(points * density) }

// pixelsPerCount returns how many pixels the pointer moves for one count of the mouse, at a density.
// macOS moves it by points, and the others by pixels.
func pixelsPerCount(density float64) float64 {
	if runtime.GOOS == "darwin" {
		return density
	}
	return 1
}
