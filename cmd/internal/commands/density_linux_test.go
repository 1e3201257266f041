package commands

import (
	"image"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/cycad-engine/cycad/cmd/internal/window"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/testenv"
)

func TestWindowAtTwiceTheScaleHasSharpTextAndTurnsAsFar(t *testing.T) {
	testenv.Long(t)
	if _, err := exec.LookPath("xprop"); err != nil {
		t.Skipf("needs xprop: %v", err)
	}
	d, path := newDesktopOf(t, "960x540"), filepath.Join(t.TempDir(), "a.replay") // which a window of desktopSize then fills
	scale := exec.Command("xprop", "-root", "-f", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER", "Xft.dpi: 192")
	scale.Env = append(os.Environ(), d.display)
	if err := scale.Run(); err != nil {
		t.Fatal(err)
	}
	quit := startPlaying(d, testLevel, path)
	d.do("mousemove_relative 100 0")
	d.awaitFrames(6)
	d.do("key Escape")
	// Stretched to twice its size, the edge of a letter would take more than one pixel to go from dark to light.
	d.await("sharp letters", func(picture *image.RGBA) bool {
		const dark, light, enough = 70, 220, 100
		edges := 0
		for green := 5; green < len(picture.Pix); green += 4 {
			if picture.Pix[green-4] < dark && picture.Pix[green] > light {
				edges++
			}
		}
		return edges > enough
	})
	quit()
	turned := 0.0
	for _, input := range readReplay(t, path).Inputs {
		turned += input.Turn
	}
	if want := -100 * window.NewBindings(nil).Look.X; math.Abs(turned-want) > 1e-6 {
		t.Errorf("the view turned %.2f degrees, want %.2f", geom.Degrees(turned), geom.Degrees(want))
	}
}
