package commands

import (
	"bytes"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"testing"

	"github.com/cycad-engine/cycad/cmd/internal/cli"
)

const editorSize = "1000x560"

// Parts of the editor's window at that size.
var (
	searchField  = image.Rect(4, 90, 252, 114)
	toolButtons  = image.Rect(0, 0, 1000, 62)
	levelView    = image.Rect(256, 64, 692, 444)
	promptField  = image.Rect(222, 160, 250, 190) // where it lies over the assets
	propertyRows = image.Rect(696, 260, 996, 530)
	statusLine   = image.Rect(0, 538, 140, 560)
	coordinates  = image.Rect(840, 538, 1000, 560)
)

// builder uses the editor as a person would, waiting to see each thing happen.
type builder struct {
	*desktop
	level string
	shots int
}

// act gives xdotool a command, and waits for a part of the window to answer.
func (b *builder) act(part image.Rectangle, format string, values ...any) {
	b.t.Helper()
	minPixels := 60 // more than a blinking caret
	if part.Min.Y >= statusLine.Min.Y {
		minPixels = 0
	}
	command, before := fmt.Sprintf(format, values...), b.screenshot()
	b.do(command)
	b.await("an answer to "+command, func(now *image.RGBA) bool {
		count := 0
		for y := part.Min.Y; y < part.Max.Y; y++ {
			for x := part.Min.X; x < part.Max.X; x++ {
				if now.RGBAAt(x, y) != before.RGBAAt(x, y) {
					count++
				}
			}
		}
		return count > minPixels
	})
}

// awaitText waits until a file holds a text, or no longer does.
func (b *builder) awaitText(path, text string, holds bool) {
	b.t.Helper()
	b.await(fmt.Sprintf("that holding %s is %t of %s", text, holds, path), func(*image.RGBA) bool {
		data, err := os.ReadFile(path)
		return err == nil && bytes.Contains(data, []byte(text)) == holds
	})
	b.shoot()
}

func (b *builder) awaitUnsaved(text string, holds bool) {
	b.t.Helper()
	b.awaitText(filepath.Join(filepath.Dir(b.level), "."+filepath.Base(b.level)+".unsaved"), text, holds)
}

// shoot keeps a screenshot, if the test is run with -artifacts.
func (b *builder) shoot() {
	b.shots++
	if err := new(cli.Streams).WritePNG(filepath.Join(b.t.ArtifactDir(), fmt.Sprintf("%02d.png", b.shots)), b.screenshot()); err != nil {
		b.t.Fatal(err)
	}
}

// editing reports whether the editor is on the screen, with its first tool lit.
func editing(p *image.RGBA) bool { return p.RGBAAt(264, 6).R > 200 && p.RGBAAt(264, 6).B < 100 }

func TestSavingTakesWhatIsTypedInAnOpenField(t *testing.T) {
	b := &builder{desktop: newDesktopOf(t, editorSize), level: filepath.Join(t.TempDir(), "camp.toml")}
	quit := b.launch("edit", "--size", editorSize, b.level)
	b.await("the editor", editing)
	b.act(propertyRows, "mousemove 900 271 click 1") // the level's name
	b.do("key --delay 0 l a k e ctrl+s")             // all within one frame
	b.awaitText(b.level, `name = "lake"`, true)
	quit()
	if files, _ := os.ReadDir(filepath.Dir(b.level)); len(files) != 1 {
		t.Errorf("the folder holds %v", files)
	}
}
