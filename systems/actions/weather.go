package actions

import (
	"cmp"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// weatherState holds what actions have made of the time of day, the rain and the mist. What is nil follows the level.
type weatherState struct {
	Clock *gradual[asset.Clock] `cbor:"Clock,omitempty"`
	Rain  *gradual[float64]     `cbor:"Rain,omitempty"`
	Mist  *gradual[asset.Mist]  `cbor:"Mist,omitempty"`
}

// gradual is a change from one value to another, between two moments in seconds of play.
type gradual[T any] struct {
	From  T       `cbor:"From"`
	To    T       `cbor:"To"`
	Start float64 `cbor:"Start"`
	End   float64 `cbor:"End"`
}

func (g *gradual[T]) underWay(now float64) bool { return g != nil && now < g.End }

// at returns the value at a moment, or the level's own if there is no change.
func (g *gradual[T]) at(now float64, own T, between func(from, to T, share float64) T) T {
	switch {
	case g == nil:
		return own
	case g.underWay(now):
		return between(g.From, g.To, geom.Smoothstep(g.Start, g.End, now))
	}
	return g.To
}

// goal returns where the change ends, or the level's own value if there is none.
func (g *gradual[T]) goal(own T) T {
	if g == nil {
		return own
	}
	return g.To
}

func (w *weatherState) underWay(now float64) bool {
	return w.Clock.underWay(now) || w.Rain.underWay(now) || w.Mist.underWay(now)
}

// change starts the changes that an action asks for.
func (w *weatherState) change(a *asset.SetAir, level asset.Environment, now float64) {
	current, end := w.over(level, now), now+a.Seconds
	if a.Time != (asset.TimeKeys{}) {
		to := a.Time.Over(current.Clock, now)
		from := to
		from.Hour -= asset.Clock{Set: true, Hour: to.Hour - current.Clock.At(now)}.At(0) // so that it runs forward
		w.Clock = &gradual[asset.Clock]{from, to, now, end}
	}
	if a.Rain.Amount != nil {
		w.Rain = &gradual[float64]{current.Rain, *a.Rain.Amount, now, end}
	}
	if a.Mist != (asset.MistKeys{}) {
		w.Mist = &gradual[asset.Mist]{current.Mist, a.Mist.Over(w.Mist.goal(level.Mist)), now, end}
	}
}

// over returns an environment with the weather of a moment.
func (w *weatherState) over(e asset.Environment, now float64) asset.Environment {
	e.Clock, e.Rain, e.Mist = w.Clock.at(now, e.Clock, betweenClocks), w.Rain.at(now, e.Rain, geom.Lerp), w.Mist.at(now, e.Mist, betweenMists)
	return e
}

func betweenClocks(from, to asset.Clock, share float64) asset.Clock {
	to.Hour = geom.Lerp(from.Hour, to.Hour, share)
	return to
}

// betweenMists blends their thickness, so that a mist gathers and lifts in its own place.
func betweenMists(from, to asset.Mist, share float64) asset.Mist {
	thickness := func(m asset.Mist) float64 {
		if m.Half <= 0 {
			return 0
		}
		return 1 / m.Half
	}
	blended := geom.Lerp(thickness(from), thickness(to), share)
	if from.Half <= 0 {
		from = to
	}
	if blended <= 0 {
		return asset.Mist{Height: to.Height, Depth: to.Depth}
	}
	depth := geom.Lerp(cmp.Or(from.Depth, asset.DefaultMistDepth), cmp.Or(to.Depth, asset.DefaultMistDepth), share)
	return asset.Mist{Half: 1 / blended, Height: geom.Lerp(from.Height, to.Height, share), Depth: depth}
}
