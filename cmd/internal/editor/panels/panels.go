// Package panels is the level editor's window: its panels, keys and dialogs, on ebitenui.
// All that it does to a level, it asks of an [editor.Editor].
package panels

import (
	"errors"
	"image"
	"path/filepath"
	"time"

	"github.com/ebitenui/ebitenui"
	nine "github.com/ebitenui/ebitenui/image"
	"github.com/ebitenui/ebitenui/input"
	"github.com/ebitenui/ebitenui/widget"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/cycad-engine/cycad/cmd/internal/editor"
	"github.com/cycad-engine/cycad/cmd/internal/editor/document"
	"github.com/cycad-engine/cycad/cmd/internal/window"
)

const (
	// The widths of the side panels, in pixels.
	browserWidth, inspectorWidth = 248, 300
	// chromeHeight is about what the bars and the list of problems take of the window's.
	chromeHeight = 190
	// The least size of a window that holds all the buttons.
	minWidth, minHeight = 1000, 560
	// fileInterval is how often unsaved work is copied and the file is checked for changes from outside.
	fileInterval = time.Second
	// settleFrames is how many frames are drawn after anything happens. Then the window rests.
	settleFrames = 3
	// restTime is the length of a frame in which nothing is drawn.
	restTime = 8 * time.Millisecond
)

// ViewSize returns about how large the level's picture is in a window of a size.
func ViewSize(window image.Point) image.Point {
	return image.Pt(max(1, window.X-browserWidth-inspectorWidth), max(1, window.Y-chromeHeight))
}

// Screen is the editor's [window.Screen].
type Screen struct {
	editor *editor.Editor
	launch Launch
	window *window.Window
	ui     *ebitenui.UI

	view      *view
	browser   *browser
	outline   *outline
	inspector *inspector
	problems  *list
	// refreshers bring the buttons up to date, and hint is about what is under the pointer.
	refreshers []func()
	hint       string
	// prompt and dialog are the pop-ups that are open, and playTest the game that is being played; all may be nil.
	prompt   *prompt
	dialog   *dialog
	playTest *playTest

	edition  int
	title    string
	lastFile time.Time
	// awake counts down the frames that are still to be drawn, since all was as seen.
	awake int
	seen  appearance
}

// appearance is what can change the window without the user's doing anything.
type appearance struct {
	look     editor.Look
	size     image.Point
	status   string
	checking bool
}

// New returns the desk for an editor. It may be called on any goroutine.
func New(e *editor.Editor, launch Launch) *Screen {
	return &Screen{editor: e, launch: launch, edition: -1}
}

func (d *Screen) build() {
	ebiten.SetWindowClosingHandled(true)
	ebiten.SetScreenClearedEveryFrame(false)
	ebiten.SetWindowSizeLimits(minWidth, minHeight, -1, -1)
	d.view, d.browser, d.outline, d.inspector, d.problems = newView(d), newBrowser(d), newOutline(d), newInspector(d), d.newProblems()
	left := stack([]part{caption(d.browser.title), d.browser.search, d.browser.list}, 2)
	middle := stack([]part{d.optionsBar(), d.view, caption(d.problemsTitle), d.problems}, 1)
	right := stack([]part{d.outline.search, d.outline.list, caption(d.inspector.caption), d.inspector.list}, 3)
	left.GetWidget().MinWidth, right.GetWidget().MinWidth = browserWidth, inspectorWidth
	whole := stack([]part{d.toolbar(), beside([]part{left, middle, right}, 1), d.statusBar()}, 1)
	d.ui = &ebitenui.UI{Container: framed(whole, gap, nine.NewNineSliceColor(panelColour)), PrimaryTheme: theme.Widgets(letterSize), DisableDefaultFocus: true}
	d.greet()
}

// Update implements [window.Screen].
func (d *Screen) Update(w *window.Window) error {
	d.window = w
	if d.ui == nil {
		d.build()
	}
	if ebiten.IsWindowBeingClosed() {
		d.endPlayTest("")
		d.askToClose()
	}
	if d.playTest != nil {
		d.updatePlayTest()
		return nil
	}
	typing := d.typing()
	d.ui.Update()
	switch {
	case d.dialog != nil:
		d.dialog.update(d)
	case chord(ebiten.KeyS):
		d.save(nil)
	case chord(ebiten.KeyQ):
		d.askToClose()
	case d.prompt != nil:
		d.prompt.update(d)
	case typing:
		d.searchKeys()
	default:
		d.shortcuts()
	}
	d.view.update(!typing && d.dialog == nil && d.prompt == nil)
	d.editor.Update()
	d.tendFile()
	d.refresh()
	return nil
}

func (d *Screen) typing() bool {
	return d.prompt != nil || d.browser.search.IsFocused() || d.outline.search.IsFocused()
}

// refresh brings the panels up to date, and decides whether the window needs drawing.
func (d *Screen) refresh() {
	e := d.editor
	if e.Edition() != d.edition && !e.Dragging() {
		d.edition = e.Edition()
		d.outline.refresh()
		d.inspector.refresh()
		d.problems.count = len(e.Problems())
		d.awake = settleFrames
	}
	if height := d.window.Size().Y / 4; height != d.outline.list.MinHeight {
		d.outline.list.MinHeight = height
		d.ui.Container.RequestRelayout()
	}
	for _, refresh := range d.refreshers {
		refresh()
	}
	title := filepath.Base(e.File.Path) + " - Cycad editor"
	if e.File.Shared {
		title += " (also open in another editor)"
	}
	if e.File.Dirty() {
		title = "*" + title
	}
	if title != d.title {
		d.title = title
		ebiten.SetWindowTitle(title)
	}
	_, wheel := ebiten.Wheel()
	touched := input.AnyKeyPressed() || wheel != 0 || d.window.Mouse.Moved().Len() > 0 || leftButton.Held() || d.typing()
	now := appearance{e.Look(), d.window.Size(), e.Status, e.Checking()}
	if arrived := d.browser.refresh(); arrived || touched || now != d.seen {
		d.seen, d.awake = now, settleFrames
	}
}

// tendFile keeps unsaved work safe, and follows changes from outside.
func (d *Screen) tendFile() {
	e := d.editor
	if time.Since(d.lastFile) < fileInterval {
		return
	}
	d.lastFile = time.Now()
	d.complain(e.File.Protect())
	if d.dialog != nil || d.prompt != nil || e.Dragging() {
		return // a reload would change the entries under them
	}
	switch reloaded, err := e.File.Poll(); {
	case errors.Is(err, document.ErrConflict):
		d.showConflict(nil)
	case reloaded:
		e.Status, e.Failed = "Reloaded: the file was changed outside the editor", false
	default:
		d.complain(err)
	}
	e.Update()
}

// complain shows an error, if there is one, and reports whether there was.
func (d *Screen) complain(err error) bool {
	if err != nil {
		d.editor.Status, d.editor.Failed = err.Error(), true
	}
	return err != nil
}

// Draw implements [window.Screen].
func (d *Screen) Draw(_ *window.Window, target *ebiten.Image) {
	switch {
	case d.playTest != nil:
		d.drawPlayTest(target)
	case d.ui == nil:
	case d.awake > 0:
		d.awake--
		d.ui.Draw(target)
	default:
		time.Sleep(restTime) // with nothing to show, the display does not hold the frame rate down
	}
}

// popUp shows a window that takes all input, and returns what closes it.
func (d *Screen) popUp(contents *widget.Container, place func(size image.Point) image.Rectangle) func() {
	options := widget.WindowOpts
	pop := widget.NewWindow(options.Contents(contents), options.Modal())
	closePop := d.ui.AddWindow(pop)
	box := place(image.Pt(contents.PreferredSize()))
	over := box.Max.Sub(d.window.Size())
	pop.SetLocation(box.Sub(image.Pt(max(0, over.X), max(0, over.Y))))
	d.awake = settleFrames
	return func() {
		closePop()
		d.awake = settleFrames
	}
}
