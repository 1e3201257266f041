package picture_test

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"image"
	"image/color"
	"image/png"
	"io"
	"slices"
	"testing"

	"golang.org/x/image/bmp"
	"golang.org/x/image/tiff"

	"github.com/cycad-engine/cycad/ecs/asset"
	fixture "github.com/cycad-engine/cycad/formats/internal/trespassertest"
	"github.com/cycad-engine/cycad/formats/picture"
)

// flag is two pixels across and two down: red and green above blue and white.
var flag = []uint8{255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 255, 255}

func encoded(encode func(io.Writer, image.Image) error) []byte {
	var file bytes.Buffer
	if err := encode(&file, &image.NRGBA{Pix: flag, Stride: 8, Rect: image.Rect(0, 0, 2, 2)}); err != nil {
		panic(err)
	}
	return file.Bytes()
}

func tga(kind, depth, descriptor byte, rest ...byte) []byte {
	return append([]byte{0, 0, kind, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 2, 0, depth, descriptor}, rest...)
}

func dds(pixelFormat []uint32, rest ...byte) []byte {
	header := make([]uint32, 31)
	header[2], header[3] = 2, 2
	copy(header[19:], pixelFormat)
	data, _ := binary.Append([]byte("DDS "), binary.LittleEndian, header)
	return append(data, rest...)
}

func fourCC(name string) []uint32 { return []uint32{4, binary.LittleEndian.Uint32([]byte(name))} }

func flags() map[string][]byte {
	paletted := tga(1, 8, 0x20, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 5, 6, 7, 8)
	copy(paletted[1:], []byte{1, 1, 5, 0, 4, 0, 24})
	lossless, _ := base64.StdEncoding.DecodeString("UklGRiwAAABXRUJQVlA4TB8AAAAvAUAAAB8gEEjeHzqN+RcQFPwf3fxHZA/gBgwR/Q8BAA==")
	return map[string][]byte{
		"png": encoded(png.Encode), "bmp": encoded(bmp.Encode), "webp": lossless,
		"tiff": encoded(func(w io.Writer, m image.Image) error {
			return tiff.Encode(w, m, &tiff.Options{Compression: tiff.Deflate})
		}),
		"tga, bottom up":    tga(2, 24, 0, 255, 0, 0, 255, 255, 255, 0, 0, 255, 0, 255, 0),
		"tga, unused alpha": tga(2, 32, 0x20, 0, 0, 255, 0, 0, 255, 0, 0, 255, 0, 0, 0, 255, 255, 255, 0),
		"tga, runs":         tga(10, 16, 0x30, 0x80, 0xe0, 0x03, 2, 0, 0x7c, 0xff, 0x7f, 0x1f, 0),
		"tga, palette":      paletted,
		"dds, 565":          dds([]uint32{0x40, 0, 16, 0xf800, 0x7e0, 0x1f}, 0, 0xf8, 0xe0, 7, 0x1f, 0, 0xff, 0xff),
		"dds, dx10":         dds(fourCC("DX10"), slices.Concat([]byte{28}, make([]byte, 19), flag)...),
	}
}

func TestEveryFormatGivesTheSamePixels(t *testing.T) {
	for name, data := range flags() {
		decoded, err := picture.Decode("misnamed.jpg", data)
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got := asset.TextureOf("", decoded).Pix; !slices.Equal(got, flag) {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestCompressedDDS(t *testing.T) {
	decoded, err := picture.Decode("a.dds", dds(fourCC("DXT1"), 0, 0xf8, 0x1f, 0, 0b0100, 0, 0, 0))
	if err != nil || decoded.At(0, 0) != (color.NRGBA{R: 255, A: 255}) || decoded.At(1, 0) != (color.NRGBA{B: 255, A: 255}) {
		t.Error(decoded, err)
	}
}

func decode(name string, data []byte) error {
	decoded, err := picture.Decode(name, data)
	if err == nil {
		asset.TextureOf(name, decoded)
	}
	return err
}

func TestRefusals(t *testing.T) {
	huge := tga(10, 24, 0)
	huge[13] = 0xff
	for want, data := range map[string][]byte{
		"GIF pictures are not read; convert it to PNG": []byte("GIF89a"),
		"is not a PNG, JPEG":                           []byte("hello"),
		"each side must be from 1 to 8193":             huge,
		"bytes of pixels":                              tga(2, 24, 0, 1, 2, 3),
		`not "BC7"; convert it to PNG`:                 dds(fourCC("DX10"), append([]byte{98}, make([]byte, 35)...)...),
		"is damaged, or a kind of BMP":                 encoded(bmp.Encode)[:58],
	} {
		fixture.WantError(t, decode("wall.tga", data), "wall.tga", want)
	}
}

func FuzzTGA(f *testing.F)  { fixture.Fuzz(f, flags()["tga, runs"], decode) }
func FuzzDDS(f *testing.F)  { fixture.Fuzz(f, flags()["dds, 565"], decode) }
func FuzzBMP(f *testing.F)  { fixture.Fuzz(f, flags()["bmp"], decode) }
func FuzzTIFF(f *testing.F) { fixture.Fuzz(f, flags()["tiff"], decode) }
func FuzzWebP(f *testing.F) { fixture.Fuzz(f, flags()["webp"], decode) }

func FuzzHeights(f *testing.F) {
	f.Add([]byte("\x00\x01\x00\x02\x00\x03\x00\x04"), true, uint8(0))
	f.Add(flags()["tga, runs"], false, uint8(0))
	f.Fuzz(func(t *testing.T, data []byte, raw bool, columns uint8) {
		name := map[bool]string{true: "a.r16", false: "a.png"}[raw]
		if heights, err := picture.DecodeHeights(name, data, int(columns)); err != nil {
			fixture.WantError(t, err, name)
		} else if heights.Grey.Bounds().Empty() || !(heights.Low <= heights.High) {
			t.Errorf("got %+v", heights)
		}
	})
}

func TestARefusedPictureLeavesItsRoomInTheBudget(t *testing.T) {
	var budget picture.Budget
	first, large, small, extra := budget.Spend(picture.MaxModelPixels-4, 1), budget.Spend(3, 2), budget.Spend(2, 2), budget.Spend(1, 1)
	if first != nil || large == nil || small != nil || extra == nil {
		t.Errorf("got %v, %v, %v and %v", first, large, small, extra)
	}
}
