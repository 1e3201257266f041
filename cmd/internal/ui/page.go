package ui

import (
	"image/color"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
)

// Style is how a page lies on the window.
type Style uint8

// The styles.
const (
	// Sheet is a tall panel in the middle.
	Sheet Style = iota
	// Dialog is a panel no taller than its items.
	Dialog
	// Front is large words down the left, over a picture that stays in view.
	Front
	// Cover is Front under the game's name and emblem.
	Cover
)

// Page is one screen of a menu.
type Page struct {
	Style           Style
	Title, Subtitle string
	// Tint, if set, washes the picture behind the page.
	Tint color.NRGBA
	// Items is called again after anything is done on the page.
	Items func() []Item
	// Chosen, if set, is the label of the item that is chosen as the page opens.
	Chosen string
	// Card, if set, gives a list of controls to show beside a Front page.
	Card func() []Legend
	// Back, if set, is what Escape does in place of going to the page before.
	Back func()
}

// Legend is one line of a card of controls.
type Legend struct {
	Keys []string
	Does string
}

type kind uint8

const (
	button kind = iota
	toggle
	choice
	slider
	field
	tabs
	cells
	heading
	prose
	card
	fact
)

// Item is one row of a page. The functions below make them; the exported fields may then be set.
type Item struct {
	Label string
	// Detail is a second, smaller line. Help is shown at the foot of the page while the item is chosen.
	Detail, Help string
	// Picture goes at the left of a button.
	Picture *ebiten.Image
	// Troubled shows the detail, or a text, in the colour of a fault.
	Troubled bool
	// Erase, if set, is what the Delete key does. It is told the chosen cell.
	Erase func(cell int)

	kind    kind
	value   string
	share   float64 // of a slider's length, or 1 for a toggle that is on
	cells   []string
	current int // among tabs
	legends []Legend
	// placeholder and action are a field's.
	placeholder, action string

	do     func(cell int)
	step   func(by int)
	slide  func(share float64)
	submit func(text string)
}

func (i *Item) selectable() bool { return i.kind < heading }

// WithHelp returns the item with a line of help.
func (i Item) WithHelp(help string) Item {
	i.Help = help
	return i
}

// WithDetail returns the item with a second line.
func (i Item) WithDetail(detail string) Item {
	i.Detail = detail
	return i
}

// WithPlaceholder returns a field that shows a text while it is empty.
func (i Item) WithPlaceholder(text string) Item {
	i.placeholder = text
	return i
}

// Button does something.
func Button(label string, do func()) Item { return Item{Label: label, do: func(int) { do() }} }

// Toggle is on or off.
func Toggle(label string, on bool, set func(bool)) Item {
	flip := func(int) { set(!on) }
	item := Item{Label: label, kind: toggle, do: flip, step: flip}
	if on {
		item.share = 1
	}
	return item
}

// Choice steps round a list of values, which must hold the current one.
func Choice[T comparable](label string, values []T, current T, name func(T) string, set func(T)) Item {
	step := func(by int) { set(values[(slices.Index(values, current)+by+len(values))%len(values)]) }
	return Item{Label: label, kind: choice, value: name(current), step: step, do: func(int) { step(1) }}
}

// Slider chooses among numbers in rising order. The current one need not be among them.
func Slider(label string, stops []float64, current float64, name func(float64) string, set func(float64)) Item {
	last := len(stops) - 1
	above, exact := slices.BinarySearch(stops, current)
	return Item{
		Label: label, kind: slider, value: name(current), share: float64(min(above, last)) / float64(last),
		step: func(by int) {
			if by > 0 && !exact {
				by--
			}
			set(stops[max(0, min(last, above+by))])
		},
		slide: func(share float64) { set(stops[int(share*float64(last)+0.5)]) },
	}
}

// Field takes a line of text, which starts as given, until Enter is pressed or its action is clicked.
func Field(label, text, action string, submit func(string)) Item {
	return Item{Label: label, kind: field, value: text, action: action, submit: submit}
}

// Tabs chooses which part of a page is shown. They come first, and stay in view.
func Tabs(names []string, current int, set func(int)) Item {
	return Item{kind: tabs, cells: names, current: current, do: set, step: func(by int) { set((current + by + len(names)) % len(names)) }}
}

// Cells is a row of keys side by side, each of which can be chosen. An empty one shows as a dash.
func Cells(label string, keys []string, do func(cell int)) Item {
	return Item{Label: label, kind: cells, cells: keys, do: do}
}

// Heading names the items under it, and the columns of any [Cells].
func Heading(label string, columns ...string) Item {
	return Item{Label: label, kind: heading, cells: columns}
}

// Text is a paragraph.
func Text(text string) Item { return Item{Label: text, kind: prose} }

// Figure shows a fact.
func Figure(f Fact) Item { return Item{Label: f.Label, kind: fact, value: f.Value} }

// Card is a list of controls.
func Card(legends []Legend) Item { return Item{kind: card, legends: legends} }
