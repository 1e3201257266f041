package trespasser

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/ecs/asset"
	pictures "github.com/cycad-engine/cycad/formats/picture"
	"github.com/cycad-engine/cycad/formats/trespasser/pid"
)

// maxPictureSide is the most pixels along a side of a loose picture.
const maxPictureSide = 4096

// loosePicture is a texture that has a file of its own.
type loosePicture struct {
	// solid has its pixels, bottom row first. Those that have colour 0 of a palette are still opaque.
	solid *asset.Texture
	// holes marks those pixels, if there are any.
	holes []bool
	// clear and partial count the pixels of solid that are wholly transparent, and partly so.
	clear, partial int
	// rasters has one for each way in which it is shown, so that slots share their textures.
	rasters []*pid.Raster
}

// find returns the raster for a slot's picture: one that replaces the packed one, or that, or a loose one. It may be nil.
func (set *textureSet) find(stored string, packed *pid.Raster) *pid.Raster {
	if packed != nil && packed.Occluder || strings.EqualFold(stem(stored), occluderTexture) {
		return packed
	}
	key := looseKey{strings.ToLower(stored), packed}
	raster, known := set.chosen[key]
	if !known {
		raster = set.choose(stored, packed)
		set.chosen[key] = raster
	}
	return raster
}

type looseKey struct {
	stored string
	packed *pid.Raster
}

func (set *textureSet) choose(stored string, packed *pid.Raster) *pid.Raster {
	f := set.importer.folder
	var places []string
	for _, under := range []string{"texhw/Map/" + set.level + "/", "texhw/Map/"} {
		for _, extension := range []string{".dds", ".tga", ".bmp"} {
			places = append(places, under+stem(stored)+extension)
		}
	}
	name, found := f.seek(places...)
	hasPixels := packed != nil && set.swapName != ""
	if !found && !hasPixels {
		name, found = f.seek(tails(stored)...)
	}
	if found {
		if raster := set.looseRaster(name, packed); raster != nil {
			return raster
		}
	}
	if !hasPixels {
		set.lacking[strings.ToLower(baseName(stored))] = true
	}
	return packed
}

// looseRaster describes a picture file as the directory would. It warns of one that cannot be read, and returns nil.
func (set *textureSet) looseRaster(name string, packed *pid.Raster) *pid.Raster {
	p, known := set.files[name]
	if !known {
		var err error
		p, err = parsePath(set.importer.folder, name, parseLoose)
		if err != nil {
			set.importer.warnf("a texture is left out: %v", err)
		}
		set.files[name] = p
	}
	if p == nil {
		return nil
	}
	raster := &pid.Raster{ID: uint32(len(set.loose)), Mip: looseMip, Width: p.solid.Width, Height: p.solid.Height, Bits: 8}
	switch {
	case p.holes != nil:
		raster.Transparent = packed == nil || packed.Transparent || packed.HasAlpha()
	case packed != nil && set.swapName != "" && !packed.HasAlpha(): // the packed texture says what alpha is for
		raster.Transparent = packed.Transparent
	case p.partial > p.clear && (packed == nil || !packed.Transparent):
		raster.Bits = 16
	default:
		raster.Transparent = p.clear > 0
	}
	for _, known := range p.rasters {
		if known.Transparent == raster.Transparent && known.Bits == raster.Bits {
			return known
		}
	}
	set.loose[raster.ID], p.rasters = p, append(p.rasters, raster)
	return raster
}

// looseMip marks a raster that stands for a loose picture. Those of a directory that are drawn have 0.
const looseMip = math.MaxUint32

func (p *loosePicture) countAlphas() {
	for i := 3; i < len(p.solid.Pix); i += 4 {
		switch p.solid.Pix[i] {
		case 0:
			p.clear++
		case math.MaxUint8:
		default:
			p.partial++
		}
	}
}

// texture returns the picture as a raster shows it. Holes take the mean colour of the rest, so that filtering leaves no fringe.
func (p *loosePicture) texture(raster *pid.Raster) *asset.Texture {
	t := *p.solid
	t.Pix = slices.Clone(t.Pix)
	var sum [3]int
	count := 0
	for i := range t.Width * t.Height {
		pixel := t.Pix[4*i:]
		if raster.Transparent && p.holes != nil && p.holes[i] {
			pixel[3] = 0
		} else if !raster.Transparent && !raster.HasAlpha() {
			pixel[3] = math.MaxUint8
		}
		if pixel[3] > 0 {
			sum, count = [3]int{sum[0] + int(pixel[0]), sum[1] + int(pixel[1]), sum[2] + int(pixel[2])}, count+1
		}
	}
	count = max(1, count)
	t.Average = color.NRGBA{R: uint8(sum[0] / count), G: uint8(sum[1] / count), B: uint8(sum[2] / count), A: math.MaxUint8}
	for pixel := t.Pix; len(pixel) > 0; pixel = pixel[4:] {
		if pixel[3] == 0 {
			pixel[0], pixel[1], pixel[2] = t.Average.R, t.Average.G, t.Average.B
		}
	}
	return &t
}

func parseLoose(name string, data []byte) (*loosePicture, error) {
	decoded, err := decodePicture(name, data)
	if err != nil {
		return nil, err
	}
	topFirst := asset.TextureOf(stem(name), decoded)
	width, height := topFirst.Width, topFirst.Height
	p := &loosePicture{solid: asset.NewTexture(topFirst.Name, width, height)}
	for y := range height {
		copy(p.solid.Pix[4*width*y:][:4*width], topFirst.Pix[4*width*(height-1-y):])
	}
	p.countAlphas()
	if indexed, ok := decoded.(*image.Paletted); ok && hasExtension(name, ".bmp") {
		holes := make([]bool, width*height)
		for i := range holes {
			holes[i] = indexed.ColorIndexAt(i%width, height-1-i/width) == 0
		}
		if slices.Contains(holes, true) {
			p.holes = holes
		}
	}
	return p, nil
}

func decodePicture(name string, data []byte) (image.Image, error) {
	size, err := pictures.Size(name, data)
	if err != nil {
		return nil, err
	}
	if max(size.X, size.Y) > maxPictureSide {
		return nil, fmt.Errorf("%s: it is %dx%d, and a side must be from 1 to %d", name, size.X, size.Y, maxPictureSide)
	}
	return pictures.Decode(name, data)
}

// overlay returns the shared texture of a picture file that is laid over the view.
func (im *importer) overlay(name string) (*asset.Texture, error) {
	if im.overlays[name] == nil {
		decoded, err := parsePath(im.folder, name, decodePicture)
		if err != nil {
			return nil, err
		}
		im.overlays[name] = asset.TextureOf(stem(name), decoded)
	}
	return im.overlays[name], nil
}
