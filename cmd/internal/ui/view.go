package ui

import (
	"image"
	"slices"
	"weak"

	"github.com/ebitenui/ebitenui"
	nine "github.com/ebitenui/ebitenui/image"
	"github.com/ebitenui/ebitenui/widget"
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/cycad-engine/cycad/cmd/internal/window"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// wheelStep is how far a notch of the wheel scrolls, in points.
const wheelStep = 60

// view is the widgets of one page in a window of one size. They draw whatever the page's items
// now say, so they are made anew only when the items change in kind or height.
type view struct {
	Theme
	*visit
	menu   *Menu
	size   image.Point
	shapes []shape
	frame  frame

	ui     *ebitenui.UI
	rows   []*widget.Widget
	fields map[int]*TextField
	scroll *widget.ScrollContainer
	emblem *ebiten.Image

	// shownRow is the row that was last scrolled into view, and dragged the slider under the button, or -1.
	shownRow, dragged int
	// pointerMoved holds for a frame. armed is set once the button has gone down on this page, so
	// that one held since before cannot click.
	pointerMoved, armed bool
}

type shape struct {
	kind   kind
	height int
}

// arrange returns a view that suits the top page.
func (m *Menu) arrange(size image.Point) *view {
	v := &view{Theme: ThemeFor(size), visit: m.top(), menu: m, size: size, shownRow: -1, dragged: -1}
	// A front page that is a little too long is set smaller, since it has no panel to scroll in.
	const shrink, smallest = 0.97, 0.8
	full := v.Scale
	for v.measure()+v.bannerHeight() > size.Y-2*v.Px(edgeMargin) && v.front() && v.Scale > smallest*full {
		v.Scale *= shrink
	}
	if old := m.view; old != nil && old.visit == v.visit && old.size == size && slices.Equal(old.shapes, v.shapes) {
		return old
	}
	v.build(m.view)
	m.view = v
	return v
}

// measure notes the shapes of the items, and returns the height of them all.
func (v *view) measure() (height int) {
	v.shapes = v.shapes[:0]
	for i := range v.items {
		v.shapes = append(v.shapes, shape{v.items[i].kind, v.heightOf(&v.items[i], v.columnWidth())})
		height += v.shapes[i].height
	}
	return height
}

func (v *view) build(old *view) {
	v.frame, v.fields = v.place(), map[int]*TextField{}
	stack := func() *widget.Container {
		return widget.NewContainer(widget.ContainerOpts.Layout(widget.NewRowLayout(widget.RowLayoutOpts.Direction(widget.DirectionVertical))))
	}
	fixed, list := stack(), stack()
	for i := range v.items {
		row := v.newRow(i, old.typed(v.visit, i))
		row.GetWidget().LayoutData = widget.RowLayoutData{Stretch: true}
		v.rows = append(v.rows, row.GetWidget())
		if v.items[i].kind == tabs {
			fixed.AddChild(row)
		} else {
			list.AddChild(row)
		}
	}
	v.scroll = widget.NewScrollContainer(
		widget.ScrollContainerOpts.Content(list), widget.ScrollContainerOpts.StretchContentWidth(),
		widget.ScrollContainerOpts.Image(&widget.ScrollContainerImage{Idle: nine.NewNineSliceColor(Alpha(Night, 0)), Mask: nine.NewNineSliceColor(Ink)}))

	box := v.frame.items
	root := widget.NewContainer(widget.ContainerOpts.Layout(widget.NewGridLayout(
		widget.GridLayoutOpts.Columns(1), widget.GridLayoutOpts.Stretch([]bool{true}, []bool{false, true}),
		widget.GridLayoutOpts.Padding(&widget.Insets{Left: box.Min.X, Top: box.Min.Y, Right: v.size.X - box.Max.X, Bottom: v.size.Y - box.Max.Y}))))
	root.AddChild(fixed, v.scroll)
	v.ui = &ebitenui.UI{Container: root, PrimaryTheme: v.Widgets(labelSize), DisableDefaultFocus: true}
}

func (v *view) newRow(i int, typed string) widget.PreferredSizeLocateableWidget {
	// Ebitenui keeps the widgets that it drew last. Through a strong pointer they would keep the page, and any game that it is about.
	owner := weak.Make(v)
	draw := func(target *ebiten.Image, box image.Rectangle) { owner.Value().drawItem(target, i, box) } // only the view itself draws them
	row := NewCanvas(1, v.shapes[i].height, draw,                                                      // layouts skip what has no area
		widget.WidgetOpts.CursorMoveHandler(func(at *widget.WidgetCursorMoveEventArgs) {
			if v := owner.Value(); v != nil {
				v.point(i, at.OffsetX)
			}
		}),
		widget.WidgetOpts.MouseButtonPressedHandler(func(at *widget.WidgetMouseButtonPressedEventArgs) {
			if v := owner.Value(); v != nil && at.Button == ebiten.MouseButtonLeft {
				v.press(i, at.OffsetX)
			}
		}),
		widget.WidgetOpts.MouseButtonClickedHandler(func(at *widget.WidgetMouseButtonClickedEventArgs) {
			if v := owner.Value(); v != nil && at.Button == ebiten.MouseButtonLeft {
				v.click(i, at.OffsetX)
			}
		}))
	if v.items[i].kind != field {
		return row
	}
	input := v.NewTextField(labelSize, v.items[i].placeholder, widget.TextInputOpts.SubmitOnEnter(false))
	v.fields[i] = input
	input.SetText(typed)
	inset := v.Insets(rowInset, 5)
	inset.Left, inset.Right = v.Px(fieldLabelWidth), v.Px(endButtonWidth+2*rowInset)
	holder := widget.NewContainer(widget.ContainerOpts.Layout(widget.NewStackedLayout(widget.StackedLayoutOpts.Padding(inset))))
	holder.AddChild(input)
	both := widget.NewContainer(widget.ContainerOpts.Layout(widget.NewStackedLayout()))
	both.AddChild(row, holder)
	return both
}

// typed returns the text in a field of a page, for which there may be no view yet.
func (v *view) typed(page *visit, row int) string {
	if v != nil && v.visit == page && v.fields[row] != nil {
		return v.fields[row].GetText()
	}
	return page.items[row].value
}

// current reports whether a row can still be worked: an event may come after another has turned the page.
func (v *view) current(row int) bool {
	return v.menu.Open() && v.menu.top() == v.visit && v.menu.awaiting == nil && row < len(v.items) && v.items[row].selectable()
}

func (v *view) point(row, x int) {
	if v.pointerMoved && v.current(row) {
		v.choose(row, x)
	}
}

func (v *view) choose(row, x int) {
	v.row, v.shownRow = row, row
	if cell := v.cellAt(row, x); cell >= 0 && v.items[row].kind == cells {
		v.cell = cell
	}
}

func (v *view) cellAt(row, x int) int {
	box := v.rows[row].Rect
	return slices.IndexFunc(v.cellBoxes(&v.items[row], box), func(cell image.Rectangle) bool { return box.Min.X+x < cell.Max.X })
}

func (v *view) press(row, x int) {
	if !v.armed || !v.current(row) {
		return
	}
	v.choose(row, x)
	if box := v.rows[row].Rect; v.items[row].kind == slider && box.Min.X+x >= v.control(box).Min.X-v.Px(rowInset) {
		v.dragged = row
	}
}

func (v *view) click(row, x int) {
	if !v.armed || !v.current(row) {
		return
	}
	item, box := &v.items[row], v.rows[row].Rect
	across, control := box.Min.X+x, v.control(box)
	switch cell := v.cellAt(row, x); {
	case item.Erase != nil && item.kind == button && across >= v.endButton(box).Min.X:
		item.Erase(0)
	case item.kind == field && across >= v.endButton(box).Min.X:
		item.submit(v.typed(v.visit, row))
	case item.kind == choice && across >= control.Min.X-v.Px(rowInset) && across < control.Min.X+control.Dx()/3:
		item.step(-1)
	case item.do != nil && (cell >= 0 || len(item.cells) == 0):
		item.do(cell)
	}
	v.menu.Refresh()
}

// update lets ebitenui hand the mouse and typing to the widgets. If the menu has taken this frame's
// button for itself, that is no click.
func (v *view) update(d *window.Devices, taken bool) {
	v.pointerMoved = d.Mouse != geom.Vec2{}
	if d.Presses(leftMouse) {
		v.armed = !taken
	}
	v.ui.Update()
	for row, input := range v.fields {
		if focused := row == v.row; input.IsFocused() != focused {
			input.Focus(focused)
			if focused {
				input.SelectAll() // so that typing replaces it
			}
		}
	}
	x, y := ebiten.CursorPosition()
	// In the frame in which a drag ends, the pointer may already have gone on elsewhere.
	if inpututil.IsMouseButtonJustReleased(ebiten.MouseButtonLeft) && !d.Presses(leftMouse) {
		v.dragged = -1
	}
	if v.dragged >= 0 && v.current(v.dragged) {
		track := v.track(v.rows[v.dragged].Rect)
		v.items[v.dragged].slide(geom.Clamp(float64(x-track.Min.X)/float64(track.Dx()), 0, 1))
		v.menu.Refresh()
	}
	if !d.Holds(leftMouse) {
		v.dragged = -1
	}
	if v.armed && d.Presses(leftMouse) && image.Pt(x, y).In(v.frame.back) && v.menu.Open() && v.menu.top() == v.visit {
		v.menu.back()
	}
	_, notches := ebiten.Wheel()
	v.scrollBy(-int(notches * float64(v.Px(wheelStep))))
	v.follow()
}

// follow scrolls to a row that the keyboard has chosen, with a little of the rows beyond it.
func (v *view) follow() {
	shown := v.scroll.ViewRect()
	if v.row == v.shownRow || v.row >= len(v.rows) || shown.Empty() {
		return
	}
	box := v.rows[v.row].Rect.Inset(-v.Px(headingHeight))
	v.shownRow = v.row
	if !slices.ContainsFunc(v.items[:v.row], func(item Item) bool { return item.selectable() && item.kind != tabs }) {
		v.scroll.ScrollTop = 0
	} else {
		v.scrollBy(max(0, box.Max.Y-shown.Max.Y) + min(0, box.Min.Y-shown.Min.Y))
	}
}

func (v *view) scrollBy(pixels int) {
	if hidden := v.scroll.ContentRect().Dy() - v.scroll.ViewRect().Dy(); hidden > 0 {
		v.scroll.ScrollTop = geom.Clamp(v.scroll.ScrollTop+float64(pixels)/float64(hidden), 0, 1)
	}
}

func (v *view) draw(target *ebiten.Image) {
	v.drawFrame(target)
	v.ui.Draw(target)
	if shown, whole := v.scroll.ViewRect(), v.scroll.ContentRect().Dy(); whole > shown.Dy() {
		groove := column(shown, shown.Dx()+v.Px(8), v.Px(4))
		length := max(v.Px(20), shown.Dy()*shown.Dy()/whole)
		fill(target, groove, Moss)
		fill(target, strip(groove, int(v.scroll.ScrollTop*float64(shown.Dy()-length)), length), Faint)
	}
	if v.menu.awaiting != nil {
		v.drawPrompt(target, v.menu.prompt)
	}
}
