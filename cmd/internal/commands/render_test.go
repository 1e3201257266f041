package commands

import (
	"bytes"
	"cmp"
	"image"
	"image/gif"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/cmd/internal/cli"
	"github.com/cycad-engine/cycad/cmd/internal/session"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render"
)

func TestRenderKeepsTheLastOfItsTurningFrames(t *testing.T) {
	draw := func(flags ...string) []byte {
		path := filepath.Join(t.TempDir(), "view.png")
		arguments := append([]string{"render", testLevel, "-o", path, "--size", "96x54", "--at", "-2,0,1.5", "--pitch", "-10"}, flags...)
		if report := invokeJSON[renderReport](t, arguments...); report.FrameMS <= 0 || report.Triangles == 0 || report.Kernel == "" {
			t.Errorf("%q: report = %+v", flags, report)
		}
		file, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		if size, err := png.DecodeConfig(bytes.NewReader(file)); err != nil || size.Width != 96 || size.Height != 54 {
			t.Errorf("%q: the picture is %+v, %v", flags, size, err)
		}
		return file
	}
	if !bytes.Equal(draw("--heading", "-1", "--frames", "11"), draw("--heading", "0")) {
		t.Error("ten turns from a heading of -1 do not give the picture of a heading of 0")
	}
}

func TestRenderFlagsChooseTheCamera(t *testing.T) {
	run, err := session.Open(session.Setup{Level: testLevel}, &cli.Streams{Log: t.Output()})
	if err != nil {
		t.Fatal(err)
	}
	defer run.Close()
	player := run.Watch().Scene(1, 0, 0).Camera
	for _, c := range []struct {
		command      renderCommand
		eye, forward geom.Vec3
	}{
		{renderCommand{}, player.Eye, geom.V3(0, 1, 0)},
		{renderCommand{FOV: new(cli.Degrees(30)), Heading: new(cli.Degrees(90))}, player.Eye, geom.V3(-1, 0, 0)},
		{renderCommand{FOV: new(cli.Degrees(90)), Pitch: new(cli.Degrees(90)), At: &cli.Point{Vec3: geom.V3(1, 2, 3)}}, geom.V3(1, 2, 3), geom.V3(0, 0, 1)},
	} {
		got := c.command.scene(run.Watch(), 0).Camera
		want := render.Camera{Eye: c.eye, Rotation: got.Rotation, FOV: cmp.Or(c.command.FOV, new(cli.Degrees(60))).Radians()}
		if got.Eye != want.Eye || math.Abs(got.FOV-want.FOV) > 1e-12 || got.Rotation.Forward().Dist(c.forward) > 1e-9 {
			t.Errorf("the camera is %+v, want it at %v looking along %v", got, c.eye, c.forward)
		}
	}
}

func TestRenderFilmsAPilot(t *testing.T) {
	folder := t.TempDir()
	pilot, path := filepath.Join(folder, "pilot.lua"), filepath.Join(folder, "film.GIF")
	if err := os.WriteFile(pilot, []byte("pilot.wait(1.5) pilot.look(0, 80)"), 0o600); err != nil {
		t.Fatal(err)
	}
	invokeJSON[renderReport](t, "render", testLevel, "-o", path, "--size", "48x27", "--pilot", pilot, "--ticks", "60", "--seconds", "1", "--fps", "5")
	file, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	film, err := gif.DecodeAll(bytes.NewReader(file))
	if err != nil || !slices.Equal(film.Delay, []int{20, 20, 20, 20, 20}) || film.Config.Width != 48 {
		t.Fatalf("the film is %+v, %v", film, err)
	}
	// The player looks up between the third frame and the fourth.
	changed := func(frame int) (pixels int) {
		const noticeable = 0x1800 // of 0xFFFF
		for i := range 48 * 27 {
			now, _, _, _ := film.Image[frame].At(i%48, i/48).RGBA()
			if before, _, _, _ := film.Image[frame-1].At(i%48, i/48).RGBA(); max(now, before)-min(now, before) > noticeable {
				pixels++
			}
		}
		return pixels
	}
	if pixels := 48 * 27; changed(1) > pixels/10 || changed(3) < pixels/3 {
		t.Errorf("of %d pixels, %d change in the second frame and %d in the fourth", pixels, changed(1), changed(3))
	}
}

func TestRenderWritesAJPEGByItsName(t *testing.T) {
	path := filepath.Join(t.TempDir(), "view.jpg")
	invokeJSON[renderReport](t, "render", testLevel, "-o", path, "--size", "48x27")
	file, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if _, format, err := image.DecodeConfig(bytes.NewReader(file)); format != "jpeg" {
		t.Errorf("the format is %q, %v", format, err)
	}
}

func TestRenderRefusesFilmsThatItCannotMake(t *testing.T) {
	for want, command := range map[string]renderCommand{
		"are for a .gif":  {Output: "a.png", Frames: 1, Seconds: new(cli.Count(2))},
		"--frames":        {Output: "a.gif", Frames: 2},
		"--seconds: 0":    {Output: "a.gif", Frames: 1, Seconds: new(cli.Count(0))},
		"--fps: 0":        {Output: "a.gif", Frames: 1, FPS: new(cli.Count(0))},
		"does not divide": {Output: "a.gif", Frames: 1, FPS: new(cli.Count(25))},
		"too large":       {Output: "a.gif", Frames: 1, Size: &cli.Size{Width: 5000, Height: 1}},
		"million pixels":  {Output: "a.gif", Frames: 1, Seconds: new(cli.Count(600))},
	} {
		if err := command.checkGIF(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v, want one with %q", err, want)
		}
	}
}

func TestRenderReportsTheKernelsThatItsFlagsChoose(t *testing.T) {
	arguments := []string{"render", testLevel, "-o", filepath.Join(t.TempDir(), "view.png"), "--size", "8x8"}
	want := map[string]string{"--threads=1": render.Kernels()[0], "--portable": "portable"}
	for _, name := range render.Kernels() {
		want["--kernels="+name] = name
	}
	for flag, name := range want {
		if got := invokeJSON[renderReport](t, append(arguments, flag)...).Kernel; got != name {
			t.Errorf("%s draws with %s, want %s", flag, got, name)
		}
	}
}
