package mods

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/png"
	"math"
	"path/filepath"
	"testing"
)

// slopeFiles returns height maps of 9 by 5 points, which rise eastwards from nothing to their highest.
func slopeFiles(t *testing.T) tree {
	t.Helper()
	painted := func(colour func(share float64) color.Color) string {
		picture, file := image.NewNRGBA64(image.Rect(0, 0, 9, 5)), bytes.Buffer{}
		for i := range 45 {
			picture.Set(i%9, i/9, colour(float64(i%9)/8))
		}
		if err := png.Encode(&file, picture); err != nil {
			t.Fatal(err)
		}
		return file.String()
	}
	packed := func(n int) color.Color { return color.NRGBA{R: uint8(n >> 16), G: uint8(n >> 8), B: uint8(n), A: 255} }
	raw := func(order binary.AppendByteOrder) string {
		var data []byte
		for i := range 45 {
			data = order.AppendUint16(data, uint16(math.Round(float64(i%9)/8*math.MaxUint16))+uint16(i%9%2*77))
		}
		return string(data)
	}
	return tree{
		"grey.png":      painted(func(s float64) color.Color { return color.Gray16{Y: uint16(math.Round(s * math.MaxUint16))} }),
		"mapbox.png":    painted(func(s float64) color.Color { return packed(100_000 + int(s*400)) }),
		"terrarium.png": painted(func(s float64) color.Color { return packed(256 * (32768 + int(s*40))) }),
		"photo.png":     painted(func(s float64) color.Color { return color.NRGBA{R: uint8(255 * s), G: 200, A: 255} }),
		"little.r16":    raw(binary.LittleEndian), "big.RAW": raw(binary.BigEndian),
	}
}

func TestHeightMapsOfEveryKind(t *testing.T) {
	c := loaded(t, Options{})
	level := func(keys string) string {
		files := slopeFiles(t)
		files["a.toml"] = "format = 1\n[terrain]\nsize = 80\nheightmap = " + keys + plainSky
		return filepath.Join(files.folder(t), "a.toml")
	}
	for keys, want := range map[string]struct{ depth, top float64 }{
		"'grey.png'\nheight = 40":                 {40, 40},
		"'grey.png'\nheight = 40\nstretch = true": {80, 40},
		"'mapbox.png'":                            {40, 40},
		"'mapbox.png'\nheight = 8":                {40, 8},
		"'terrarium.png'":                         {40, 40},
		"'little.r16'\nheight = 40\ncolumns = 9":  {40, 40},
		"'big.RAW'\nheight = 40\ncolumns = 9":     {40, 40},
	} {
		l := opened(t, c, level(keys))
		wantNear(t, keys+": width", l.Terrain.Bounds.Size().X, 80)
		wantNear(t, keys+": depth", l.Terrain.Bounds.Size().Y, want.depth)
		wantNear(t, keys+": three quarters up", heightAt(l, 20, 5), 0.75*want.top)
	}
	for keys, want := range map[string]string{
		"'photo.png'": "photo.png is not grey", "'little.r16'": "give its columns", "'little.r16'\ncolumns = 7": "not whole rows of 7",
	} {
		_, err := c.Open(level(keys), nil)
		wantError(t, err, "a.toml:4", want)
	}
}
