package pace_test

import (
	"testing"
	"time"

	"github.com/cycad-engine/cycad/systems/pace"
)

// drawFor gives a resolution frames that cost 2 ms and a share of perPicture, with a hitch in every
// tenth. It returns the last ordinary frame's time in milliseconds, and how often the scale changed.
func drawFor(g *pace.DynamicResolution, frames int, perPicture float64) (milliseconds float64, changes int) {
	for frame := range frames {
		scale := g.Scale()
		milliseconds = 2 + perPicture*scale*scale
		took := time.Duration(milliseconds * float64(time.Millisecond))
		if frame%10 == 0 {
			took *= 20
		}
		g.Observe(took)
		if g.Scale() != scale {
			changes++
		}
	}
	return milliseconds, changes
}

func TestDynamicResolutionSettlesOnALargePictureThatKeepsUp(t *testing.T) {
	for perPicture := 12.0; perPicture <= 44; perPicture++ {
		var g pace.DynamicResolution
		drawFor(&g, 60, perPicture)
		if took, changes := drawFor(&g, 600, perPicture); took > 14 || took < 9.5 || changes > 0 {
			t.Errorf("at %g ms a picture: frames take %.1f ms at scale %g, which changed %d times", perPicture, took, g.Scale(), changes)
		}
	}
}

func TestDynamicResolutionStopsAtHalfAndRecovers(t *testing.T) {
	var g pace.DynamicResolution
	drawFor(&g, 60, 500)
	if g.Scale() != 0.5 {
		t.Errorf("a hopeless view has scale %g", g.Scale())
	}
	drawFor(&g, 180, 5)
	if g.Scale() != 1 {
		t.Errorf("three seconds into an easy view the scale is %g", g.Scale())
	}
}
