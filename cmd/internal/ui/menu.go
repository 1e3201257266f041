package ui

import (
	"math"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/cycad-engine/cycad/cmd/internal/window"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// A direction that is held acts again after repeatDelay, and then at each repeatInterval.
	repeatDelay    = 400 * time.Millisecond
	repeatInterval = 80 * time.Millisecond
	// stickPush is the share of a stick's travel that counts as a direction.
	stickPush = 0.6
)

var (
	leftMouse = window.MouseButton(ebiten.MouseButtonLeft)

	accept = []window.Control{window.Key(ebiten.KeyEnter), window.Key(ebiten.KeyNumpadEnter), window.PadButton(ebiten.StandardGamepadButtonRightBottom)}
	cancel = []window.Control{window.Key(ebiten.KeyEscape), window.PadButton(ebiten.StandardGamepadButtonRightRight), window.PadButton(ebiten.StandardGamepadButtonCenterRight)}
	erase  = []window.Control{window.Key(ebiten.KeyDelete), window.Key(ebiten.KeyBackspace), window.PadButton(ebiten.StandardGamepadButtonRightLeft)}

	directions = []direction{
		{geom.V2(0, 1), []window.Control{window.Key(ebiten.KeyArrowUp), window.PadButton(ebiten.StandardGamepadButtonLeftTop)}},
		{geom.V2(0, -1), []window.Control{window.Key(ebiten.KeyArrowDown), window.PadButton(ebiten.StandardGamepadButtonLeftBottom)}},
		{geom.V2(-1, 0), []window.Control{window.Key(ebiten.KeyArrowLeft), window.PadButton(ebiten.StandardGamepadButtonLeftLeft)}},
		{geom.V2(1, 0), []window.Control{window.Key(ebiten.KeyArrowRight), window.PadButton(ebiten.StandardGamepadButtonLeftRight)}},
	}
)

// direction is a way to move on a page, to the right and up, and what moves that way.
type direction struct {
	way      geom.Vec2
	controls []window.Control
}

// Menu is a stack of pages, of which the top one shows. The zero value is closed.
type Menu struct {
	stack []*visit
	view  *view

	// awaiting, if set, takes the next key or button.
	awaiting func(window.Control)
	prompt   string

	held     geom.Vec2 // the direction
	repeatIn time.Duration
}

// visit is a page and the player's place on it.
type visit struct {
	Page
	items     []Item
	row, cell int
}

// Open reports whether any page shows.
func (m *Menu) Open() bool { return len(m.stack) > 0 }

// Depth returns the number of pages, the one that shows included.
func (m *Menu) Depth() int { return len(m.stack) }

// Close takes all pages away.
func (m *Menu) Close() { m.stack, m.awaiting, m.view = nil, nil, nil }

// Show puts a page in the place of all others.
func (m *Menu) Show(page Page) {
	m.Close()
	m.Push(page)
}

// Push puts a page over the one that shows.
func (m *Menu) Push(page Page) {
	m.stack = append(m.stack, &visit{Page: page})
	m.Refresh()
	if row := slices.IndexFunc(m.top().items, func(item Item) bool { return item.Label == page.Chosen }); row >= 0 && page.Chosen != "" {
		m.top().row = row
	}
}

// Pop goes back to the page before, or closes the menu.
func (m *Menu) Pop() {
	m.stack = slices.Delete(m.stack, max(0, len(m.stack)-1), len(m.stack))
	m.Refresh()
}

// Refresh asks the page for its items again.
func (m *Menu) Refresh() {
	if !m.Open() {
		return
	}
	v := m.top()
	v.items = v.Items()
	v.row = max(0, min(v.row, len(v.items)-1))
	if !v.chosen().selectable() {
		v.move(1)
	}
}

// Await shows a prompt and gives the next key or button to a function. Escape calls it off.
func (m *Menu) Await(prompt string, take func(window.Control)) { m.prompt, m.awaiting = prompt, take }

func (m *Menu) top() *visit { return m.stack[len(m.stack)-1] }

func (v *visit) chosen() *Item {
	if v.row >= len(v.items) {
		return &Item{kind: prose}
	}
	return &v.items[v.row]
}

// move goes to the next item that can be chosen, round the ends.
func (v *visit) move(by int) {
	for i := range len(v.items) {
		if row := (v.row + (i+1)*by + len(v.items)) % len(v.items); v.items[row].selectable() {
			v.row = row
			return
		}
	}
}

// Update lets the player work the page. Call it in each frame in which the menu is open.
func (m *Menu) Update(w *window.Window) {
	awaited := m.awaiting != nil
	if m.Open() {
		m.steer(&w.Devices, w.Elapsed())
	}
	if m.Open() {
		m.arrange(w.Size()).update(&w.Devices, awaited)
	}
}

// steer obeys the keyboard and the gamepad.
func (m *Menu) steer(d *window.Devices, elapsed time.Duration) {
	v, way := m.top(), m.direction(d, elapsed)
	item := v.chosen()
	switch {
	case m.awaiting != nil && len(d.Pressed) > 0:
		take := m.awaiting
		m.awaiting = nil
		if !window.Reserved(d.Pressed[0]) {
			take(d.Pressed[0])
		}
	case m.awaiting != nil:
		return
	case d.Presses(cancel...):
		m.back()
	case d.Presses(accept...) && item.kind == field:
		item.submit(m.view.typed(v, v.row))
	case d.Presses(accept...) && item.kind == tabs:
		v.move(1)
	case d.Presses(accept...) && item.do != nil:
		item.do(v.cell)
	case d.Presses(erase...) && item.Erase != nil:
		item.Erase(v.cell)
	case way.Y != 0:
		v.move(-int(way.Y))
		return
	case way.X != 0 && item.kind == cells:
		v.cell = max(0, min(len(item.cells)-1, v.cell+int(way.X)))
	case way.X != 0 && item.step != nil:
		item.step(int(way.X))
	default:
		return
	}
	m.Refresh()
}

func (m *Menu) back() {
	if back := m.top().Back; back != nil {
		back()
	} else if len(m.stack) > 1 {
		m.Pop()
	}
}

// direction returns the way to move in this frame, if any.
func (m *Menu) direction(d *window.Devices, elapsed time.Duration) geom.Vec2 {
	i := slices.IndexFunc(directions, func(dir direction) bool { return d.Presses(dir.controls...) })
	pressed := i >= 0
	if !pressed {
		i = slices.IndexFunc(directions, func(dir direction) bool {
			return d.Holds(dir.controls...) || d.LeftStick.Dot(dir.way) > math.Max(stickPush, d.LeftStick.Len()/math.Sqrt2)
		})
	}
	m.repeatIn -= min(elapsed, repeatInterval)
	switch {
	case i < 0:
		m.held = geom.Vec2{}
	case pressed || directions[i].way != m.held:
		m.held, m.repeatIn = directions[i].way, repeatDelay
	case m.repeatIn <= 0:
		m.repeatIn = repeatInterval
	default:
		return geom.Vec2{}
	}
	return m.held
}

// Draw draws the page over whatever is on the target.
func (m *Menu) Draw(target *ebiten.Image) {
	if m.Open() {
		m.arrange(target.Bounds().Size()).draw(target)
	}
}
