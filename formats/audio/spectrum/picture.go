package spectrum

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"

	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"
)

const (
	// The parts of the picture, in pixels.
	plotWidth, plotHeight, waveHeight, margin, lineHeight = 720, 280, 50, 40, 18
	// The frequencies shown, in hertz, on a scale of octaves.
	lowest, highest = 30.0, 16000.0
	// The levels shown, in decibels from full scale.
	quietest, loudest = -100.0, -15.0
	// Low frequencies need a long window to be told apart, and high ones a short one to be sharp in time.
	longWindow, shortWindow, crossover = 4096, 1024, 700.0
)

// heat runs from quiet to loud.
var heat = [...]color.RGBA{{0, 0, 4, 255}, {50, 10, 95, 255}, {150, 38, 100, 255}, {230, 90, 45, 255}, {250, 190, 40, 255}, {255, 255, 210, 255}}

// Picture draws one channel's waveform above its spectrogram, with a title and scales.
func Picture(title string, values []float32, rate int) *image.RGBA {
	plot := image.Rect(0, 0, plotWidth, plotHeight).Add(image.Pt(margin, lineHeight+waveHeight))
	picture := image.NewRGBA(image.Rect(0, 0, plot.Max.X+lineHeight, plot.Max.Y+lineHeight))
	draw.Draw(picture, picture.Rect, image.NewUniform(color.Gray{24}), image.Point{}, draw.Src)
	label := func(x, y int, text string) {
		(&font.Drawer{Dst: picture, Src: image.White, Face: basicfont.Face7x13, Dot: fixed.P(x, y)}).DrawString(text)
	}
	label(margin, lineHeight-5, title)
	for x := range plotWidth {
		from, to := x*len(values)/plotWidth, (x+1)*len(values)/plotWidth
		if from < to {
			row := func(v float32) int { return lineHeight + int(waveHeight/2*(1-max(-1, min(1, v)))) }
			stroke := image.Rect(plot.Min.X+x, row(slices.Max(values[from:to])), plot.Min.X+x+1, row(slices.Min(values[from:to]))+1)
			draw.Draw(picture, stroke, image.NewUniform(color.Gray{190}), image.Point{}, draw.Src)
		}
		long, short := Power(values, (from+to)/2, longWindow), Power(values, (from+to)/2, shortWindow)
		for y := range plotHeight {
			share := max(0, min(1, 0.5+math.Log2(pitchAt(y)/crossover)/3))
			picture.SetRGBA(plot.Min.X+x, plot.Max.Y-1-y, shade((1-share)*decibels(long, y, rate)+share*decibels(short, y, rate)))
		}
	}
	for _, pitch := range []float64{50, 100, 200, 500, 1000, 2000, 5000, 10000} {
		label(2, plot.Max.Y+4-int(plotHeight*math.Log(pitch/lowest)/math.Log(highest/lowest)), fmt.Sprintf("%5g", pitch))
	}
	const marks = 6
	for i := range marks {
		x := plot.Min.X + i*plotWidth/marks
		draw.Draw(picture, image.Rect(x, plot.Max.Y, x+1, plot.Max.Y+4), image.White, image.Point{}, draw.Src)
		label(x+3, plot.Max.Y+lineHeight-3, fmt.Sprintf("%.2f s", float64(i*len(values))/float64(marks*rate)))
	}
	return picture
}

func pitchAt(row int) float64 { return lowest * math.Pow(highest/lowest, float64(row)/plotHeight) }

// decibels returns the level of the strongest frequency in a row of the picture.
func decibels(power []float64, row, rate int) float64 {
	bin := func(row int) int { return min(len(power)-1, int(0.5+pitchAt(row)*2*float64(len(power))/float64(rate))) }
	return max(quietest-10, 10*math.Log10(slices.Max(power[bin(row):max(bin(row)+1, bin(row+1))])))
}

func shade(level float64) color.RGBA {
	level = max(0, min(0.999, (level-quietest)/(loudest-quietest)))
	whole, part := math.Modf(level * float64(len(heat)-1))
	a, b := heat[int(whole)], heat[int(whole)+1]
	blend := func(a, b uint8) uint8 { return uint8(float64(a) + part*(float64(b)-float64(a))) }
	return color.RGBA{blend(a.R, b.R), blend(a.G, b.G), blend(a.B, b.B), 255}
}
