package window

import (
	"fmt"
	"image/color"
	"math"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render"
)

const (
	// boxRange is how far from the eye collision boxes are shown, in metres.
	boxRange = 30.0
	// smoothing is the weight of the newest frame in the times shown, which would otherwise flicker.
	smoothing = 0.1
)

var (
	fixedBox  = color.NRGBA{R: 90, G: 220, B: 255, A: 255}
	asleepBox = color.NRGBA{R: 255, G: 220, B: 70, A: 255}
	awakeBox  = color.NRGBA{R: 255, G: 80, B: 60, A: 255}
	walkerBox = color.NRGBA{R: 240, G: 110, B: 255, A: 255}
)

// Solids finds collision boxes.
type Solids interface {
	// Solids appends the boxes whose bounds overlap a region.
	Solids(found []ecs.Solid, region geom.Bounds, filter ecs.Filter) []ecs.Solid
}

type debugOverlay struct {
	play   *Play
	solids Solids
	found  []ecs.Solid
	camera render.Camera

	statistics, wireframe, boxes bool
	drawMS, tickMS               float64
}

// DebugOverlay returns a layer in which F3 shows statistics, F4 the wireframe and F6 collision boxes.
// Solids may be nil.
func DebugOverlay(play *Play, solids Solids) Layer {
	d := &debugOverlay{play: play, solids: solids}
	return Layer{Input: d.toggle, Scene: d.mark, Draw: d.draw}
}

func (d *debugOverlay) toggle(*Window) bool {
	d.statistics = d.statistics != Key(ebiten.KeyF3).Pressed()
	d.wireframe = d.wireframe != Key(ebiten.KeyF4).Pressed()
	d.boxes = d.boxes != Key(ebiten.KeyF6).Pressed()
	return false
}

func (d *debugOverlay) mark(scene *render.Scene) {
	d.camera = scene.Camera
	scene.Wireframe = d.wireframe
	if !d.boxes || d.solids == nil {
		return
	}
	near := geom.NoBounds().Include(scene.Camera.Eye).Grow(boxRange)
	d.found = d.solids.Solids(d.found[:0], near, ecs.Ignoring(ecs.PlayerID))
	for _, solid := range d.found {
		scene.AddBox(solid.Box, colourOf(solid))
	}
}

func colourOf(solid ecs.Solid) color.NRGBA {
	switch {
	case solid.Layer == ecs.WalkerLayer:
		return walkerBox
	case solid.Layer != ecs.LooseLayer:
		return fixedBox
	case solid.Awake:
		return awakeBox
	default:
		return asleepBox
	}
}

func (d *debugOverlay) draw(target *ebiten.Image) {
	const letters, margin = 13, 8 // points
	p := d.play
	d.drawMS, d.tickMS = smooth(d.drawMS, p.drawTime), smooth(d.tickMS, p.tickTime)
	if !d.statistics {
		return
	}
	eye, view := d.camera.Eye, d.camera.Rotation
	text := fmt.Sprintf("%.0f frames a second at %dx%d\n", ebiten.ActualFPS(), p.drawn.X, p.drawn.Y) +
		fmt.Sprintf("draw %.1f ms (%s), tick %.2f ms\n", d.drawMS, p.renderer.Kernel(), d.tickMS) +
		fmt.Sprintf("%d triangles\n", p.stats.Triangles) +
		fmt.Sprintf("objects: %d drawn, %d culled, %d occluded\n", p.stats.Objects, p.stats.Culled, p.stats.Occluded) +
		fmt.Sprintf("--at %.2f,%.2f,%.2f --heading %d --pitch %d", eye.X, eye.Y, eye.Z,
			wholeDegrees(view.Heading()), wholeDegrees(math.Asin(view.Forward().Z)))
	Label{Text: text, Size: Pixels(letters), Fixed: true}.Draw(target, geom.V2(Pixels(margin), Pixels(margin)))
}

func wholeDegrees(radians float64) int { return int(math.Round(geom.Degrees(radians))) }

func smooth(milliseconds float64, latest time.Duration) float64 {
	return geom.Lerp(milliseconds, float64(latest)/float64(time.Millisecond), smoothing)
}
