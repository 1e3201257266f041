// Package picture reads PNG, JPEG, BMP, TGA, DDS, TIFF and WebP files. It goes by a file's content, since
// downloads are often misnamed, and checks a picture's size before it makes room for it.
package picture

import (
	"bytes"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
	"io"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/image/bmp"
	"golang.org/x/image/tiff"
	"golang.org/x/image/webp"
)

// MaxSide is the most pixels along a side. It is one over a power of two, as height maps are.
const MaxSide = 8193

// format is one kind of picture file. Its functions put the file's name in their errors.
type format struct {
	// start matches the first bytes of such a file, as Latin-1.
	start  *regexp.Regexp
	size   func(name string, data []byte) (image.Point, error)
	decode func(name string, data []byte) (image.Image, error)
}

var formats = []format{
	fromLibrary("PNG", `^\x89PNG`, png.DecodeConfig, png.Decode),
	fromLibrary("JPEG", `^\xff\xd8`, jpeg.DecodeConfig, jpeg.Decode),
	fromLibrary("BMP", `^BM`, bmp.DecodeConfig, bmp.Decode),
	fromLibrary("TIFF", `^(II\*\x00|MM\x00\*)`, tiff.DecodeConfig, tiff.Decode),
	fromLibrary("WebP", `(?s)^RIFF....WEBP`, webp.DecodeConfig, webp.Decode),
	{regexp.MustCompile(`^DDS `), ddsSize, decodeDDS},
	// A TGA has no signature. These are the length of its comment, and its kinds of palette and of pixels.
	{regexp.MustCompile(`(?s)^.(\x00[\x02\x03\x0a\x0b]|\x01[\x01\x02\x09\x0a])`), tgaSize, decodeTGA},
}

// unread names the common formats that are not read, by their first bytes.
var unread = []struct {
	name  string
	start *regexp.Regexp
}{
	{"GIF", regexp.MustCompile(`^GIF8`)},
	{"Photoshop", regexp.MustCompile(`^8BPS`)},
	{"GIMP", regexp.MustCompile(`^gimp xcf`)},
	{"KTX", regexp.MustCompile(`^\xabKTX`)},
	{"OpenEXR", regexp.MustCompile(`^v/1\x01`)},
	{"Radiance HDR", regexp.MustCompile(`^#\?R`)},
	{"AVIF or HEIC", regexp.MustCompile(`(?s)^....ftyp`)},
	{"JPEG XL", regexp.MustCompile(`(?s)^(\xff\x0a|....JXL )`)},
	{"BigTIFF", regexp.MustCompile(`^(II\+\x00|MM\x00\+)`)},
}

// Extensions lists the endings of the names of the files that [Decode] reads.
func Extensions() []string {
	return []string{".png", ".jpg", ".jpeg", ".bmp", ".tga", ".dds", ".tif", ".tiff", ".webp"}
}

// UnreadExtensions lists the endings of common picture files that [Decode] does not read.
func UnreadExtensions() []string {
	return []string{".avif", ".exr", ".gif", ".hdr", ".heic", ".jxl", ".ktx", ".ktx2", ".pcx", ".psd", ".svg", ".xcf"}
}

// IsFile reports whether name has one of the [Extensions], in any letter case.
func IsFile(name string) bool { return slices.Contains(Extensions(), strings.ToLower(path.Ext(name))) }

// Size returns a picture's width and height, from its header. Each is from 1 to [MaxSide]. Errors start with the name.
func Size(name string, data []byte) (image.Point, error) {
	f, err := formatOf(name, data)
	if err != nil {
		return image.Point{}, err
	}
	size, err := f.size(name, data)
	if err == nil && (min(size.X, size.Y) < 1 || max(size.X, size.Y) > MaxSide) {
		err = fmt.Errorf("%s is %dx%d; each side must be from 1 to %d pixels", name, size.X, size.Y, MaxSide)
	}
	return size, err
}

// Decode returns a picture, top row first. A BMP or PNG with a palette is an [image.Paletted].
// Errors start with the name.
func Decode(name string, data []byte) (image.Image, error) {
	if _, err := Size(name, data); err != nil {
		return nil, err
	}
	f, err := formatOf(name, data)
	if err != nil {
		return nil, err
	}
	return f.decode(name, data)
}

func formatOf(name string, data []byte) (format, error) {
	const signatureSize = 16
	var start strings.Builder
	for _, b := range data[:min(len(data), signatureSize)] {
		start.WriteRune(rune(b))
	}
	for _, f := range formats {
		if f.start.MatchString(start.String()) {
			return f, nil
		}
	}
	for _, u := range unread {
		if u.start.MatchString(start.String()) {
			return format{}, fmt.Errorf("%s: %s pictures are not read; convert it to PNG", name, u.name)
		}
	}
	if ending := strings.ToLower(path.Ext(name)); slices.Contains(UnreadExtensions(), ending) {
		return format{}, fmt.Errorf("%s: %s pictures are not read; convert it to PNG", name, ending)
	}
	return format{}, fmt.Errorf("%s is not a PNG, JPEG, BMP, TGA, DDS, TIFF or WebP picture: at offset 0 it has %q", name, data[:min(4, len(data))])
}

func fromLibrary(kind, start string, config func(io.Reader) (image.Config, error), decode func(io.Reader) (image.Image, error)) format {
	return format{
		start: regexp.MustCompile(start),
		size: func(name string, data []byte) (image.Point, error) {
			c, err := guarded(name, kind, data, config)
			return image.Pt(c.Width, c.Height), err
		},
		decode: func(name string, data []byte) (image.Image, error) {
			picture, err := guarded(name, kind, data, decode)
			if p, ok := picture.(*image.Paletted); ok && err == nil && int(slices.Max(p.Pix)) >= len(p.Palette) {
				return nil, fmt.Errorf("%s is damaged: a pixel has colour %d of %d", name, slices.Max(p.Pix), len(p.Palette))
			}
			return picture, err
		},
	}
}

// guarded runs a library's decoder, and makes an error of its panic.
func guarded[T any](name, kind string, data []byte, read func(io.Reader) (T, error)) (result T, err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("%v", fault)
		}
		if err != nil {
			err = fmt.Errorf("%s is damaged, or a kind of %s that is not read (convert it to plain PNG): %w", name, kind, err)
		}
	}()
	return read(bytes.NewReader(data))
}
