package commands

import (
	"bytes"
	"image/png"
	"os"
	"path/filepath"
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
		{renderCommand{FOV: 60}, player.Eye, geom.V3(0, 1, 0)},
		{renderCommand{FOV: 30, Heading: new(cli.Degrees(90))}, player.Eye, geom.V3(-1, 0, 0)},
		{renderCommand{FOV: 90, Pitch: new(cli.Degrees(90)), At: &cli.Point{Vec3: geom.V3(1, 2, 3)}}, geom.V3(1, 2, 3), geom.V3(0, 0, 1)},
	} {
		got := c.command.scene(run.Watch(), 0).Camera
		want := render.Camera{Eye: c.eye, Rotation: got.Rotation, FOV: c.command.FOV.Radians()}
		if got != want || got.Rotation.Forward().Dist(c.forward) > 1e-9 {
			t.Errorf("the camera is %+v, want it at %v looking along %v", got, c.eye, c.forward)
		}
	}
}
