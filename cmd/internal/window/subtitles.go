package window

import (
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// maxSubtitles is how many speakers are shown at once.
	maxSubtitles = 3
	// shortestSubtitle is the time, in seconds, that it takes to notice and read one word.
	shortestSubtitle = 1.0
)

type subtitle struct {
	speaker ecs.ID
	text    string
	until   float64 // the world's time, so that a pause holds it
}

type subtitles struct {
	world *ecs.World
	shown []subtitle // oldest first
}

// Subtitles returns a layer that shows speech at the bottom of the picture.
func Subtitles(world *ecs.World) Layer {
	s := &subtitles{world: world}
	return Layer{Ticked: s.listen, Draw: s.draw}
}

func (s *subtitles) listen() {
	now := s.world.Time()
	for _, speech := range ecs.Speeches.Read(s.world) {
		if speech.Text != "" {
			s.shown = slices.DeleteFunc(s.shown, func(old subtitle) bool { return old.speaker == speech.Speaker })
			s.shown = append(s.shown, subtitle{speech.Speaker, speech.Text, now + max(speech.Seconds, shortestSubtitle)})
		}
	}
	s.shown = slices.DeleteFunc(s.shown, func(old subtitle) bool { return old.until <= now })
	s.shown = s.shown[max(0, len(s.shown)-maxSubtitles):]
}

func (s *subtitles) draw(target *ebiten.Image) {
	const widthShare = 0.8
	size, letters := extent(target), proseSize(target)
	bottom := geom.V2(size.X/2, size.Y-2*letters)
	for _, line := range slices.Backward(s.shown) {
		bottom.Y -= Label{Text: line.text, Size: letters, Width: widthShare * size.X, Anchor: geom.V2(0.5, 1)}.Draw(target, bottom).Y
	}
}
