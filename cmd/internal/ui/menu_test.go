package ui

import (
	"fmt"
	"strconv"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/cycad-engine/cycad/cmd/internal/window"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const frameTime = 20 * time.Millisecond

func (m *Menu) tap(t *testing.T, names ...string) {
	t.Helper()
	for _, name := range names {
		control, err := window.ParseControl(name)
		if err != nil {
			t.Fatal(err)
		}
		m.steer(&window.Devices{Held: []window.Control{control}, Pressed: []window.Control{control}}, frameTime)
		m.steer(&window.Devices{}, frameTime)
	}
}

func TestAGamepadWorksEveryKindOfItem(t *testing.T) {
	var m Menu
	var bound window.Control
	on, level, mode, slot := false, 2.5, 0, -1
	inner := Page{Items: func() []Item {
		return []Item{
			Heading("Skipped"),
			Toggle("On", on, func(v bool) { on = v }),
			Slider("Level", []float64{1, 2, 3, 4}, level, func(float64) string { return "" }, func(v float64) { level = v }),
			Choice("Mode", []int{0, 1, 2}, mode, strconv.Itoa, func(v int) { mode = v }),
			Cells("Jump", []string{"", ""}, func(cell int) { m.Await("", func(c window.Control) { slot, bound = cell, c }) }),
		}
	}}
	m.Show(Page{Items: func() []Item { return []Item{Button("Settings", func() { m.Push(inner) })} }})
	m.tap(t, "Pad A", "Pad A", "Pad Down", "Pad Right", "Pad Down", "Pad Left", "Pad Down", "Pad Right", "Pad Right")
	m.tap(t, "Pad A", "Escape", "Pad A", "Pad B")
	if got := fmt.Sprint(on, level, mode, slot, bound, len(m.stack)); got != "true 3 2 1 Pad B 2" {
		t.Errorf("toggle, slider, choice, slot, control and pages are %s", got)
	}
	m.tap(t, "Pad B", "Pad B")
	if len(m.stack) != 1 {
		t.Errorf("going back twice leaves %d pages, want the first", len(m.stack))
	}
}

func TestAHeldStickRepeatsAfterAWait(t *testing.T) {
	var m Menu
	m.Show(Page{Items: func() []Item { return make([]Item, 50) }})
	hold := func(length time.Duration) int {
		for range length / frameTime {
			m.steer(&window.Devices{LeftStick: geom.V2(0.2, -0.9), Held: []window.Control{window.Key(ebiten.KeyA)}}, frameTime)
		}
		return m.top().row
	}
	if early, late := hold(repeatDelay), hold(5*repeatInterval); early != 1 || late != 6 {
		t.Errorf("the stick reached row %d and then %d, want 1 and 6", early, late)
	}
}
