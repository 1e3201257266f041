package main

import (
	"bytes"
	"image/png"
	"os"
	"path/filepath"
	"testing"
)

func TestRenderFlagsChooseTheView(t *testing.T) {
	draw := func(flags ...string) []byte {
		path := filepath.Join(t.TempDir(), "view.png")
		arguments := append([]string{"render", testLevel, "-o", path, "--size", "96x54", "--at", "-2,0,1.5", "--portable"}, flags...)
		if report := invokeJSON[renderReport](t, arguments...); report.FrameMS <= 0 || report.Triangles == 0 || report.Kernel != "portable" {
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
	plain := draw()
	if !bytes.Equal(plain, draw("--heading", "0", "--pitch", "0", "--fov", "60", "--threads", "1")) {
		t.Error("spelling out the defaults changes the picture")
	}
	for _, flags := range [][]string{{"--heading", "-20"}, {"--pitch", "-10"}, {"--fov", "30"}, {"--frames", "9"}, {"--wireframe"}} {
		if bytes.Equal(plain, draw(flags...)) {
			t.Errorf("%q changes nothing", flags)
		}
	}
}
