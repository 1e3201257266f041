package hud

import (
	"image"
	"image/color"
	"math"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

var red = &asset.Texture{Width: 2, Height: 1, Pix: []byte{255, 0, 0, 255, 255, 0, 0, 255}}

// painted returns the bounds of what the overlays cover in a view.
func painted(view image.Rectangle, overlays ...Overlay) (bounds image.Rectangle) {
	picture := image.NewRGBA(view)
	new(Rasterizer).Draw(picture, overlays)
	for y := view.Min.Y; y < view.Max.Y; y++ {
		for x := view.Min.X; x < view.Max.X; x++ {
			if picture.RGBAAt(x, y).A > 0 {
				bounds = bounds.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return bounds
}

func TestAPictureKeepsItsPlaceAndShareAtAnySize(t *testing.T) {
	corner := Overlay{Picture: red, Size: 72, At: geom.V2(1, 1), Offset: geom.V2(-36, 0)}
	for view, want := range map[image.Rectangle]image.Rectangle{
		image.Rect(0, 0, 200, 100):   image.Rect(175, 90, 195, 100),
		image.Rect(0, 0, 200, 200):   image.Rect(150, 180, 190, 200),
		image.Rect(10, 10, 210, 110): image.Rect(185, 100, 205, 110),
	} {
		if got := painted(view, corner); got != want {
			t.Errorf("in %v it covers %v, want %v", view, got, want)
		}
	}
}

func TestTextGrowsByLettersAndLinesAroundItsPoint(t *testing.T) {
	view := image.Rect(0, 0, 640, 360)
	plate := func(text string) image.Rectangle {
		return painted(view, Overlay{Text: text, At: geom.V2(0.5, 0.5), Plate: color.NRGBA{A: 200}})
	}
	short, long, tall := plate("12"), plate("12 fences"), plate("12\r\n12")
	if long.Dx() <= short.Dx() || tall.Dx() != short.Dx() || tall.Dy() <= short.Dy() || !short.In(long) || !short.In(tall) {
		t.Errorf("the plates are %v, %v and %v", short, long, tall)
	}
	if painted(view, Overlay{Text: "12"}).Empty() {
		t.Error("bare text drew nothing")
	}
}

func TestOnlyWhatIsOnScreenIsKeptAndMovingCostsNothing(t *testing.T) {
	var r Rasterizer
	view, score := image.Pt(320, 180), []Overlay{{Text: "Score"}}
	first := r.Layout(score, view)[0].Image
	if allocations := testing.AllocsPerRun(10, func() {
		score[0].Offset.X++
		r.Layout(score, view)
	}); allocations > 0 || r.Layout(score, view)[0].Image != first {
		t.Errorf("moving a text made new pixels, with %g allocations", allocations)
	}
	for i := range 50 {
		r.Layout([]Overlay{{Text: strings.Repeat("i", i)}}, view)
	}
	if kept := len(r.current) + len(r.previous); kept > 2 {
		t.Errorf("%d texts are kept", kept)
	}
}

func TestWildOverlaysStayBounded(t *testing.T) {
	view := image.Pt(64, 36)
	for _, o := range []Overlay{
		{}, {Text: "a", Size: math.NaN()}, {Text: "a", Size: -5}, {Text: "a", Size: 1e12}, {Text: strings.Repeat("wide\n", 5000)},
		{Picture: red, Size: 1e12}, {Picture: red, Size: -1}, {Picture: &asset.Texture{Width: 9, Height: 9}}, {Text: "a", At: geom.V2(1e300, 0)},
	} {
		for _, p := range new(Rasterizer).Layout([]Overlay{o}, view) {
			if !p.Image.Rect.In(image.Rectangle{Max: view.Mul(maxViews)}) {
				t.Errorf("%.40v takes %v", o, p.Image.Rect)
			}
		}
	}
}
