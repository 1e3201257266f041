package picture

import (
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"math"
	"path"
	"slices"
	"strings"
)

// Heights is a height map.
type Heights struct {
	// Grey runs from black at the lowest that the file can hold to white at the highest, north at the top.
	Grey image.Image
	// Surveyed is set if the file gives metres. Black and white are then Low and High, the extremes of the ground.
	Surveyed  bool
	Low, High float64
}

// IsRaw reports whether name is that of a height map with no header, by its ending.
func IsRaw(name string) bool {
	return slices.Contains([]string{".raw", ".r16", ".u16"}, strings.ToLower(path.Ext(name)))
}

// DecodeHeights reads a grey picture, one in Mapbox's Terrain-RGB or Mapzen's Terrarium colours, or raw 16-bit numbers.
// Columns is the width of a raw file, or 0 if that is square. Errors start with the name.
func DecodeHeights(name string, data []byte, columns int) (Heights, error) {
	if IsRaw(name) {
		grey, err := decodeRaw(name, data, columns)
		return Heights{Grey: grey}, err
	}
	decoded, err := Decode(name, data)
	if err != nil {
		return Heights{}, err
	}
	at, coloured := firstColour(decoded)
	if !coloured {
		return Heights{Grey: decoded}, nil
	}
	for _, metres := range []func(r, g, b float64) float64{
		func(r, g, b float64) float64 { return (r*65536+g*256+b)/10 - 10_000 },
		func(r, g, b float64) float64 { return r*256 + g + b/256 - 32768 },
	} {
		if heights, ok := survey(decoded, metres); ok {
			return heights, nil
		}
	}
	return Heights{}, fmt.Errorf("%s is not grey, as at pixel %v, and is not Terrain-RGB or Terrarium either; save the heights as a grey PNG", name, at)
}

// firstColour finds a pixel that is plainly not grey. JPEG leaves a tint, and a stray mark or label is let pass.
func firstColour(picture image.Image) (first image.Point, coloured bool) {
	const tint, strays = 16, 0.02 // levels of 255; share of the pixels
	if model := picture.ColorModel(); model == color.GrayModel || model == color.Gray16Model {
		return first, false
	}
	bounds, count := picture.Bounds(), 0
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			if r, g, b, _ := picture.At(x, y).RGBA(); (max(r, g, b)-min(r, g, b))>>8 <= tint {
				continue
			}
			if count++; count == 1 {
				first = image.Pt(x, y)
			}
		}
	}
	return first, float64(count) > strays*float64(bounds.Dx()*bounds.Dy())
}

// survey reads colours as metres. It fails if they are not heights that the Earth has.
func survey(picture image.Image, metres func(r, g, b float64) float64) (Heights, bool) {
	const deepest, highest = -11_000, 9000
	bounds := picture.Bounds()
	h, values := Heights{Surveyed: true, Low: math.Inf(1), High: math.Inf(-1)}, make([]float32, 0, bounds.Dx()*bounds.Dy())
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			r, g, b, alpha := picture.At(x, y).RGBA()
			height := float32(metres(float64(r>>8), float64(g>>8), float64(b>>8)))
			if alpha == 0 { // no data, as at sea
				height = 0
			}
			if height < deepest || height > highest {
				return h, false
			}
			values, h.Low, h.High = append(values, height), min(h.Low, float64(height)), max(h.High, float64(height))
		}
	}
	grey := image.NewGray16(image.Rectangle{Max: bounds.Size()})
	for i, height := range values {
		binary.BigEndian.PutUint16(grey.Pix[2*i:], uint16(math.Round(math.MaxUint16*(float64(height)-h.Low)/max(h.High-h.Low, 1e-9))))
	}
	h.Grey = grey
	return h, true
}

// decodeRaw reads rows of 16-bit numbers. Ground is smooth, which tells the order of their bytes.
func decodeRaw(name string, data []byte, columns int) (image.Image, error) {
	count := len(data) / 2
	width := columns
	if columns == 0 {
		width = int(math.Sqrt(float64(count)))
	}
	switch {
	case columns == 0 && 2*width*width != len(data):
		return nil, fmt.Errorf("%s: its %d bytes are not a square of 16-bit heights; give its columns, or export it with 16 bits", name, len(data))
	case width < 2 || len(data)%(2*width) != 0:
		return nil, fmt.Errorf("%s: its %d bytes are not whole rows of %d 16-bit heights", name, len(data), width)
	case count < 2*width || max(width, count/width) > MaxSide:
		return nil, fmt.Errorf("%s is %dx%d; each side must be from 2 to %d", name, width, count/width, MaxSide)
	}
	// Heights that were widened from 8 bits are as smooth either way, but are meant to span more than 255.
	roughness := func(order binary.ByteOrder) float64 {
		sum, most := 0.0, 0.0
		for i := 2; i < len(data); i += 2 {
			height := float64(order.Uint16(data[i:]))
			sum, most = sum+math.Abs(height-float64(order.Uint16(data[i-2:]))), max(most, height)
		}
		return (sum + 1) / (most + 1e-9)
	}
	grey := &image.Gray16{Pix: slices.Clone(data), Stride: 2 * width, Rect: image.Rect(0, 0, width, count/width)}
	if roughness(binary.LittleEndian) <= roughness(binary.BigEndian) {
		for i := 0; i < len(data); i += 2 {
			grey.Pix[i], grey.Pix[i+1] = data[i+1], data[i]
		}
	}
	return grey, nil
}
