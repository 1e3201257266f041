package window

import (
	"fmt"
	"image/color"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render"
	"github.com/cycad-engine/cycad/systems/script"
)

const (
	// editCheck is how often scripts' files are looked at, and newsTime how long a reload or an error shows.
	editCheck, newsTime = 400 * time.Millisecond, 6 * time.Second
	// codeSize and codeMargin are in points.
	codeSize, codeMargin = 13, 8
)

var (
	pathLine       = color.NRGBA{R: 90, G: 255, B: 120, A: 255}
	seenLine       = color.NRGBA{R: 255, G: 80, B: 60, A: 255}
	rememberedLine = color.NRGBA{R: 255, G: 220, B: 70, A: 255}
	fieldLine      = color.NRGBA{R: 90, G: 220, B: 255, A: 255}
)

type workbench struct {
	play    *Play
	world   *ecs.World
	scripts *script.Host
	console console

	checked, announced time.Time
	news               string
	errors             int

	selected ecs.ID
	costs    string
	costedAt int64
}

// Workbench returns a layer for modders. It reloads scripts as they are saved and shows their errors.
// F7 shows the mind of the animal being looked at, and the key left of 1 opens the Lua console.
func Workbench(play *Play, scripts *script.Host) Layer {
	b := &workbench{play: play, world: play.world, scripts: scripts, console: console{scripts: scripts}}
	return Layer{Input: b.input, Frame: b.frame, Scene: b.mark, Draw: b.draw}
}

func (b *workbench) input(*Window) bool {
	if Key(ebiten.KeyF7).Pressed() {
		b.play.ShowMinds = !b.play.ShowMinds
	}
	return b.console.input()
}

func (b *workbench) frame() {
	if time.Since(b.checked) > editCheck {
		b.checked = time.Now()
		outcomes, errors := b.scripts.Reload(), b.scripts.Errors()
		if len(outcomes) == 0 && len(errors) > b.errors {
			outcomes = errors[len(errors)-1:]
		}
		b.errors = len(errors)
		if len(outcomes) > 0 {
			b.news, b.announced = strings.Join(outcomes, "\n"), b.checked
		}
	}
	if b.play.ShowMinds || b.console.open {
		b.pick()
	}
	if ticks := b.world.Tick() - b.costedAt; ticks >= ecs.TickRate {
		const maxShown = 6
		b.costs, b.costedAt = fmt.Sprintf("%-24s %7s %6s", "script, each tick", "instr.", "ms"), b.world.Tick()
		for i, cost := range b.scripts.TakeCosts() {
			if cost.Stopped {
				b.costs += fmt.Sprintf("\n%-24.24s stopped", cost.Name)
			} else if i < maxShown && cost.Instructions > 0 {
				b.costs += fmt.Sprintf("\n%-24.24s %7d %6.3f", cost.Name, int64(cost.Instructions)/ticks, cost.Time.Seconds()*1000/float64(ticks))
			}
		}
	}
}

// pick selects the animal nearest the middle of the view. One that is selected stays so until another is looked at.
func (b *workbench) pick() {
	const squarely = 0.15 // radians, roughly
	view, _ := ecs.ViewOf(b.world)
	least := math.Inf(1)
	if b.world.Exists(b.selected) {
		least = squarely
	}
	for id := range ecs.AIStates.All(b.world) {
		way := ecs.Transforms.Get(b.world, id).Position.Sub(view.Eye).Normalize()
		if off := way.Dist(view.Rotation().Forward()); off < least {
			b.selected, least = id, off
		}
	}
	b.scripts.Watch(b.selected)
}

func (b *workbench) mark(scene *render.Scene) {
	w, id := b.world, b.selected
	route, perception, intent := ecs.Routes.Get(w, id), ecs.Perceptions.Get(w, id), ecs.Intents.Get(w, id)
	at, mind := ecs.Transforms.Get(w, id), ecs.Minds.Get(w, id)
	if b.play.ShowMinds {
		b.scripts.ShowLines(scene)
	}
	if !b.play.ShowMinds || mind == nil || route == nil || perception == nil || intent == nil {
		return
	}
	line := func(from, to geom.Vec3, colour color.NRGBA) geom.Vec3 {
		scene.Lines = append(scene.Lines, render.Line{From: from, To: to, Colour: colour, OnTop: true})
		return to
	}
	if from := at.Position; intent.Goal.Set {
		for _, corner := range route.Corners {
			from = line(from, corner, pathLine)
		}
		line(from, intent.Goal.At, pathLine)
	}
	for _, known := range perception.Known {
		if known.Visible {
			line(at.Position, known.Where, seenLine)
		} else {
			line(at.Position, known.Where, rememberedLine)
		}
	}
	const pieces = 24
	rim := at.Position
	for i := range pieces + 1 {
		heading := at.Rotation.Heading() + mind.FieldOfView*(float64(i)/pieces-0.5)
		rim = line(rim, at.Position.Add(geom.Facing(heading).Scale(mind.Sight).At(0)), fieldLine)
	}
	line(rim, at.Position, fieldLine)
}

func (b *workbench) draw(target *ebiten.Image) {
	size := extent(target)
	if b.play.ShowMinds {
		label := Label{Text: b.describe() + "\n" + b.costs, Size: Pixels(codeSize), Fixed: true, Anchor: geom.V2(1, 0)}
		label.Draw(target, geom.V2(size.X-Pixels(codeMargin), Pixels(codeMargin)))
	}
	if b.console.open {
		b.console.draw(target)
	} else if time.Since(b.announced) < newsTime {
		label := Label{Text: b.news, Size: Pixels(codeSize), Fixed: true, Width: size.X - 4*Pixels(codeMargin), Anchor: geom.V2(0, 1)}
		label.Draw(target, geom.V2(Pixels(codeMargin), size.Y-Pixels(codeMargin)))
	}
}

func (b *workbench) describe() string {
	w, id := b.world, b.selected
	thought, perception, route := ecs.AIStates.Get(w, id), ecs.Perceptions.Get(w, id), ecs.Routes.Get(w, id)
	if thought == nil || perception == nil || route == nil {
		return "There is no animal to show.\n"
	}
	var text strings.Builder
	bar := func(name string, value float64) {
		fmt.Fprintf(&text, "  %-20.20s %5.2f %s\n", name, value, strings.Repeat("|", int(10*geom.Clamp(value, 0, 1))))
	}
	doing := thought.Behaviour
	if !thought.Thinking(w, id) {
		doing = "not thinking"
	} else if route.Unreachable {
		doing += ", goal unreachable"
	}
	fmt.Fprintf(&text, "%s: %s\nscores\n", w.Name(id), doing)
	for _, score := range b.scripts.Scores(id) {
		if score.Value > 0 {
			bar(score.Behaviour, score.Value)
		}
	}
	text.WriteString("drives\n")
	for _, name := range slices.Sorted(maps.Keys(thought.Drives)) {
		bar(name, thought.Drives[name])
	}
	text.WriteString("senses\n")
	ago := func(tick int64) float64 { return float64(w.Tick()-tick) * ecs.TickSeconds }
	for _, known := range perception.Known {
		fmt.Fprintf(&text, "  %-20.20s %-6s %2.0f s ago\n", w.Name(known.ID), known.Sense, ago(known.Tick))
	}
	if perception.HeardAt != 0 {
		fmt.Fprintf(&text, "  heard %-21.21s %2.0f s ago\n", perception.Heard.Kind, ago(perception.HeardAt))
	}
	return text.String()
}
