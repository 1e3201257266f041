package viewer

import (
	"image"
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/cycad-engine/cycad/cmd/internal/ui"
	"github.com/cycad-engine/cycad/cmd/internal/window"
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/typeset"
	"github.com/cycad-engine/cycad/systems/pace"
)

const (
	dragTurn     = 0.008 // radians a count of the mouse
	keyTurn      = 1.6   // radians a second
	wheelZoom    = 0.12  // of the distance, for each notch
	slowMotion   = 5     // times slower
	letterHeight = 13    // points
)

const keysHelp = `drag, arrows  orbit       wheel, {Minus} {Equal}  zoom      {F}  head
{S}  skeleton    {B}  bone weights    {X}  hit boxes    {E}  edges
{T}  textures    {D}  detail level    {C}  next clip    0  bind pose
{W}  walk        {G}  next gait       {R}  rough or flat ground
1 bite  2 tail  3 roar  4 eat  5 drink  6 lie  7 flinch  8 die
Shift  1 leap  2 leap up  3 pounce  4 rear  5 threaten
       6 lunge  7 stagger  8 lift
Space  pause   {M}  slow motion     {H}  hide this    Esc  quit`

// Screen returns the viewer as a window's screen, worked by mouse and keyboard.
func (v *Viewer) Screen() window.Screen { return &screen{viewer: v} }

type screen struct {
	viewer                 *Viewer
	clock                  pace.Clock
	paused, slow, hideHelp bool
	refusal                error // why the last key did nothing
}

func pressed(key ebiten.Key) bool { return window.Key(key).Pressed() }

func (s *screen) Update(w *window.Window) error {
	if pressed(ebiten.KeyEscape) {
		w.Close()
	}
	v := s.viewer
	for key, flag := range map[ebiten.Key]*bool{
		ebiten.KeyS: &v.Skeleton, ebiten.KeyB: &v.Weights, ebiten.KeyX: &v.Boxes, ebiten.KeyE: &v.Wireframe,
		ebiten.KeyT: &v.Textures, ebiten.KeyF: &v.Head, ebiten.KeySpace: &s.paused, ebiten.KeyM: &s.slow, ebiten.KeyH: &s.hideHelp,
	} {
		*flag = *flag != pressed(key)
	}
	if pressed(ebiten.KeyD) {
		v.Detail = v.Detail%v.Details() + 1
	}
	s.orbit(w)
	s.chooseMotion()
	elapsed := w.Elapsed()
	if s.slow {
		elapsed /= slowMotion
	}
	if !s.paused {
		s.clock.Frame(elapsed, ecs.Input{}, func(ecs.Input) { v.motion.step() })
	}
	return nil
}

func (s *screen) orbit(w *window.Window) {
	const steepest, farthest, nearest = 1.5, 0.25, 12.0
	seconds, o := w.Elapsed().Seconds(), &s.viewer.Orbit
	turn := geom.V2(window.Axis(ebiten.KeyRight, ebiten.KeyLeft), window.Axis(ebiten.KeyUp, ebiten.KeyDown)).Scale(keyTurn * seconds)
	if button := window.MouseButton(ebiten.MouseButtonLeft); button.Held() && !button.Pressed() {
		turn = turn.Add(geom.V2(-w.Mouse.Moved().X, w.Mouse.Moved().Y).Scale(dragTurn))
	}
	_, wheel := ebiten.Wheel()
	o.Bearing += turn.X
	o.Elevation = geom.Clamp(o.Elevation+turn.Y, -steepest, steepest)
	o.Zoom = geom.Clamp(o.Zoom*math.Exp(wheelZoom*wheel+window.Axis(ebiten.KeyEqual, ebiten.KeyMinus)*seconds), farthest, nearest)
}

func (s *screen) chooseMotion() {
	v := s.viewer
	current, walking := v.motion.(*walk)
	switch {
	case pressed(ebiten.Key0):
		v.motion, s.refusal = &playback{subject: v.Subject}, nil
	case pressed(ebiten.KeyC):
		next := &playback{subject: v.Subject, clip: 1}
		if playing, ok := v.motion.(*playback); ok {
			next.clip += playing.clip
		}
		next.clip %= len(v.model.Clips) + 1
		v.motion, s.refusal = next, nil
	case pressed(ebiten.KeyG) && walking:
		s.refusal = v.Walk(v.Gaits()[(slices.Index(v.Gaits(), current.gait)+1)%len(v.Gaits())])
	case pressed(ebiten.KeyW), pressed(ebiten.KeyG):
		s.refusal = v.Walk("walk")
	case pressed(ebiten.KeyR) && walking:
		v.rough, v.motion = !v.rough, &playback{subject: v.Subject}
		s.refusal = v.Walk(current.gait)
	}
	actions := Actions[:len(Actions)-len(stunts)]
	if window.Key(ebiten.KeyShift).Held() {
		actions = stunts
	}
	for i, action := range actions {
		if pressed(ebiten.Key1 + ebiten.Key(i)) {
			s.refusal = v.Act(action)
		}
	}
}

func (s *screen) Draw(w *window.Window, target *ebiten.Image) {
	var captions []caption
	letters, stretch := window.Pixels(captionSize), 1.0
	w.Paint(target, func(picture *image.RGBA) {
		stretch = float64(w.Size().X) / float64(picture.Rect.Dx())
		captions = s.viewer.draw(picture, s.clock.Blend(), letters/stretch)
	})
	for _, c := range captions {
		c.corner = image.Pt(int(stretch*float64(c.corner.X)), int(stretch*float64(c.corner.Y)))
		ui.Fill(target, c.bounds(letters), captionPlate)
		window.Write(target, typeset.Regular.Line(c.text), letters, c.baseline(letters), white)
	}
	if s.hideHelp {
		return
	}
	status, size := s.viewer.Status(), geom.V2(float64(w.Size().X), float64(w.Size().Y))
	if s.refusal != nil {
		status += "\n" + s.refusal.Error()
	}
	window.Label{Text: status, Size: window.Pixels(letterHeight), Width: size.X / 2}.Draw(target, geom.Vec2{})
	window.Label{Text: window.NameKeys(keysHelp), Size: window.Pixels(letterHeight - 2), Fixed: true, Anchor: geom.V2(1, 1)}.Draw(target, size)
}
