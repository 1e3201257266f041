package panels

import (
	"cmp"
	"image"
	"image/color"

	nine "github.com/ebitenui/ebitenui/image"
	"github.com/ebitenui/ebitenui/widget"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/cycad-engine/cycad/cmd/internal/ui"
	"github.com/cycad-engine/cycad/cmd/internal/window"
	"github.com/cycad-engine/cycad/formats/typeset"
)

// Sizes, in points.
const (
	letterSize = 13
	rowHeight  = 22
	gap        = 4
	barWidth   = 8
)

var (
	panelColour = color.NRGBA{R: 24, G: 33, B: 28, A: 255}
	wellColour  = color.NRGBA{R: 15, G: 23, B: 19, A: 255}
	chosenShade = ui.Alpha(ui.Amber, 0.22)
	dim         = ui.Alpha(ui.Faint, 0.7)
)

type part = widget.PreferredSizeLocateableWidget

// theme sizes things for the display that the window is on.
func theme() ui.Theme { return ui.Theme{Scale: window.Density()} }

// px returns a length in points as pixels.
func px(points float64) int { return int(window.Pixels(points)) }

func lettering(font *typeset.Font, points float64) ui.Lettering {
	return ui.Lettering{Font: font, Size: window.Pixels(points), Colour: ui.Ink}
}

// list shows only those of its cells that are in view, so it can hold any number.
type list struct {
	*ui.Canvas
	// cell is the size of each. A width of 0 fills the list.
	cell  image.Point
	count int
	// drawCell draws one, and click hears of a click on it at a point from its top left.
	drawCell func(target *ebiten.Image, i int, box image.Rectangle, hovered bool)
	click    func(i int, at image.Point)
	// empty is shown in place of no cells.
	empty   string
	scroll  int
	sliding bool
}

func newList(height int, cell image.Point) *list {
	l := &list{cell: cell}
	l.Canvas = ui.NewCanvas(0, height, l.draw,
		widget.WidgetOpts.ScrolledHandler(func(args *widget.WidgetScrolledEventArgs) { l.scroll -= int(args.Y * window.Pixels(3*rowHeight)) }),
		widget.WidgetOpts.MouseButtonPressedHandler(func(args *widget.WidgetMouseButtonPressedEventArgs) {
			l.sliding = l.length() > l.Rect.Dy() && args.OffsetX >= l.Rect.Dx()-px(barWidth)
		}),
		widget.WidgetOpts.MouseButtonClickedHandler(func(args *widget.WidgetMouseButtonClickedEventArgs) {
			at := l.Rect.Min.Add(image.Pt(args.OffsetX, args.OffsetY))
			for i, end := l.inView(); i < end && args.Button == ebiten.MouseButtonLeft; i++ {
				if box := l.box(i); at.In(box) {
					l.click(i, at.Sub(box.Min))
					return
				}
			}
		}))
	return l
}

func (l *list) columns() int {
	if l.cell.X == 0 {
		return 1
	}
	return max(1, (l.Rect.Dx()-px(barWidth))/l.cell.X)
}

func (l *list) length() int { return (l.count + l.columns() - 1) / l.columns() * l.cell.Y }

// inView returns the range of cells that show.
func (l *list) inView() (first, end int) {
	l.scroll = max(0, min(l.scroll, l.length()-l.Rect.Dy()))
	return l.scroll / l.cell.Y * l.columns(), min(l.count, ((l.scroll+l.Rect.Dy())/l.cell.Y+1)*l.columns())
}

func (l *list) box(i int) image.Rectangle {
	width := (l.Rect.Dx() - px(barWidth)) / l.columns()
	return image.Rect(0, 0, width, l.cell.Y).Add(l.Rect.Min).Add(image.Pt(i%l.columns()*width, i/l.columns()*l.cell.Y-l.scroll))
}

// pointed returns the cell that is under the pointer, or -1.
func (l *list) pointed() int {
	at, over := l.Pointer()
	for i, end := l.inView(); over && i < end; i++ {
		if at.In(l.box(i)) {
			return i
		}
	}
	return -1
}

// reveal scrolls as little as brings a cell into view.
func (l *list) reveal(i int) {
	top := i / l.columns() * l.cell.Y
	l.scroll = min(max(l.scroll, top+l.cell.Y-l.Rect.Dy()), top)
}

func (l *list) draw(target *ebiten.Image, box image.Rectangle) {
	target, _ = target.SubImage(box).(*ebiten.Image)
	ui.Fill(target, box, wellColour)
	at, over := l.Pointer()
	l.sliding = l.sliding && ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft)
	if l.sliding {
		l.scroll = (at.Y-box.Min.Y)*l.length()/max(1, box.Dy()) - box.Dy()/2
	}
	for i, end := l.inView(); i < end; i++ {
		cell := l.box(i)
		hovered := over && at.In(cell)
		if hovered {
			ui.Fill(target, cell, ui.Moss)
		}
		l.drawCell(target, i, cell, hovered)
	}
	if l.count == 0 {
		lettering(ui.Regular, letterSize).In(dim).Write(target, l.empty, inset(l.box(0), px(2*gap), 0))
	}
	if length := l.length(); length > box.Dy() {
		height := max(px(rowHeight), box.Dy()*box.Dy()/length)
		top := box.Min.Y + l.scroll*(box.Dy()-height)/(length-box.Dy())
		ui.Fill(target, image.Rect(box.Max.X-px(barWidth-2), top, box.Max.X-px(1), top+height), ui.Lichen)
	}
}

// inset narrows a box from the left and from the right.
func inset(box image.Rectangle, left, right int) image.Rectangle {
	box.Min.X, box.Max.X = box.Min.X+left, box.Max.X-right
	return box
}

// drawDisclosure draws the small triangle that shows whether a heading is open.
func drawDisclosure(target *ebiten.Image, box image.Rectangle, open bool) {
	size := px(4)
	middle := image.Pt(box.Min.X+px(2*gap), (box.Min.Y+box.Max.Y)/2)
	for i := range size {
		line := image.Rect(i-size/2, i-size, i-size/2+1, size-i)
		if open {
			line = image.Rect(line.Min.Y, line.Min.X, line.Max.Y, line.Max.X)
		}
		ui.Fill(target, line.Add(middle), ui.Faint)
	}
}

// stack returns parts one under another. Those at the given indices share the spare room.
func stack(parts []part, growing ...int) *widget.Container { return grid(1, parts, growing) }

// beside is like stack, from left to right.
func beside(parts []part, growing ...int) *widget.Container { return grid(len(parts), parts, growing) }

func grid(columns int, parts []part, growing []int) *widget.Container {
	across, down := []bool{true}, make([]bool, len(parts))
	for _, i := range growing {
		down[i] = true
	}
	if columns > 1 {
		across, down = down, across
	}
	options := widget.GridLayoutOpts
	c := widget.NewContainer(widget.ContainerOpts.Layout(widget.NewGridLayout(options.Columns(columns), options.Stretch(across, down), options.Spacing(px(gap), px(gap)))))
	c.AddChild(parts...)
	return c
}

// framed puts a part on a panel with a margin.
func framed(inner part, margin float64, background *nine.NineSlice) *widget.Container {
	options := widget.GridLayoutOpts
	c := widget.NewContainer(widget.ContainerOpts.BackgroundImage(background),
		widget.ContainerOpts.Layout(widget.NewGridLayout(options.Columns(1), options.DefaultStretch(true, true), options.Padding(theme().Insets(margin, margin)))))
	c.AddChild(inner)
	return c
}

func floating(inner part, margin float64) *widget.Container {
	return framed(inner, margin, nine.NewBorderedNineSliceColor(panelColour, ui.Amber, 1))
}

func spacer(width int) part {
	return ui.NewCanvas(width, 0, func(*ebiten.Image, image.Rectangle) {})
}

// caption returns a panel's title, which may change.
func caption(title func() string) part {
	letters := lettering(ui.Bold, letterSize).In(ui.Leaf)
	return ui.NewCanvas(0, px(rowHeight), func(target *ebiten.Image, box image.Rectangle) {
		letters.Write(target, title(), inset(box, px(gap), 0))
	})
}

// field is a line of text to type in.
type field struct{ *ui.TextField }

func textField(placeholder string, changed func(string)) field {
	return field{theme().NewTextField(letterSize, placeholder,
		widget.TextInputOpts.ChangedHandler(func(args *widget.TextInputChangedEventArgs) { changed(args.InputText) }))}
}

// Render draws an idle field by itself, because ebitenui masks each through two pictures of the window's size.
func (f field) Render(target *ebiten.Image) {
	if f.IsFocused() {
		f.TextField.Render(target)
		return
	}
	box, letters := f.GetWidget().Rect, lettering(ui.Regular, letterSize)
	ui.Fill(target, box, ui.Lichen)
	ui.Fill(target, box.Inset(1), ui.Night)
	if f.GetText() == "" {
		letters = letters.In(dim)
	}
	letters.Write(target, cmp.Or(f.GetText(), f.Placeholder), inset(box, px(2*gap), px(gap)))
}
