package trespasser

import (
	"bytes"
	"fmt"
	"image"
	"testing"

	"golang.org/x/image/bmp"

	tt "github.com/cycad-engine/cycad/formats/internal/trespassertest"
)

func TestAMeshPastTheLevelsTrianglesFailsTheImport(t *testing.T) {
	im := tt.Must(openLevel(yardFiles(tt.Placement{Name: "Hut"}), "data/Yard.SCN"))
	im.triangles = maxTriangles - 10 // the ground has 2, and a cube 12
	im.importAll()
	tt.WantError(t, im.err, "YARD.grf", `"Hut"`, "over the limit")
}

func TestOverlappingRastersAreNotAllDecoded(t *testing.T) {
	const count, side = 9, 8
	var rasters []tt.Raster
	var signs []tt.Placement
	for i := range count {
		name := fmt.Sprint("sign", i)
		rasters = append(rasters, tt.Raster{ID: tt.TextureID(picture(name).Texture, 1), Width: side, Height: side})
		signs = append(signs, tt.Placement{Name: name, Mesh: tt.Square(picture(name))})
	}
	const entrySize, offsetAt = 56, 4
	directory, swap := tt.Textures(rasters...)
	for i := range count {
		clear(directory[len(directory)-(i+1)*entrySize+offsetAt:][:4])
	}
	level, o := install{"data/yard-130.PID": directory, "data/yard-130.Swp": swap[:len(swap)/count]}.over(t, yardFiles(signs...))
	if firstSurfaceOf(o["sign0"]).Texture.Pix == nil || firstSurfaceOf(o["sign8"]).Texture.Pix != nil || !warned(level, "overlap") {
		t.Errorf("the warnings are %q", level.Warnings)
	}
}

func TestAPictureFileMakesOneTextureHoweverOftenItIsNamed(t *testing.T) {
	var bitmap bytes.Buffer
	if err := bmp.Encode(&bitmap, image.NewGray(image.Rect(0, 0, 1, 1))); err != nil {
		t.Fatal(err)
	}
	show := tt.Props{"ActionType": actionPicture, "Bitmap": "x.bmp"}
	level, o := install{"data/x.bmp": bitmap.Bytes()}.over(t, yardFiles(starter(show, show),
		tt.Placement{Name: "A", Mesh: tt.Square(tt.Slot{Texture: `a\x.bmp`})}, tt.Placement{Name: "B", Mesh: tt.Square(tt.Slot{Texture: `b\x.bmp`})}))
	wantAll(t, map[string]bool{
		"surfaces share it": firstSurfaceOf(o["A"]).Texture != nil && firstSurfaceOf(o["A"]).Texture == firstSurfaceOf(o["B"]).Texture,
		"actions share it":  level.Triggers[0].Do[0] == level.Triggers[0].Do[1],
	})
}

func TestWhatIsPastALimitOfAMissionIsNamed(t *testing.T) {
	for want, files := range map[string]install{
		"packs after the first 64":     {"fm.ini": manyPacks(65)},
		"fm.ini: it is over the limit": {"fm.ini": manyPacks(5000)},
		"x.asa: it is over the limit":  {"data/x.asa": make([]byte, maxAnimationSize+1)},
	} {
		level, _ := files.over(t, yardFiles(starter(tt.Props{"ActionType": actionScriptedAnimation, "AnimationName": "x"})))
		if !warned(level, want) {
			t.Errorf("%q is not among %q", want, level.Warnings)
		}
	}
}

func manyPacks(count int) (settings []byte) {
	for i := range count {
		settings = fmt.Appendf(settings, "StreamTPA+=%d.tpa\n", i)
	}
	return settings
}
