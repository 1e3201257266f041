// Package ui is the look of Cycad's windows, on ebitenui. A [Theme] dresses ordinary widgets, and a
// [Menu] shows pages of items that a mouse, a keyboard and a gamepad can all work.
package ui

import (
	"image"
	"image/color"
	"math"

	nine "github.com/ebitenui/ebitenui/image"
	"github.com/ebitenui/ebitenui/widget"

	"github.com/cycad-engine/cycad/cmd/internal/window"
	"github.com/cycad-engine/cycad/formats/typeset"
)

// The palette: bone and amber on the dark of a forest floor.
var (
	Ink    = color.NRGBA{R: 242, G: 238, B: 222, A: 255}
	Faint  = color.NRGBA{R: 166, G: 178, B: 160, A: 255}
	Amber  = color.NRGBA{R: 255, G: 190, B: 74, A: 255}
	Leaf   = color.NRGBA{R: 150, G: 204, B: 104, A: 255}
	Danger = color.NRGBA{R: 255, G: 128, B: 104, A: 255}
	Night  = color.NRGBA{R: 9, G: 17, B: 13, A: 255}
	Moss   = color.NRGBA{R: 40, G: 58, B: 46, A: 255}
	Lichen = color.NRGBA{R: 68, G: 90, B: 72, A: 255}
)

// The fonts.
var (
	Regular = typeset.Regular
	Medium  = typeset.Medium
	Bold    = typeset.Bold
)

// Alpha returns a colour with an opacity from 0 to 1.
func Alpha(colour color.NRGBA, opacity float64) color.NRGBA {
	colour.A = uint8(math.Round(255 * max(0, min(1, opacity))))
	return colour
}

// Theme sizes things. Lengths are given in points, which are pixels in a window 720 high.
type Theme struct {
	// Scale is the number of pixels in a point.
	Scale float64
}

// ThemeFor returns the theme under which a page fits a window of any size and shape.
func ThemeFor(size image.Point) Theme {
	const minWide, minHigh = 840, 720 // points
	const readable, minHighIfSmall = 0.75, 540
	width, height := float64(size.X), float64(size.Y)
	return Theme{min(width/minWide, max(height/minHigh, min(readable*window.Density(), height/minHighIfSmall)))}
}

// Px returns a length in whole pixels, and at least one.
func (t Theme) Px(points float64) int { return max(1, int(math.Round(points*t.Scale))) }

// Insets returns padding that is alike on opposite sides.
func (t Theme) Insets(across, down float64) *widget.Insets {
	return &widget.Insets{Left: t.Px(across), Right: t.Px(across), Top: t.Px(down), Bottom: t.Px(down)}
}

// Widgets returns the look of ebitenui's own texts, buttons, fields, sliders and lists, with letters of a size.
func (t Theme) Widgets(points float64) *widget.Theme {
	face, flat := t.newFieldFace(points).Face, nine.NewNineSliceColor
	button := &widget.ButtonImage{Idle: flat(Moss), Hover: flat(Lichen), Pressed: flat(Amber), PressedHover: flat(Amber), Disabled: flat(Alpha(Moss, 0.4))}
	slider := &widget.SliderParams{
		TrackImage:  &widget.SliderTrackImage{Idle: flat(Moss), Hover: flat(Moss)},
		HandleImage: &widget.ButtonImage{Idle: flat(Faint), Hover: flat(Ink), Pressed: flat(Amber)},
	}
	padding, middle := t.Insets(points/2, points/3), widget.TextPositionCenter
	return &widget.Theme{
		DefaultFace: &face, DefaultTextColor: Ink,
		PanelTheme: &widget.PanelParams{BackgroundImage: flat(Alpha(Night, 0.92))},
		TextTheme:  &widget.TextParams{Face: &face, Color: Ink},
		LabelTheme: &widget.LabelParams{Face: &face, Color: &widget.LabelColor{Idle: Ink, Disabled: Faint}},
		ButtonTheme: &widget.ButtonParams{
			Image: button, TextFace: &face, TextPadding: padding,
			TextColor:    &widget.ButtonTextColor{Idle: Ink, Hover: Ink, Pressed: Night, Disabled: Faint},
			TextPosition: &widget.TextPositioning{HTextPosition: middle, VTextPosition: middle},
		},
		TextInputTheme: &widget.TextInputParams{
			Face: &face, Padding: padding,
			Image: &widget.TextInputImage{Idle: nine.NewBorderedNineSliceColor(Night, Lichen, 1), Highlight: flat(Alpha(Amber, 0.35))},
			Color: &widget.TextInputColor{Idle: Ink, Disabled: Faint, Caret: Amber, DisabledCaret: Faint},
		},
		SliderTheme: slider,
		ListTheme: &widget.ListParams{
			EntryFace: &face, EntryTextPadding: t.Insets(points/2, points/6), Slider: slider,
			ScrollContainerImage: &widget.ScrollContainerImage{Idle: flat(Night), Mask: flat(Night)},
			EntryColor: &widget.ListEntryColor{
				Unselected: Ink, Selected: Amber, DisabledUnselected: Faint, DisabledSelected: Faint,
				SelectingBackground: Lichen, SelectedBackground: Moss, FocusedBackground: Moss,
				SelectingFocusedBackground: Lichen, SelectedFocusedBackground: Lichen, DisabledSelectedBackground: Moss,
			},
		},
	}
}
