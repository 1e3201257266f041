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
	"github.com/cycad-engine/cycad/cmd/internal/session"
	"github.com/cycad-engine/cycad/cmd/internal/window"
	"github.com/cycad-engine/cycad/mods"
)

const (
	// The widths of the side panels, in points.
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

// Host is the program round the editor. Its methods are called off the window's goroutine.
type Host interface {
	// Open opens a level, which takes the place of any that was open.
	Open(options editor.Options) (*editor.Editor, error)
	// Launch makes a game of a level.
	Launch(options editor.Options, read session.Reader, progress mods.Progress) (*session.Session, *window.Play, error)
	// Pack checks the mod in a folder, and writes its zip beside that. It returns the zip's path.
	Pack(options editor.Options, folder string) (string, error)
}

// Screen is the editor's [window.Screen].
type Screen struct {
	editor *editor.Editor
	host   Host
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
	// commands are all that the menus and keys can do.
	commands []command
	// prompt, menu and dialog are the pop-ups that are open, and playTest the game that is being played; all may be nil.
	prompt   *prompt
	menu     *menu
	dialog   *dialog
	playTest *playTest

	// density is that which the panels were made for.
	density  float64
	version  int
	title    string
	lastFile time.Time
	// redraws counts down the frames that are still to be drawn since the appearance last differed from seen.
	redraws int
	seen    appearance
}

// appearance is what can change the window without the user's doing anything.
type appearance struct {
	view     editor.ViewState
	size     image.Point
	status   editor.Status
	checking bool
}

// New returns the screen for an editor. It may be called on any goroutine.
func New(e *editor.Editor, host Host) *Screen {
	return &Screen{editor: e, host: host, version: -1}
}

// build makes the panels, at first and whenever the window has moved to a display of another density.
func (s *Screen) build() {
	s.density, s.refreshers, s.version = window.Density(), nil, -1
	ebiten.SetWindowClosingHandled(true)
	ebiten.SetScreenClearedEveryFrame(false)
	ebiten.SetWindowSizeLimits(minWidth, minHeight, -1, -1)
	s.view, s.browser, s.outline, s.inspector, s.problems = newView(s), newBrowser(s), newOutline(s), newInspector(s), s.newProblems()
	s.commands = s.listCommands()
	left := stack([]part{caption(s.browser.title), s.browser.search, s.browser.shelves, s.browser.list}, 3)
	middle := stack([]part{s.view, caption(s.problemsTitle), s.problems}, 0)
	right := stack([]part{s.outline.search, s.outline.list, caption(s.inspector.caption), s.inspector.list}, 3)
	left.GetWidget().MinWidth, right.GetWidget().MinWidth = px(browserWidth), px(inspectorWidth)
	whole := stack([]part{s.toolbar(), s.optionsBar(), beside([]part{left, middle, right}, 1), s.statusBar()}, 2)
	s.ui = &ebitenui.UI{Container: framed(whole, gap, nine.NewNineSliceColor(panelColour)), PrimaryTheme: theme().Widgets(letterSize), DisableDefaultFocus: true}
}

// Update implements [window.Screen].
func (s *Screen) Update(w *window.Window) error {
	s.window = w
	if s.ui == nil {
		s.build()
		s.showStartupDialogs()
	} else if s.density != window.Density() && !s.poppedUp() {
		s.build()
	}
	if ebiten.IsWindowBeingClosed() {
		s.endPlayTest("")
		s.askToClose()
	}
	if s.playTest != nil {
		s.updatePlayTest()
		return nil
	}
	typing := s.typing()
	s.ui.Update()
	switch {
	case s.dialog != nil:
		s.dialog.update(s)
	case s.menu != nil:
		s.menu.update(s)
	case chord(ebiten.KeyS) && !shiftHeld():
		s.save(nil)
	case chord(ebiten.KeyQ):
		s.askToClose()
	case s.prompt != nil:
		s.prompt.update(s)
	case typing:
		s.searchKeys()
	default:
		s.shortcuts()
	}
	s.view.update(!typing && !s.poppedUp())
	s.editor.Update()
	s.watchFile()
	s.refresh()
	return nil
}

func (s *Screen) poppedUp() bool { return s.dialog != nil || s.prompt != nil || s.menu != nil }

func (s *Screen) typing() bool {
	return s.prompt != nil || s.browser.search.IsFocused() || s.outline.search.IsFocused()
}

// refresh brings the panels up to date, and decides whether the window needs drawing.
func (s *Screen) refresh() {
	e := s.editor
	if e.Version() != s.version && !e.History.InGesture() {
		s.version = e.Version()
		s.outline.refresh()
		s.inspector.refresh()
		s.problems.count = len(e.Checker.Problems())
		s.redraws = settleFrames
	}
	if height := s.window.Size().Y / 4; height != s.outline.list.MinHeight {
		s.outline.list.MinHeight = height
		s.ui.Container.RequestRelayout()
	}
	for i := 0; i < len(s.refreshers); i++ { //nolint:intrange // one may add others
		s.refreshers[i]()
	}
	title := filepath.Base(e.File.Path) + " - Cycad editor"
	if e.File.Shared {
		title += " (also open in another editor)"
	}
	if e.File.Dirty() {
		title = "*" + title
	}
	if title != s.title {
		s.title = title
		ebiten.SetWindowTitle(title)
	}
	_, wheel := ebiten.Wheel()
	touched := input.AnyKeyPressed() || wheel != 0 || s.window.Mouse.Moved().Len() > 0 || leftButton.Held() || s.typing()
	now := appearance{e.View.State(), s.window.Size(), *e.Status, e.Checker.Checking()}
	if arrived := s.browser.refresh(); arrived || touched || now != s.seen {
		s.seen, s.redraws = now, settleFrames
	}
}

// watchFile keeps unsaved work safe, and follows changes from outside.
func (s *Screen) watchFile() {
	e := s.editor
	if time.Since(s.lastFile) < fileInterval {
		return
	}
	s.lastFile = time.Now()
	s.editor.Status.ShowError(e.File.Protect())
	if s.poppedUp() || e.History.InGesture() {
		return // a reload would change the entries under them
	}
	switch reloaded, err := e.File.Poll(); {
	case errors.Is(err, document.ErrConflict):
		s.showConflict(nil)
	case reloaded:
		e.Status.Show("Reloaded: the file was changed outside the editor")
	default:
		s.editor.Status.ShowError(err)
	}
	e.Update()
}

// Draw implements [window.Screen].
func (s *Screen) Draw(_ *window.Window, target *ebiten.Image) {
	switch {
	case s.playTest != nil:
		s.drawPlayTest(target)
	case s.ui == nil:
	case s.redraws > 0:
		s.redraws--
		s.ui.Draw(target)
	default:
		time.Sleep(restTime) // with nothing to show, the display does not hold the frame rate down
	}
}

// popUp shows a window that takes all input, and returns what closes it.
func (s *Screen) popUp(contents *widget.Container, place func(size image.Point) image.Rectangle) func() {
	options := widget.WindowOpts
	pop := widget.NewWindow(options.Contents(contents), options.Modal())
	closePop := s.ui.AddWindow(pop)
	box := place(image.Pt(contents.PreferredSize()))
	over := box.Max.Sub(s.window.Size())
	pop.SetLocation(box.Sub(image.Pt(max(0, over.X), max(0, over.Y))))
	s.redraws = settleFrames
	return func() {
		closePop()
		s.redraws = settleFrames
	}
}
