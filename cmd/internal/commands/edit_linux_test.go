package commands

import (
	"bytes"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/cycad-engine/cycad/cmd/internal/cli"
	"github.com/cycad-engine/cycad/ecs/testenv"
)

const editorSize = "1000x560"

// Parts of the editor's window at that size.
var (
	searchField  = image.Rect(4, 60, 252, 84)
	toolButtons  = image.Rect(150, 0, 800, 30)
	propertyRows = image.Rect(696, 228, 996, 530)
	statusLine   = image.Rect(0, 538, 200, 560)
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
	const minPixels = 60 // more than a blinking caret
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

func (b *builder) place(search, written string, x, y int) {
	b.t.Helper()
	b.act(searchField, "key ctrl+f")
	b.act(searchField, "type %s", search)
	b.act(statusLine, "key Return")
	b.do(fmt.Sprintf("mousemove %d %d click 1", x, y))
	b.awaitUnsaved(written, true)
}

func TestBuildALevelFromThreeSourcesAndPlayIt(t *testing.T) {
	testenv.Long(t)
	folder := t.TempDir()
	b := &builder{desktop: newDesktopOf(t, editorSize), level: filepath.Join(folder, "camp.toml")}
	arguments := []string{b.level}
	for id, source := range map[string]string{"tres": "trespasser-demo", "jpog": "jpog-synthetic/Data", "gltf": "gltf/Triceratops.glb"} {
		mod := filepath.Join(t.TempDir(), id)
		invokeJSON[struct{}](t, "extract", testenv.Data(t, source), "-o", mod)
		arguments = append(arguments, "--mod", mod)
	}
	quit := b.launch(append([]string{"edit", "--size", editorSize}, arguments...)...)
	b.await("the editor", editing)

	b.place("scontrailershore", `"tres:scontrailershore"`, 370, 230)
	b.place("pspasframe03", `"tres:pspasframe03"`, 500, 340)
	b.place("jpog:synrapt", `"jpog:synrapt`, 620, 200)
	b.place("gltf:", `species = "gltf:triceratops"`, 600, 270)

	b.act(toolButtons, "key 6")
	b.do("mousemove 560 170 mousedown 1")
	b.awaitFrames(1)
	time.Sleep(3 * time.Second) // the hill grows for as long as the button is held
	b.do("mouseup 1")
	b.awaitUnsaved("[[sculpt]]", true)

	b.act(toolButtons, "key 5")
	b.do("mousemove 474 280 click 1")
	b.awaitUnsaved("[[trigger]]", true)
	b.act(image.Rect(696, 470, 996, 530), "mousemove 750 418 click 1") // the list of actions drops down
	b.act(propertyRows, "type win")
	b.do("key Return")
	b.awaitUnsaved(`action = "win"`, true)
	b.do("key ctrl+z")
	b.awaitUnsaved(`action = "win"`, false)
	b.do("key ctrl+y")
	b.awaitUnsaved(`action = "win"`, true)
	b.do("key ctrl+s")
	b.awaitText(b.level, `action = "win"`, true)
	saved, _ := os.ReadFile(b.level)

	b.do("key shift+F5")
	b.await("the game", func(p *image.RGBA) bool { return p.RGBAAt(900, 20).B > 100 }) // sky
	b.shoot()
	b.do("keydown w")
	b.await("the editor again, once the game is won", editing)
	b.do("keyup w")
	b.shoot()
	quit()
	if now, _ := os.ReadFile(b.level); !bytes.Equal(now, saved) {
		t.Errorf("playing changed the level to\n%s", now)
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
