package panels

import (
	"image"
	"slices"
	"strings"

	"github.com/ebitenui/ebitenui/widget"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/cycad-engine/cycad/cmd/internal/editor"
	"github.com/cycad-engine/cycad/cmd/internal/ui"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/tomlfile"
)

// maxSuggestions is how many show at once, and promptWidth the least width, in points.
const maxSuggestions, promptWidth = 9, 230

// question is a value to be typed or chosen.
type question struct {
	// box is where it is asked. One with a title is asked in the middle of the window instead.
	box     image.Rectangle
	title   string
	row     editor.Row
	choices []string
	// take uses the answer; if it fails, the question stays open. Next, which may be nil, follows on Tab.
	take func(string) error
	next func()
}

// prompt is an open question: a text field over its row, and what it could be set to.
type prompt struct {
	question
	panel        *widget.Container
	field        field
	list         *list
	all, matches []string
	// marked is the match that Enter would take, or -1 for what is typed.
	marked int
	close  func()
}

func (s *Screen) ask(q question) {
	p := &prompt{question: q, all: q.choices}
	p.field = textField(q.row.Default, p.filter)
	p.list = newList(min(len(p.all), maxSuggestions)*px(rowHeight), image.Pt(0, px(rowHeight)))
	p.list.drawCell = func(target *ebiten.Image, i int, box image.Rectangle, _ bool) {
		if i == p.marked {
			ui.Fill(target, box, chosenShade)
		}
		lettering(ui.Regular, letterSize).Write(target, p.matches[i], inset(box, px(2*gap), 0))
	}
	p.list.click = func(i int, _ image.Point) {
		p.marked = i
		p.finish(s)
	}
	parts := []part{p.field}
	if q.title != "" {
		parts = []part{caption(func() string { return q.title }), p.field}
		q.box = image.Rect(0, 0, px(dialogWidth), 0).Add(image.Pt(s.window.Size().X/2-px(dialogWidth)/2, s.window.Size().Y/4))
	}
	if len(p.all) > 0 {
		parts = append(parts, p.list)
	}
	p.panel = floating(stack(parts), 1)
	p.close = s.popUp(p.panel, func(size image.Point) image.Rectangle {
		return image.Rect(min(q.box.Min.X, q.box.Max.X-px(promptWidth)), q.box.Min.Y-px(2), q.box.Max.X, q.box.Min.Y-px(2)+size.Y)
	})
	p.field.SetText(q.row.Value)
	p.field.Focus(true)
	p.field.SelectAll()
	p.filter(q.row.Value)
	s.prompt = p
}

// split returns what is typed before the name that is being typed, and that name.
func (p *prompt) split(typed string) (before, last string) {
	if i := strings.LastIndexByte(typed, ','); i >= 0 && p.row.Type == tomlfile.Strings {
		return typed[:i+1], strings.TrimSpace(typed[i+1:])
	}
	return "", strings.TrimSpace(typed)
}

func (p *prompt) filter(typed string) {
	p.matches, p.marked = p.all, -1
	if _, last := p.split(typed); typed != p.row.Value && last != "" {
		p.matches = slices.DeleteFunc(slices.Clone(p.all), func(name string) bool { return !editor.Matches(name, last) })
		slices.SortStableFunc(p.matches, func(a, b string) int { return editor.Closeness(a, last) - editor.Closeness(b, last) })
		if p.row.Choices != nil && len(p.matches) > 0 {
			p.marked = 0
		}
	}
	p.list.count = len(p.matches)
}

func (p *prompt) update(s *Screen) {
	for key, step := range map[ebiten.Key]int{ebiten.KeyDown: 1, ebiten.KeyUp: -1} {
		if pressed(key) {
			p.marked = geom.Clamp(p.marked+step, -1, len(p.matches)-1)
			p.list.reveal(max(0, p.marked))
		}
	}
	outside := leftButton.Pressed() && !image.Pt(ebiten.CursorPosition()).In(p.panel.GetWidget().Rect)
	switch {
	case pressed(ebiten.KeyEscape):
		p.dismiss(s)
	case outside && p.title != "":
		p.dismiss(s)
	case outside:
		if !p.finish(s) {
			p.dismiss(s)
		}
	case enterPressed():
		p.finish(s)
	case pressed(ebiten.KeyTab) && !altHeld():
		if p.finish(s) && p.next != nil {
			p.next()
		}
	case chord(ebiten.KeyA):
		p.field.SelectAll()
	}
}

// finish takes the answer, and reports whether that closed the prompt.
func (p *prompt) finish(s *Screen) bool {
	answer := p.field.GetText()
	if p.marked >= 0 {
		before, _ := p.split(answer)
		answer = before + editor.Quote(p.matches[p.marked])
	}
	if p.title != "" && p.row.Key == "" { // the answer may open another pop-up
		if p.marked >= 0 {
			answer = p.matches[p.marked]
		}
		p.dismiss(s)
		if strings.TrimSpace(answer) != "" {
			s.editor.Status.ShowError(p.take(strings.TrimSpace(answer)))
		}
		return true
	}
	if answer != p.row.Value && p.take(answer) != nil {
		return false
	}
	p.dismiss(s)
	return true
}

func (p *prompt) dismiss(s *Screen) {
	p.field.Focus(false)
	p.close()
	s.prompt = nil
}
