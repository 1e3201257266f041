package window

import (
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/cycad-engine/cycad/ecs/geom"
)

// settleFrames is how many frames of movement are dropped when the pointer is captured or the
// window changes, since its reported place then leaps without the hand having moved.
const settleFrames = 2

// modeChange is how long a desktop may take to move a window to or from the full screen.
const modeChange = 400 * time.Millisecond

// Mouse follows the pointer from frame to frame.
type Mouse struct {
	place, moved geom.Vec2
	focused      bool
	unsettled    int // frames
	settles      time.Time
	// leftAt is when the window last lost the focus.
	leftAt time.Time
}

// Moved returns the movement of the mouse since the last frame, in its counts to the right and down.
// One movement of the hand gives the same at any [Density].
func (m *Mouse) Moved() geom.Vec2 { return m.moved.Scale(1 / pixelsPerCount(density)) }

// Slid returns the movement of the pointer since the last frame, in points, for dragging what lies under it.
func (m *Mouse) Slid() geom.Vec2 { return m.moved.Scale(1 / density) }

// Captured reports whether the pointer is hidden and held in the window.
func (m *Mouse) Captured() bool { return ebiten.CursorMode() == ebiten.CursorModeCaptured }

// Capture hides the pointer and holds it in the window, or gives it back.
func (m *Mouse) Capture(captured bool) {
	if captured == m.Captured() {
		return
	}
	mode := ebiten.CursorModeVisible
	if captured {
		mode = ebiten.CursorModeCaptured
	}
	ebiten.SetCursorMode(mode)
	m.unsettle()
}

func (m *Mouse) unsettle() { m.moved, m.unsettled = geom.Vec2{}, settleFrames }

func (m *Mouse) unsettleFor(wait time.Duration) {
	m.settles = time.Now().Add(wait)
	m.unsettle()
}

// away reports whether the player has gone to another window, for longer than a change of mode takes.
func (m *Mouse) away() bool {
	return !m.focused && !m.leftAt.IsZero() && time.Since(m.leftAt) > modeChange
}

func (m *Mouse) poll() {
	if focused := ebiten.IsFocused(); focused != m.focused {
		m.focused, m.leftAt = focused, time.Now()
		m.unsettle()
	}
	place := geom.V2(ebiten.CursorPositionF())
	m.place, m.moved = place, place.Sub(m.place)
	if m.unsettled > 0 || time.Now().Before(m.settles) || !geom.Finite(m.moved.Len()) {
		m.moved, m.unsettled = geom.Vec2{}, max(0, m.unsettled-1)
	}
}
