package gifenc

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

const width, height = 96, 64

// meadow is a green gradient with noise on it, and a red square at a distance from the left.
func meadow(noise *rand.Rand, left int) *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	for i := range width * height {
		picture.SetRGBA(i%width, i/width, color.RGBA{40, uint8(60 + i%width + noise.IntN(6)), uint8(i / width), 255})
	}
	draw.Draw(picture, image.Rect(left, 20, left+16, 36), image.NewUniform(color.RGBA{200, 30, 30, 255}), image.Point{}, draw.Src)
	return picture
}

func decode(t *testing.T, f *Encoder) (*gif.GIF, int) {
	t.Helper()
	var file bytes.Buffer
	if err := f.Encode(&file); err != nil {
		t.Fatal(err)
	}
	size := file.Len()
	animation, err := gif.DecodeAll(&file)
	if err != nil {
		t.Fatal(err)
	}
	return animation, size
}

func colourAt(picture *image.RGBA, x, y int) colour {
	c := picture.RGBAAt(x, y)
	return colour{int32(c.R), int32(c.G), int32(c.B)}
}

func TestEveryFrameIsWithinToleranceAndNoiseCostsLittle(t *testing.T) {
	const frames = 12
	noise, f := rand.New(rand.NewPCG(1, 2)), New(width, height, time.Second/15)
	var pictures []*image.RGBA
	firstSize := 0
	for i := range frames {
		pictures = append(pictures, meadow(noise, 5*i))
		f.Add(pictures[i])
		if i == 0 {
			_, firstSize = decode(t, f)
		}
	}
	animation, size := decode(t, f)
	if size > firstSize*frames/2 {
		t.Errorf("%d frames take %d bytes, and the first alone %d", frames, size, firstSize)
	}
	if want := []int{7, 6, 7}; !slices.Equal(animation.Delay[:3], want) {
		t.Errorf("the delays are %v, want them to begin with %v", animation.Delay, want)
	}
	screen := image.NewRGBA(pictures[0].Rect)
	for i, picture := range pictures {
		draw.Draw(screen, screen.Rect, animation.Image[i], image.Point{}, draw.Over)
		for at := range width * height {
			if got, want := colourAt(screen, at%width, at/width), colourAt(picture, at%width, at/width); got.distance(want) > tolerance {
				t.Fatalf("frame %d, pixel %d is %v, want %v", i, at, got, want)
			}
		}
	}
}

func TestPicturesAreAveragedDownAndMayStandStill(t *testing.T) {
	stripes := image.NewRGBA(image.Rect(0, 0, 4, 2))
	stripes.SetRGBA(0, 0, color.RGBA{200, 100, 40, 255})
	f := New(2, 1, time.Second)
	f.Add(stripes)
	f.Add(stripes)
	animation, _ := decode(t, f)
	if got, want := animation.Image[0].At(0, 0), (color.RGBA{50, 25, 10, 255}); got != want {
		t.Errorf("the mean of four pixels is %v, want %v", got, want)
	}
	if got := animation.Image[0].At(1, 0); got != (color.RGBA{A: 255}) {
		t.Errorf("black in the first frame is %v", got)
	}
	if got := animation.Image[1].Pix; !slices.Equal(got, []uint8{transparent, transparent}) {
		t.Errorf("a frame with no change is %v", got)
	}
}
