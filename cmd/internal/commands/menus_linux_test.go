package commands

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/cycad-engine/cycad/cmd/internal/settings"
	"github.com/cycad-engine/cycad/cmd/internal/ui"
	"github.com/cycad-engine/cycad/formats/savefile"
)

// chosenRow returns the top of the amber bar beside a menu's chosen row, or the zero point.
func chosenRow(picture *image.RGBA) image.Point {
	const shortestBar = 15 // pixels, which no letter reaches
	for x := range picture.Rect.Dx() {
		run := 0
		for y := range picture.Rect.Dy() {
			run++
			if picture.RGBAAt(x, y) != color.RGBA(ui.Amber) {
				run = 0
			} else if run == shortestBar {
				return image.Pt(x, y+1-run)
			}
		}
	}
	return image.Point{}
}

func showsMenu(picture *image.RGBA) bool { return chosenRow(picture) != image.Point{} }

// accentsDiffer reports whether a menu's highlights, which the picture behind it leaves alone, have moved.
func accentsDiffer(a, b *image.RGBA) bool {
	const noticeable = 12 // pixels
	accent := func(c color.RGBA) bool { return c == color.RGBA(ui.Amber) || c == color.RGBA(ui.Leaf) }
	count := 0
	for y := range a.Rect.Dy() {
		for x := range a.Rect.Dx() {
			if accent(a.RGBAAt(x, y)) != accent(b.RGBAAt(x, y)) {
				count++
			}
		}
	}
	return count > noticeable
}

// steer presses keys in a menu, each once the one before has shown.
func (d *desktop) steer(keys string) {
	d.t.Helper()
	for key := range strings.FieldsSeq(keys) {
		before := d.screenshot()
		d.do("key " + key)
		d.await("an answer to "+key, func(picture *image.RGBA) bool { return accentsDiffer(picture, before) })
		d.awaitFrames(1)
	}
}

// smallHome returns a mod that puts the test level in the place of the shore.
func smallHome(t *testing.T) string {
	t.Helper()
	mod := t.TempDir()
	levels := filepath.Join(mod, "overrides", "base", "levels")
	level, err := os.ReadFile(testLevel)
	if err := errors.Join(err, os.MkdirAll(levels, 0o700), os.WriteFile(filepath.Join(levels, "shore.toml"), level, 0o600),
		os.WriteFile(filepath.Join(mod, "mod.toml"), []byte("format = 1\nid = 'small'\nversion = '1.0.0'"), 0o600)); err != nil {
		t.Fatal(err)
	}
	return mod
}

func TestFromTheTitleThroughSettingsAndAQuickSaveAndLoadToQuit(t *testing.T) {
	d, replayPath := newDesktop(t), filepath.Join(t.TempDir(), "a.replay")
	game := d.start("--size", desktopSize, "--mod", smallHome(t), "--record", replayPath)
	d.await("the title", showsMenu)
	d.awaitFrames(2)
	d.steer("Up Up Up Return Right Down Down Return Escape") // Settings, Controls, Invert looking
	d.steer("Down Down Down Return Return")                  // Play, Normal
	sky := func(picture *image.RGBA) bool {
		top := picture.RGBAAt(picture.Rect.Dx()/2, 5)
		return top.B > 150
	}
	d.await("the level", func(picture *image.RGBA) bool { return sky(picture) && !showsMenu(picture) })
	d.awaitFrames(6)

	d.do("key F5")
	var saves []string
	d.await("a quick save", func(*image.RGBA) bool {
		saves, _ = filepath.Glob(filepath.Join(d.config, "saves", "quick-*.sav"))
		return len(saves) == 1
	})
	for range 4 { // the pointer cannot cross more than half of the screen at once
		d.do("mousemove_relative -- 0 -100")
		d.awaitFrames(2)
	}
	d.await("the ground, as the mouse is inverted", func(picture *image.RGBA) bool { return !sky(picture) })
	d.do("key F9")
	d.await("the saved view", sky)
	d.awaitFrames(3)
	d.do("key Escape")
	d.await("the pause", showsMenu)
	d.do("key Up")
	d.await("Quit chosen", func(picture *image.RGBA) bool { return chosenRow(picture).Y > picture.Rect.Dy()*2/3 })
	d.do("key Return")
	defer time.AfterFunc(patience, func() { _ = game.Process.Kill() }).Stop()
	if err := game.Wait(); err != nil {
		t.Fatal(err)
	}

	if kept, err := settings.Load(filepath.Join(d.config, settings.FileName), defaultActions(t)); err != nil || !kept.Invert || kept.Width != settings.Default(defaultActions(t)).Width {
		t.Errorf("the settings should be inverted, without the flag's size: %+v, %v", kept, err)
	}
	file, err := os.ReadFile(saves[0])
	if err != nil {
		t.Fatal(err)
	}
	save, err := savefile.ReadSave(saves[0], bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	if replay := readReplay(t, replayPath); save.Tick == 0 || len(save.Thumbnail) == 0 || !bytes.Equal(replay.Start.State, save.State) {
		t.Errorf("the last game began at tick %d, not from the save of tick %d with %d bytes of thumbnail", replay.Start.Tick, save.Tick, len(save.Thumbnail))
	}
}
