package actions

import (
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// flipbooks are on things that an action has animated.
var flipbooks = ecs.NewComponent[flipbook]("flipbook")

// flipbook advances the frame of a thing's [ecs.Appearance]. [asset.Animate] describes most of it.
type flipbook struct {
	Frames   int     `cbor:"Frames"`
	Split    int     `cbor:"Split"`
	StopAt   int     `cbor:"StopAt"`
	Interval float64 `cbor:"Interval"`
	// Age is the seconds for which the frame has shown.
	Age float64 `cbor:"Age"`
}

func animate(call *ecs.ActionCall, a asset.Animate) error {
	w := call.World
	for _, id := range call.Things(a.Things...) {
		book := flipbooks.Get(w, id)
		if book == nil {
			book = flipbooks.Set(w, id, flipbook{StopAt: -1})
		}
		book.Frames = frameCount(ecs.Drawings.Get(w, id))
		set(&book.Interval, a.Interval)
		set(&book.Split, a.Split)
		set(&book.StopAt, a.StopAt)
		if a.Frame != nil {
			appearanceOf(w, id).Frame, book.Age = geom.Clamp(*a.Frame, 0, max(0, book.Frames-1)), 0
		}
	}
	return nil
}

func frameCount(drawing *asset.Drawing) (count int) {
	if drawing == nil || drawing.Model == nil || len(drawing.Model.Details) == 0 {
		return 0
	}
	for _, part := range drawing.Model.Details[0].Mesh.Parts {
		if part.Surface != nil {
			count = max(count, len(part.Surface.Frames))
		}
	}
	return count
}

// stepFlipbooks moves each flipbook on, by one frame a tick at most.
func stepFlipbooks(w *ecs.World) {
	for id, book := range flipbooks.All(w) {
		appearance := appearanceOf(w, id)
		if book.Interval <= 0 || book.Frames == 0 || appearance.Frame == book.StopAt {
			continue
		}
		book.Age += ecs.TickSeconds
		if book.Age >= book.Interval {
			book.Age, appearance.Frame = min(book.Age-book.Interval, book.Interval), book.after(appearance.Frame)
		}
	}
}

// after returns the frame that follows one, within its loop.
func (b *flipbook) after(frame int) int {
	first, end := 0, b.Frames
	if b.Split > 0 && b.Split < end {
		if frame < b.Split {
			end = b.Split
		} else {
			first = b.Split
		}
	}
	if frame+1 >= end {
		return first
	}
	return frame + 1
}
