package trigger

import (
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// flipbooks are on things that a trigger has animated.
var flipbooks = ecs.NewComponent[flipbook]("flipbook")

// flipbook turns the frame of a thing's [ecs.Appearance]. [asset.Animate] describes most of it.
type flipbook struct {
	Frames int `cbor:"Frames"`
	Split  int `cbor:"Split"`
	StopAt int `cbor:"StopAt"`
	// Age is the seconds for which the frame has shown.
	Interval float64 `cbor:"Interval"`
	Age      float64 `cbor:"Age"`
}

func (s *Triggers) animate(id ecs.ID, a asset.Animate) {
	book := flipbooks.Get(s.world, id)
	if book == nil {
		book = flipbooks.Set(s.world, id, flipbook{Frames: frameCount(s.world.Prefab(id)), StopAt: -1})
	}
	set(&book.Interval, a.Interval)
	set(&book.Split, a.Split)
	set(&book.StopAt, a.StopAt)
	if a.Frame != nil {
		s.appearance(id).Frame, book.Age = geom.Clamp(*a.Frame, 0, max(0, book.Frames-1)), 0
	}
}

func frameCount(prefab *asset.Prefab) (count int) {
	if prefab == nil || prefab.Model == nil || len(prefab.Model.Details) == 0 {
		return 0
	}
	for _, part := range prefab.Model.Details[0].Mesh.Parts {
		if part.Surface != nil {
			count = max(count, len(part.Surface.Frames))
		}
	}
	return count
}

// turnPages moves each flipbook on, by one frame a tick at most.
func (s *Triggers) turnPages() {
	for id, book := range flipbooks.All(s.world) {
		look := s.appearance(id)
		if book.Interval <= 0 || book.Frames == 0 || look.Frame == book.StopAt {
			continue
		}
		if book.Age += ecs.TickSeconds; book.Age < book.Interval {
			continue
		}
		first, end := 0, book.Frames
		if book.Split > 0 && book.Split < end {
			if look.Frame < book.Split {
				end = book.Split
			} else {
				first = book.Split
			}
		}
		if book.Age, look.Frame = min(book.Age-book.Interval, book.Interval), look.Frame+1; look.Frame >= end {
			look.Frame = first
		}
	}
}
