package ui

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/cycad-engine/cycad/cmd/internal/window"
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/typeset"
	"github.com/cycad-engine/cycad/systems/story"
)

// Measures of a note, in points.
const (
	noteWidth, noteMargin      = 470, 40
	minNoteHeight              = 300
	noteLetters, noteSmallest  = 19, 9
	noteHeadroom, noteFootroom = 24, 84 // the second leaves room for a subtitle
)

const (
	// raiseSeconds is the time in which a note is raised to be read, or lowered.
	raiseSeconds = 0.3
	// readingPace is the speed, in metres a second, above which the player lowers it to see the way.
	readingPace = 1.0
	// longestNote is the most letters that are set.
	longestNote = 4000
)

// stationery is how one style of note looks.
type stationery struct {
	heading, body     *typeset.Font
	paper, ink, rules color.NRGBA
	// letters is the size of its letters, as a multiple of noteLetters.
	letters float64
}

var stationeries = map[string]stationery{
	"typed": {
		heading: typeset.MonoBold, body: typeset.Mono, letters: 0.9,
		paper: color.NRGBA{R: 230, G: 226, B: 212, A: 255}, ink: color.NRGBA{R: 38, G: 36, B: 34, A: 255},
	},
	"written": {
		heading: typeset.BoldItalic, body: typeset.Italic, letters: 1.05,
		paper: color.NRGBA{R: 228, G: 216, B: 182, A: 255}, ink: color.NRGBA{R: 30, G: 42, B: 92, A: 255}, rules: color.NRGBA{R: 84, G: 116, B: 140, A: 70},
	},
}

// noteView shows the note in the player's hand.
type noteView struct {
	world *ecs.World
	note  ecs.Note
	// raised is from 0 to 1.
	raised float64
	// sheet is the note as it is set for a window of a size.
	sheet *ebiten.Image
	size  image.Point
}

// Notes returns a layer that shows the page which the player holds, while standing still to read it.
func Notes(world *ecs.World) window.Layer {
	n := &noteView{world: world}
	return window.Layer{Ticked: n.follow, Draw: n.draw}
}

func (n *noteView) follow() {
	note, thing := story.HeldNote(n.world)
	walker, _ := ecs.Walkers.Read(n.world, ecs.PlayerID)
	step := -ecs.TickSeconds / raiseSeconds
	if thing != ecs.None && walker.Wish.Len() < readingPace {
		step = -step
	}
	if n.raised = geom.Clamp(n.raised+step, 0, 1); thing != ecs.None && note != n.note {
		n.note, n.sheet = note, nil
	}
}

func (n *noteView) draw(target *ebiten.Image) {
	if n.raised == 0 {
		return
	}
	whole := target.Bounds()
	t := ThemeFor(whole.Size())
	room := strip(whole, t.Px(noteHeadroom), whole.Dy()-t.Px(noteHeadroom+noteFootroom))
	if n.sheet == nil || n.size != whole.Size() {
		n.sheet, n.size = t.setNote(n.note, room.Dy()), whole.Size()
	}
	const across = 0.36 // of the spare width lies to its left, which keeps it clear of the player's hand
	size, shown := n.sheet.Bounds().Size(), geom.Smoothstep(0, 1, n.raised)
	box := column(centred(room, size.Y), int(across*float64(whole.Dx()-size.X)), size.X)
	box = box.Add(image.Pt(0, int((1-shown)*float64(whole.Dy()-box.Min.Y))))
	for spread := range 6 {
		fill(target, box.Inset(-t.Px(float64(1+spread))).Add(image.Pt(t.Px(2), t.Px(4))), color.NRGBA{A: 18})
	}
	stretch(target, n.sheet, box, color.White)
}

// setNote sets a note on a sheet no taller than some pixels, in the largest letters that fit.
func (t Theme) setNote(note ecs.Note, tallest int) *ebiten.Image {
	style, known := stationeries[note.Style]
	if !known {
		style = stationeries["typed"]
	}
	words := []rune(note.Text)
	width, margin := t.Px(noteWidth), t.Px(noteMargin)
	var heading, body pen
	var title, lines []string
	height, leading := tallest+1, 0
	for points := noteLetters * style.letters; height > tallest && points >= noteSmallest; points-- {
		heading, body = t.pen(style.heading, 1.15*points, style.ink), t.pen(style.body, points, style.ink)
		if note.Title != "" {
			title = append(heading.wrap(note.Title, width-2*margin), "")
		}
		lines, leading = body.wrap(string(words[:min(len(words), longestNote)]), width-2*margin), t.Px(1.5*points)
		height = (len(title)+len(lines))*leading + 2*margin
	}
	sheet := ebiten.NewImageFromImage(paper(image.Pt(width, max(1, min(tallest, max(height, t.Px(minNoteHeight))))), style.paper))
	text := sheet.Bounds().Inset(margin)
	if style.rules.A > 0 {
		for y := margin + leading*5/6; y < sheet.Bounds().Dy()-leading/2; y += leading {
			fill(sheet, strip(sheet.Bounds(), y, 1), style.rules)
		}
		fill(sheet, column(sheet.Bounds(), margin*3/4, 1), color.NRGBA{R: 176, G: 64, B: 56, A: 110})
	} else if len(title) > 0 {
		fill(sheet, strip(text, (len(title)-1)*leading+leading/4, t.Px(1.5)), style.ink)
	}
	for i, line := range title {
		heading.writeProse(sheet, line, strip(text, i*leading, leading))
	}
	for i, line := range lines {
		body.writeProse(sheet, line, strip(text, (len(title)+i)*leading, leading))
	}
	return sheet
}

// paper returns a blank sheet that has lain about: grained, browned towards its edges, and once folded.
func paper(size image.Point, colour color.NRGBA) *image.NRGBA {
	const grain, browning, crease = 0.025, 0.16, 0.06 // each is the most light that it takes
	sheet, chance := image.NewNRGBA(image.Rectangle{Max: size}), rand.New(rand.NewPCG(1, 1))
	clean := func(at, length int) float64 {
		const stained = 0.07 // of its width
		return 1 - 0.6*math.Exp(-float64(min(at, length-1-at))/(stained*float64(size.X)))
	}
	for y := range size.Y {
		fold := float64(y-size.Y/2) / float64(size.X)
		for x := range size.X {
			stain := browning * (1 - clean(x, size.X)*clean(y, size.Y))
			light := 1 - grain*chance.Float64()
			if fold >= 0 {
				light -= crease * (1 - geom.Smoothstep(0, 0.1, fold))
			}
			shade := func(channel uint8, stained float64) uint8 { return uint8(float64(channel) * (light - stained*stain)) }
			sheet.SetNRGBA(x, y, color.NRGBA{R: shade(colour.R, 0.6), G: shade(colour.G, 0.9), B: shade(colour.B, 1.4), A: 255})
		}
	}
	return sheet
}
