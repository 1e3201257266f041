package main

import (
	"bytes"
	"errors"
	"image/color"
	"image/png"
	"os"
	"testing"

	"github.com/cycad-engine/cycad/systems/foley"
)

func TestThePostcardHasACaptionAndSound(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := writePostcard("base:yard"); err != nil {
		t.Fatal(err)
	}
	pngFile, pngErr := os.ReadFile("postcard.png")
	wavFile, wavErr := os.ReadFile("postcard.wav")
	picture, err := png.Decode(bytes.NewReader(pngFile))
	if err := errors.Join(pngErr, wavErr, err); err != nil {
		t.Fatal(err)
	}
	white := 0
	for x := range picture.Bounds().Dx() {
		if color.GrayModel.Convert(picture.At(x, 490)) == (color.Gray{Y: 255}) {
			white++
		}
	}
	if white < 50 {
		t.Errorf("a row through the caption has %d white pixels", white)
	}
	const frameBytes = 4
	if silent := bytes.Count(wavFile, []byte{0}); len(wavFile) < frameBytes*ticks*foley.TickFrames || silent > len(wavFile)*3/4 {
		t.Errorf("the sound has %d bytes, of which %d are zero", len(wavFile), silent)
	}
}
