package pid

import (
	"image/color"
	"maps"
	"testing"

	"github.com/cycad-engine/cycad/ecs/geom"
	tt "github.com/cycad-engine/cycad/formats/internal/trespassertest"
)

func sample() (directory, swap []byte) {
	return tt.Textures(
		tt.Raster{ID: 1, Width: 2, Height: 2, Texels: []uint16{0, 1, 2, 200}},
		tt.Raster{ID: 2, Width: 2, Height: 2, Texels: []uint16{0, 1, 1, 1}, Transparent: true},
		tt.Raster{ID: 3, Width: 2, Height: 2, Texels: []uint16{0x3FF, 2<<10 | 0x155, 2 << 10, 2<<10 | 15}, Wide: true, Bump: true, Transparent: true},
		tt.Raster{ID: 4, Width: 2, Height: 2, Texels: []uint16{0xF123, 0x8123, 0x1123, 0x0FFF}, Wide: true},
	)
}

func TestTexelFormats(t *testing.T) {
	data, swap := sample()
	d := tt.Must(Parse("f.pid", data))
	red, green := color.NRGBA{255, 0, 0, 255}, color.NRGBA{0, 255, 0, 255}
	for id, want := range map[uint32][4]color.NRGBA{
		1: {{0, 0, 255, 255}, red, green, {0, 0, 0, 255}},
		2: {{255, 0, 0, 0}, red, red, red},
		3: {{0, 255, 0, 0}, green, green, green},
		4: {{17, 34, 51, 255}, {17, 34, 51, 136}, {17, 34, 51, 17}, {17, 34, 51, 0}},
	} {
		x := tt.Must(d.Find(id).Decode("f.swp", swap))
		if got := [4]color.NRGBA{x.At(0, 0), x.At(1, 0), x.At(0, 1), x.At(1, 1)}; got != want {
			t.Errorf("texture %d: got %v, want %v", id, got, want)
		}
	}
	bumps := tt.Must(d.Find(3).Decode("f.swp", swap)).Normals
	if along, flat := bumps.At(0, 1), bumps.At(1, 1); along != (color.NRGBA{128, 1, 128, 255}) || flat != (color.NRGBA{128, 128, 255, 255}) {
		t.Errorf("a normal along v is %v, and a flat one %v", along, flat)
	}
	if tt.Must(d.Find(4).Decode("f.swp", swap)).Normals != nil {
		t.Error("a texture without bumps has normals")
	}
	tt.WantNear(t, "a flat bump", BumpNormal(15), geom.Vec3{Z: 1})
	tt.WantNear(t, "a bump a quarter turn round", BumpNormal(16<<4), geom.Vec3{X: -1})
}

func TestDamage(t *testing.T) {
	data, swap := sample()
	tt.RefusesDamage(t, data, Parse)
	_, err := tt.Must(Parse("f.pid", data)).Find(4).Decode("short.swp", swap[:len(swap)-1])
	tt.WantError(t, err, "short.swp", "offset", "cut short")
}

func TestDemo(t *testing.T) {
	d := tt.Must(Parse("demo-130.pid", tt.Demo(t, "demo-130.pid")))
	got := map[string]int{"palettes": len(d.Palettes)}
	for _, r := range d.Rasters {
		got["swap bytes"] = max(got["swap bytes"], int(r.End()))
		switch {
		case r.Mip != 0:
			got["mips"]++
		case r.Bits == 8:
			got["indexed"]++
		case r.HasAlpha():
			got["direct"]++
		case r.Average.A == 0:
			got["colourless bumps"]++
		default:
			got["other bumps and pieces"]++
		}
	}
	if want := (map[string]int{
		"palettes": 13, "swap bytes": 30195712, "mips": 3357, "indexed": 452, "direct": 5, "colourless bumps": 43, "other bumps and pieces": 79 - 43 + 1263,
	}); !maps.Equal(got, want) {
		t.Errorf("got %v\nwant %v", got, want)
	}
	for _, c := range []struct {
		texture, bump string
		diffuse       float32
		id            uint32
		width, height int
		average       color.NRGBA
	}{
		{`Map\demo\TPVBaset2.bmp`, "", 1, 0x045A6A77, 256, 256, color.NRGBA{66, 58, 44, 255}},
		{`Map\demo\VPlaingrass00t2.bmp`, "", 1, 0x9CD2B620, 256, 64, color.NRGBA{90, 95, 53, 255}},
		{`Map\demo\PMac10w01t2.bmp`, "", 1.2, 0xDEAD3D71, 256, 64, color.NRGBA{60, 49, 43, 255}},
		{`Map\demo\AalphaTrex01t2.bmp`, `Map\demo\ABrnTrex01b8.bmp`, 0.9, 0xBCA212D2, 256, 128, color.NRGBA{}},
	} {
		if r := d.Find(TextureID(c.texture, c.bump, c.diffuse)); r == nil || r.ID != c.id || r.Width != c.width || r.Height != c.height || r.Average != c.average {
			t.Errorf("%s: got %+v", c.texture, r)
		}
	}
}

func FuzzParse(f *testing.F) {
	directory, swap := sample()
	tt.Fuzz(f, directory, func(name string, data []byte) error {
		d, err := Parse(name, data)
		for i := 0; err == nil && i < len(d.Rasters); i++ {
			_, err = d.Rasters[i].Decode(name, swap)
		}
		return err
	})
}
