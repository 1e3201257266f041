package commands

import (
	"fmt"
	"image"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/cmd/internal/window"
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/savefile"
)

func TestPlayWithoutADisplayPointsToRender(t *testing.T) {
	t.Setenv("DISPLAY", "")
	if run := invoke("play", testLevel); run.status != 1 || !strings.Contains(run.log, "cycad render") {
		t.Errorf("%+v", run)
	}
}

// startPlaying opens a level in a window, and returns once it is in view.
func startPlaying(d *desktop, level, replay string) (quit func()) {
	quit = d.launch("play", level, "--size", desktopSize, "--record", replay)
	d.await("the level", func(picture *image.RGBA) bool {
		// The loading screen has one colour in all its corners, as has the empty desktop.
		return picture.RGBAAt(0, 0) != picture.RGBAAt(0, picture.Rect.Dy()-1)
	})
	d.awaitFrames(4)
	return quit
}

func readReplay(t *testing.T, path string) *savefile.Replay {
	t.Helper()
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close() //nolint:errcheck // it was only read
	replay, err := savefile.ReadReplay(path, file)
	if err != nil {
		t.Fatal(err)
	}
	return replay
}

func TestWindowTakesKeysAndMouseButNotWhilePaused(t *testing.T) {
	d, path := newDesktop(t), filepath.Join(t.TempDir(), "a.replay")
	quit := startPlaying(d, testLevel, path)
	d.do("key Escape")
	resume := chosenRow(d.await("the pause", showsMenu))
	d.do(fmt.Sprintf("mousemove %d %d key space sleep 0.2 click 1", resume.X+20, resume.Y+5))
	d.await("the game again", func(picture *image.RGBA) bool { return !showsMenu(picture) })
	d.awaitFrames(4)
	d.do("mousemove_relative 100 0 key --delay 0 space")
	d.awaitFrames(6)
	quit()

	replay := readReplay(t, path)
	turned, presses := 0.0, map[ecs.Buttons]int{}
	for _, input := range replay.Inputs {
		turned += input.Turn
		if input.Pressed != 0 || input.Held.Has(ecs.Use) {
			presses[input.Pressed]++
		}
	}
	if want := -100 * window.NewBindings(nil).Look.X; math.Abs(turned-want) > 1e-6 {
		t.Errorf("the view turned %.2f degrees, want %.2f", geom.Degrees(turned), geom.Degrees(want))
	}
	if len(presses) != 1 || presses[ecs.Jump] != 1 {
		t.Errorf("presses = %v, want one jump", presses)
	}
	if got := invokeJSON[simReport](t, "sim", testLevel, "--replay", path); got.Hash != replay.Hash {
		t.Errorf("without the window the same input gives %s, not %s", got.Hash, replay.Hash)
	}
}

func TestFillingTheScreenAndComingBackNeitherTurnsNorPresses(t *testing.T) {
	d, path := newDesktop(t), filepath.Join(t.TempDir(), "a.replay")
	quit := d.launch("play", testLevel, "--size", "240x136", "--record", path)
	lit := func(picture *image.RGBA, x, y int) bool { return picture.RGBAAt(x, y).G > 100 }
	windowed := func(picture *image.RGBA) bool {
		return !lit(picture, 2, 2) && !lit(picture, picture.Rect.Dx()-2, 2) && changed(picture, image.NewRGBA(picture.Rect)) > 0.2
	}
	d.await("a window", windowed)
	d.await("the level", func(picture *image.RGBA) bool { return lit(picture, picture.Rect.Dx()/2, picture.Rect.Dy()/2-20) })
	d.awaitFrames(4)
	d.do("key F11")
	d.await("the full screen", func(picture *image.RGBA) bool { return lit(picture, 2, 2) && lit(picture, picture.Rect.Dx()-2, 2) })
	d.awaitFrames(10)
	d.do("key F11")
	d.await("the window again", windowed)
	d.awaitFrames(10)
	quit()
	for tick, input := range readReplay(t, path).Inputs {
		if input != (ecs.Input{}) {
			t.Fatalf("tick %d had the input %+v", tick+1, input)
		}
	}
}
