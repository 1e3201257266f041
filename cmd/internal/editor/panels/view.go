package panels

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/cycad-engine/cycad/cmd/internal/editor"
	"github.com/cycad-engine/cycad/cmd/internal/ui"
	"github.com/cycad-engine/cycad/cmd/internal/window"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// sprint multiplies the speed of flight.
	sprint = 4
	// longestFrame, in seconds, bounds how far one frame flies after a stall.
	longestFrame = 0.25
)

// view is the picture of the level, and the mouse and keys that work in it.
type view struct {
	*ui.Canvas
	screen  *Screen
	picture *image.RGBA
	texture *ebiten.Image
	drawn   editor.ViewState
	labels  []editor.Label
	// steering is the button that is moving the camera, if any, and pivot the point that it began on.
	steering window.Control
	pivot    geom.Vec3
	// ignoreKeys is set while keys that went down for some other purpose are still held.
	ignoreKeys bool
	// covered says that a pop-up was open in the last frame, so that the click which closes it does nothing here.
	covered bool
}

func newView(s *Screen) *view {
	v := &view{screen: s}
	v.Canvas = ui.NewCanvas(0, 0, v.draw)
	return v
}

func (v *view) update(keys bool) {
	e, w := v.screen.editor, v.screen.window
	if !v.Rect.Empty() {
		e.Camera.Size = inPoints(v.Rect)
	}
	place, over := v.Pointer()
	over = over && !v.screen.poppedUp() && !v.covered
	v.covered = v.screen.poppedUp()
	at, seconds := geom.V2(float64(place.X-v.Rect.Min.X), float64(place.Y-v.Rect.Min.Y)).Scale(1/window.Density()), min(w.Elapsed().Seconds(), longestFrame)
	v.steer(at, over)
	if _, notches := ebiten.Wheel(); over && notches != 0 {
		e.Camera.Zoom(at, notches)
	}
	wish := flight()
	v.ignoreKeys = !keys || ctrlHeld() || v.ignoreKeys && wish.Len() > 0
	if !v.ignoreKeys && wish.Len() > 0 {
		e.Camera.Fly(wish, seconds)
	}
	e.Tools.Point(editor.Pointer{
		At: at, Over: over && v.steering == nil, Pressed: leftButton.Pressed(), Held: leftButton.Held(),
		Shift: shiftHeld(), Free: ctrlHeld(), Seconds: seconds,
	})
}

func (v *view) steer(at geom.Vec2, over bool) {
	e, mouse := v.screen.editor, &v.screen.window.Mouse
	switch {
	case v.steering == nil:
		for _, button := range []window.Control{rightButton, middleButton} {
			if over && button.Pressed() {
				v.steering, v.pivot = button, e.Camera.Aim(at)
			}
		}
	case !v.steering.Held():
		v.steering = nil
	case v.steering == middleButton, e.Camera.Top:
		e.Camera.Pan(v.pivot, mouse.Slid())
	case altHeld():
		e.Camera.Orbit(v.pivot, mouse.Moved())
	default:
		e.Camera.Look(mouse.Moved())
	}
	mouse.Capture(v.steering == rightButton && !e.Camera.Top)
}

// flight returns which way the keys ask to fly: right, ahead and up.
func flight() geom.Vec3 {
	wish := geom.V3(window.Axis(ebiten.KeyD, ebiten.KeyA), window.Axis(ebiten.KeyW, ebiten.KeyS), window.Axis(ebiten.KeyE, ebiten.KeyQ))
	if shiftHeld() {
		return wish.Scale(sprint)
	}
	return wish
}

// inPoints returns the size of the level's picture in a box. It has a pixel for each point, so that a fine display costs no more.
func inPoints(box image.Rectangle) image.Point {
	return image.Pt(max(1, int(float64(box.Dx())/window.Density())), max(1, int(float64(box.Dy())/window.Density())))
}

func (v *view) draw(target *ebiten.Image, box image.Rectangle) {
	e := v.screen.editor
	if box.Empty() {
		return
	}
	e.Camera.Size = inPoints(box)
	if v.picture == nil || v.picture.Rect.Size() != e.Camera.Size {
		if v.texture != nil {
			v.texture.Deallocate()
		}
		v.picture = image.NewRGBA(image.Rectangle{Max: e.Camera.Size})
		v.texture, v.drawn = ebiten.NewImageWithOptions(v.picture.Rect, &ebiten.NewImageOptions{Unmanaged: true}), editor.ViewState{}
	}
	if look := e.View.State(); look != v.drawn {
		v.drawn, v.labels = look, e.View.Draw(v.picture)
		v.texture.WritePixels(v.picture.Pix)
	}
	options, corner := &ebiten.DrawImageOptions{Blend: ebiten.BlendCopy}, geom.V2(float64(box.Min.X), float64(box.Min.Y))
	if window.Density() != 1 {
		options.GeoM.Scale(float64(box.Dx())/float64(e.Camera.Size.X), float64(box.Dy())/float64(e.Camera.Size.Y))
		options.Filter = ebiten.FilterLinear
	}
	options.GeoM.Translate(corner.X, corner.Y)
	target, _ = target.SubImage(box).(*ebiten.Image)
	target.DrawImage(v.texture, options)
	for _, label := range v.labels {
		window.Label{Text: label.Text, Size: window.Pixels(letterSize - 2), Anchor: geom.V2(0.5, 0)}.Draw(target, corner.Add(label.At.Scale(window.Density())))
	}
}
