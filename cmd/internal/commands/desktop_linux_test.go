package commands

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

const (
	// desktopSize is small because Xvfb shows every frame through software OpenGL.
	desktopSize = "480x270"
	// patience is how long anything on a desktop may take, on a very busy machine.
	patience = 2 * time.Minute
)

// desktop is a private X server, driven as a player would drive it.
type desktop struct {
	t          *testing.T
	display    string
	screenFile string
	// config is the folder of the settings and saves.
	config string
}

func newDesktop(t *testing.T) *desktop {
	t.Helper()
	return newDesktopOf(t, desktopSize)
}

func newDesktopOf(t *testing.T, size string) *desktop {
	t.Helper()
	for _, tool := range []string{"Xvfb", "xdotool"} {
		if _, err := exec.LookPath(tool); err != nil {
			t.Skipf("needs %s: %v", tool, err)
		}
	}
	folder := t.TempDir()
	server := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", size+"x24", "-fbdir", folder, "-nolisten", "tcp", "-noreset")
	announcements, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = server.Process.Signal(os.Interrupt)
		_ = server.Wait()
	})
	number, err := bufio.NewReader(announcements).ReadString('\n')
	if err != nil {
		t.Fatalf("Xvfb did not start: %v", err)
	}
	return &desktop{t, "DISPLAY=:" + strings.TrimSpace(number), filepath.Join(folder, "Xvfb_screen0"), t.TempDir()}
}

// launch starts cycad, and returns a function that interrupts it and requires a clean exit.
func (d *desktop) launch(arguments ...string) (quit func()) {
	game := d.start(arguments...)
	return func() {
		_ = game.Process.Signal(os.Interrupt)
		if err := game.Wait(); err != nil {
			d.t.Fatal(err)
		}
	}
}

func (d *desktop) start(arguments ...string) *exec.Cmd {
	var log bytes.Buffer
	game := exec.CommandContext(d.t.Context(), os.Args[0], arguments...)
	game.Env, game.Stderr = append(os.Environ(), d.display, beCycad+"=1", "CYCAD_CONFIG="+d.config), &log
	if err := game.Start(); err != nil {
		d.t.Fatal(err)
	}
	d.t.Cleanup(func() {
		_ = game.Wait()
		if d.t.Failed() {
			d.t.Logf("cycad said: %s", &log)
		}
	})
	return game
}

// do runs an xdotool command.
func (d *desktop) do(command string) {
	d.t.Helper()
	tool := exec.Command("xdotool", strings.Fields(command)...)
	tool.Env = append(os.Environ(), d.display)
	if output, err := tool.CombinedOutput(); err != nil {
		d.t.Fatalf("xdotool %s: %v: %s", command, err, output)
	}
}

// screenshot reads the server's screen, which it keeps as an XWD file of 32-bit pixels.
func (d *desktop) screenshot() *image.RGBA {
	d.t.Helper()
	const headerField, widthField, heightField, strideField, coloursField, colourSize = 0, 4, 5, 12, 19, 12
	file, err := os.ReadFile(d.screenFile)
	if err != nil {
		d.t.Fatal(err)
	}
	field := func(index int) int { return int(binary.BigEndian.Uint32(file[4*index:])) }
	pixels := file[field(headerField)+colourSize*field(coloursField):]
	picture := image.NewRGBA(image.Rect(0, 0, field(widthField), field(heightField)))
	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() {
			p := pixels[y*field(strideField)+4*x:]
			picture.SetRGBA(x, y, color.RGBA{R: p[2], G: p[1], B: p[0], A: 255})
		}
	}
	return picture
}

// await returns the first screenshot that passes a test.
func (d *desktop) await(what string, passes func(*image.RGBA) bool) *image.RGBA {
	d.t.Helper()
	for began := time.Now(); time.Since(began) < patience; time.Sleep(30 * time.Millisecond) {
		if picture := d.screenshot(); passes(picture) {
			return picture
		}
	}
	d.t.Fatalf("the screen never showed %s", what)
	return nil
}

// awaitFrames waits until a moving picture has changed a number of times.
func (d *desktop) awaitFrames(count int) {
	d.t.Helper()
	last := d.screenshot()
	for range count {
		last = d.await("another frame", func(next *image.RGBA) bool { return !bytes.Equal(next.Pix, last.Pix) })
	}
}

// changed returns the share of pixels that differ plainly between two screenshots.
func changed(a, b *image.RGBA) float64 {
	const plainly = 12 // out of 255, in green
	count := 0
	for green := 1; green < len(a.Pix); green += 4 {
		if max(a.Pix[green], b.Pix[green])-min(a.Pix[green], b.Pix[green]) > plainly {
			count++
		}
	}
	return float64(4*count) / float64(len(a.Pix))
}
