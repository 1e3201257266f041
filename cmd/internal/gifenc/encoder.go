// Package gifenc makes an animated GIF of a series of pictures.
//
// Foliage in the wind changes every pixel a little, and a faithful GIF of that is huge. So the encoder is lossy in two
// ways: a pixel that is nearly right already is left showing, and a run of pixels that is nearly one that the
// compressor knows becomes exactly that. Each frame has its own palette, spent only on what has changed.
package gifenc

import (
	"image"
	"image/color"
	"image/gif"
	"io"
	"math"
	"time"
)

const (
	// tolerance is the squared distance, as [colour.distance] measures it, by which a pixel may be wrong.
	// More makes the file smaller, and leaves ghosts behind what moves.
	tolerance = 1100
	// strictness divides the tolerance where the picture is smooth, since an error stands out on a sky.
	strictness = 12
	// transparent is the palette entry that leaves a pixel as the last frame had it.
	transparent = 0
	// delayUnit is what a GIF counts time in.
	delayUnit = 10 * time.Millisecond
)

// colour is red, green and blue, from 0 to 255.
type colour [3]int32

// distance is squared, and weighs the channels roughly as the eye does.
func (c colour) distance(to colour) int32 {
	r, g, b := c[0]-to[0], c[1]-to[1], c[2]-to[2]
	return weights[0]*r*r + weights[1]*g*g + weights[2]*b*b
}

var weights = colour{3, 4, 2}

// Encoder builds an animation that loops. It keeps one byte for each pixel of each frame.
type Encoder struct {
	bounds   image.Rectangle
	interval time.Duration
	// wanted is the latest picture, and shown is what a viewer has on the screen.
	wanted, shown []colour
	// errorLimit is how wrong each pixel of the latest picture may be.
	errorLimit []int32
	animation  gif.GIF
}

// New starts an animation of a size in pixels, with an interval between its frames.
func New(width, height int, interval time.Duration) *Encoder {
	pixels := width * height
	return &Encoder{
		bounds: image.Rect(0, 0, width, height), interval: interval,
		wanted: make([]colour, pixels), shown: make([]colour, pixels), errorLimit: make([]int32, pixels),
	}
}

// Add appends a frame. A picture that is larger than the animation is averaged down to it, which smooths its edges.
func (e *Encoder) Add(picture *image.RGBA) {
	e.downsample(picture)
	e.setErrorLimits()
	count := len(e.animation.Image)
	var changed []colour
	for i, want := range e.wanted {
		if count == 0 || want.distance(e.shown[i]) > e.errorLimit[i] {
			changed = append(changed, want)
		}
	}
	palette := newPalette(changed)
	frame := image.NewPaletted(e.bounds, color.Palette{transparent: color.RGBA{}})
	for _, c := range palette.colours[transparent+1:] {
		frame.Palette = append(frame.Palette, color.RGBA{uint8(c[0]), uint8(c[1]), uint8(c[2]), math.MaxUint8})
	}
	e.quantize(frame.Pix, palette, count == 0)

	// Rounding the times, and not the interval, keeps the animation from running fast or slow.
	start := func(frame int) int { return int((time.Duration(frame) * e.interval).Round(delayUnit) / delayUnit) }
	e.animation.Image = append(e.animation.Image, frame)
	e.animation.Delay = append(e.animation.Delay, start(count+1)-start(count))
	e.animation.Disposal = append(e.animation.Disposal, gif.DisposalNone)
}

// Encode writes the animation, which must have a frame.
func (e *Encoder) Encode(w io.Writer) error { return gif.EncodeAll(w, &e.animation) }

// downsample makes each wanted pixel the mean of the picture's pixels that it covers.
func (e *Encoder) downsample(picture *image.RGBA) {
	from, to := picture.Rect.Size(), e.bounds.Size()
	for i := range e.wanted {
		x, y := i%to.X, i/to.X
		left, top := x*from.X/to.X, y*from.Y/to.Y
		width, height := max(1, (x+1)*from.X/to.X-left), max(1, (y+1)*from.Y/to.Y-top)
		var sum [3]int
		for row := top; row < top+height; row++ {
			for column := left; column < left+width; column++ {
				pixel := picture.Pix[row*picture.Stride+4*column:]
				sum = [3]int{sum[0] + int(pixel[0]), sum[1] + int(pixel[1]), sum[2] + int(pixel[2])}
			}
		}
		for channel, total := range sum {
			e.wanted[i][channel] = int32((total + width*height/2) / (width * height))
		}
	}
}

// setErrorLimits lets a pixel be wrong by about as much as it differs from its neighbours.
func (e *Encoder) setErrorLimits() {
	width := e.bounds.Dx()
	for i, want := range e.wanted {
		var contrast int32
		for _, neighbour := range [...]int{i - width, i - 1, i + 1, i + width} {
			if neighbour >= 0 && neighbour < len(e.wanted) {
				contrast += want.distance(e.wanted[neighbour])
			}
		}
		e.errorLimit[i] = min(tolerance, tolerance/strictness+contrast/2)
	}
}

// quantize chooses the palette entry of each pixel, and notes what is then shown.
func (e *Encoder) quantize(pixels []uint8, palette *palette, first bool) {
	dictionary := newDictionary(len(palette.colours))
	for i, want := range e.wanted {
		errorOf := func(entry uint8) int32 {
			switch {
			case entry != transparent:
				return want.distance(palette.colours[entry])
			case first:
				return math.MaxInt32
			default:
				return want.distance(e.shown[i])
			}
		}
		// What is already shown has first claim, since that does not shimmer.
		entry := uint8(transparent)
		if errorOf(entry) > e.errorLimit[i] {
			least := e.errorLimit[i] + 1
			for known := range dictionary.continuations() {
				if wrong := errorOf(known); wrong < least {
					entry, least = known, wrong
				}
			}
			if entry == transparent {
				entry = palette.nearest(want)
			}
			e.shown[i] = palette.colours[entry]
		}
		pixels[i] = entry
		dictionary.write(entry)
	}
}
