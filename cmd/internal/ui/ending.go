package ui

import (
	"image"
	"image/color"
	"strings"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"

	"github.com/cycad-engine/cycad/cmd/internal/window"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// The pace of an ending, in seconds.
const (
	// dusk is the time in which the picture behind it dims, and blockFade that in which a block of text appears.
	dusk, blockFade = 2.0, 1.0
	// letterTime is the pause for each letter of a paragraph before the next comes, and rowTime that after a figure.
	letterTime, rowTime = 0.045, 0.35
	// deafTime is how long a new card ignores the keys, which may still be pressed for the game's sake.
	deafTime = 0.8
	// longestFrame bounds the time that one frame counts for.
	longestFrame = 250 * time.Millisecond
)

// Measures of an ending, in points.
const (
	endingWidth, figuresWidth = 640, 420
	creditsSpeed              = 46 // a second
)

// Fact is a label and its value.
type Fact struct{ Label, Value string }

// Ending is the close of a game, as up to three cards: closing words, figures and credits.
type Ending struct {
	Title, Text string
	Figures     []Fact
	// Game heads the figures and the credits, in which a line that begins with # is a heading.
	Game, Credits string

	card endingCard
	// age is that of the card and elapsed that of the whole, in seconds.
	age, elapsed float64
	// length is the age at which the card has all been shown. Drawing sets it.
	length float64
}

type endingCard uint8

const (
	closingCard endingCard = iota
	figuresCard
	creditsCard
	noCard
)

// block is a part of a card, which appears as one.
type block struct {
	height int
	// pause is the seconds before the next appears.
	pause float64
	draw  func(box image.Rectangle, opacity float64)
}

// Update moves the ending on, and reports whether it is over. A key shows the rest of a card, or turns to the next.
func (e *Ending) Update(w *window.Window) (over bool) {
	step := min(w.Elapsed(), longestFrame).Seconds()
	if e.elapsed += step; e.elapsed > dusk/2 {
		e.age += step
	}
	pressed := e.age > deafTime && (w.Devices.Presses(accept...) || w.Devices.Presses(cancel...) || w.Devices.Presses(leftMouse, window.Key(ebiten.KeySpace)))
	switch {
	case e.card == creditsCard && (pressed || e.length > 0 && e.age > e.length), pressed && e.age >= e.length:
		e.card, e.age, e.length = e.card+1, 0, 0
	case pressed:
		e.age = e.length
	}
	for e.card < noCard && [...]bool{e.Title+e.Text == "", len(e.Figures) == 0, strings.TrimSpace(e.Credits) == ""}[e.card] {
		e.card++
	}
	return e.card >= noCard
}

// Draw draws the ending over the last picture of the game.
func (e *Ending) Draw(target *ebiten.Image) {
	const dimmed = 0.8
	whole := target.Bounds()
	t := ThemeFor(whole.Size())
	Veil(target, Alpha(Night, dimmed*geom.Smoothstep(0, dusk, e.elapsed)))
	switch e.card {
	case closingCard:
		e.reveal(target, t, func(t Theme) []block { return e.closing(target, t) })
	case figuresCard:
		e.reveal(target, t, func(t Theme) []block { return e.figures(target, t) })
	case creditsCard:
		e.roll(target, t)
	case noCard:
	}
}

func heightOf(blocks []block) (height int) {
	for _, b := range blocks {
		height += b.height
	}
	return height
}

func (t Theme) middle(whole image.Rectangle, points float64) image.Rectangle {
	return column(whole, (whole.Dx()-t.Px(points))/2, t.Px(points))
}

// reveal fades in the blocks of a card one by one, set small enough to fit.
func (e *Ending) reveal(target *ebiten.Image, t Theme, set func(Theme) []block) {
	const footer, shrink, smallest = 56, 0.92, 0.4
	whole := target.Bounds()
	room, blocks := strip(whole, 0, whole.Dy()-t.Px(footer)), set(t)
	for small := t; heightOf(blocks) > room.Dy() && small.Scale > smallest*t.Scale; {
		small.Scale *= shrink
		blocks = set(small)
	}
	box, down, due := centred(room, heightOf(blocks)), 0, 0.0
	for _, b := range blocks {
		b.draw(strip(box, down, b.height), geom.Smoothstep(due, due+blockFade, e.age))
		e.length, down, due = due+blockFade, down+b.height, due+b.pause
	}
	prompt := t.pen(Regular, 15, Alpha(Faint, geom.Smoothstep(e.length, e.length+blockFade, e.age))).aligned(text.AlignCenter)
	prompt.write(target, "Press Enter", strip(whole, room.Dy(), t.Px(footer*2/3)))
}

// paragraph returns a block of centred lines, with some points of space under it.
func (t Theme) paragraph(target *ebiten.Image, p pen, words string, space float64) block {
	lines := p.wrap(words, t.Px(endingWidth))
	return block{len(lines)*p.leading() + t.Px(space), letterTime * float64(len(words)), func(box image.Rectangle, opacity float64) {
		p.colour = Alpha(p.colour, opacity)
		p.aligned(text.AlignCenter).writeLines(target, lines, box)
	}}
}

func (e *Ending) closing(target *ebiten.Image, t Theme) (blocks []block) {
	if e.Title != "" {
		blocks = append(blocks, t.paragraph(target, t.pen(Bold, 40, Amber), e.Title, 30))
		blocks[0].pause = blockFade
	}
	for words := range strings.SplitSeq(strings.ReplaceAll(e.Text, "\r", ""), "\n\n") {
		if words = strings.TrimSpace(words); words != "" {
			blocks = append(blocks, t.paragraph(target, t.pen(Regular, 22, Ink), words, 20))
		}
	}
	return blocks
}

func (e *Ending) figures(target *ebiten.Image, t Theme) []block {
	blocks := []block{t.paragraph(target, t.pen(Bold, 32, Amber), e.Game, 24)}
	blocks[0].pause = rowTime
	for _, fact := range e.Figures {
		blocks = append(blocks, block{t.Px(frontRowHeight), rowTime, func(box image.Rectangle, opacity float64) {
			t.drawFact(target, fact, t.middle(box, figuresWidth), 21, opacity)
		}})
	}
	return blocks
}

// drawFact sets a label at the left of a box and its value at the right, over a rule.
func (t Theme) drawFact(target *ebiten.Image, fact Fact, box image.Rectangle, points, opacity float64) {
	value := t.pen(Medium, points, Alpha(Ink, opacity)).aligned(text.AlignEnd)
	value.write(target, fact.Value, box)
	t.pen(Regular, points, Alpha(Faint, opacity)).write(target, fact.Label, column(box, 0, box.Dx()-value.width(fact.Value+"  ")))
	fill(target, strip(box, box.Dy()-1, 1), Alpha(Lichen, 0.7*opacity))
}

// roll moves the credits up from the middle of the window until they have gone.
func (e *Ending) roll(target *ebiten.Image, t Theme) {
	whole := target.Bounds()
	blocks := []block{t.paragraph(target, t.pen(Bold, 52, Ink), e.Game, 50)}
	for line := range strings.Lines(strings.TrimSpace(e.Credits)) {
		if heading, is := strings.CutPrefix(strings.TrimSpace(line), "#"); is {
			blocks = append(blocks, t.paragraph(target, t.pen(Bold, 16, Amber), strings.ToUpper(strings.TrimSpace(heading)), 8))
		} else {
			blocks = append(blocks, t.paragraph(target, t.pen(Regular, 21, Ink), heading, 4))
		}
	}
	speed, edge := creditsSpeed*t.Scale, float64(whole.Dy())/5
	down := whole.Dy()*2/5 - int(speed*max(0, e.age-2*blockFade))
	e.length = 2*blockFade + float64(whole.Dy()*2/5+heightOf(blocks))/speed
	for _, b := range blocks {
		if box := strip(whole, down, b.height); box.Overlaps(whole) {
			inside := float64(min(box.Min.Y+b.height/2, whole.Dy()-box.Min.Y-b.height/2))
			b.draw(box, geom.Smoothstep(0, edge, inside)*geom.Smoothstep(0, blockFade, e.age))
		}
		down += b.height
	}
}

// DrawCurtain darkens the target towards black, and names what is coming.
func DrawCurtain(target *ebiten.Image, title string, darkness, titleOpacity float64) {
	t := ThemeFor(target.Bounds().Size())
	Veil(target, Alpha(color.NRGBA{}, darkness))
	t.pen(Bold, 36, Alpha(Ink, titleOpacity)).aligned(text.AlignCenter).write(target, title, target.Bounds())
	fill(target, t.middle(centred(target.Bounds(), t.Px(2)), 56).Add(image.Pt(0, t.Px(38))), Alpha(Amber, titleOpacity))
}
