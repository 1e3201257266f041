package story

import (
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/navigation"
	"github.com/cycad-engine/cycad/systems/navigation/navmesh"
)

// What the player can do, in metres. Each errs on the low side: a thing that comes back too readily does no harm.
const (
	hipHeight, crouchedHeight = 1.05, 1.1
	jumpHeight, jumpLength    = 1.2, 2.5
	wadeDepth                 = 1.5
	// The hand reaches armReach over the ground, and from armLow below the feet to armHigh above.
	armReach, armLow, armHigh = 1.0, 0.5, 2.0
	eyeHeight                 = 1.6
)

const (
	// searchHorizon is how much nearer, in metres, a way to a distant thing must get for it to count as a way.
	searchHorizon = 80
	// The way to a thing at rest is looked for again after foundTicks or, if there was none, after doubtTicks.
	foundTicks, doubtTicks = 15 * ecs.TickRate, 2 * ecs.TickRate
)

// Wayfinder searches for paths a little at a time, as [navigation.Navigator] does.
type Wayfinder interface {
	Ask(owner ecs.ID, request navmesh.Request) navigation.Answer
}

// inquiry is the question whether the player can get to a thing.
type inquiry struct {
	// Asking is set while a search runs from From, where the player's feet were, to Goal.
	Asking bool      `cbor:"Asking,omitempty"`
	From   geom.Vec3 `cbor:"From"`
	Goal   geom.Vec3 `cbor:"Goal"`
	// NoWay is the last answer, and NextAt the tick from which to ask again.
	NoWay  bool  `cbor:"NoWay,omitempty"`
	NextAt int64 `cbor:"NextAt,omitempty"`
}

// outOfReach returns the last answer about a thing at rest, and asks again if that is due.
// It asks only while the player stands on something that will stay, since from the top of a crate there may be no way anywhere.
func (k *Keeper) outOfReach(d *ward) bool {
	w := k.world
	walker, walks := ecs.Walkers.Read(w, ecs.PlayerID)
	if k.Ways == nil || !walks {
		return false
	}
	player, _ := ecs.Transforms.Read(w, ecs.PlayerID)
	feet := player.Position.XY().At(walker.Feet)
	switch {
	case k.inReach(feet, d.ID) || walker.Floor.ID == d.ID:
		d.Search = inquiry{}
	case !d.Search.Asking && w.Tick() >= d.Search.NextAt && walker.Grounded && walker.Floor.Layer != ecs.LooseLayer:
		d.Search.Asking, d.Search.From, d.Search.Goal = true, feet, d.Last.XY().At(k.boundsOf(d.ID).Min.Z)
	}
	return d.Search.NoWay
}

// pursue goes on with a search.
func (k *Keeper) pursue(d *ward) {
	const within = 0.2 // metres: less than the player's radius, so that the far side of a thin wall is not near enough
	w := k.world
	body, walks := navmesh.BodyOf(w, ecs.PlayerID)
	if !walks || k.Ways == nil || !w.Exists(d.ID) {
		d.Search = inquiry{}
		return
	}
	body.Hip, body.Size.Height, body.Size.Wade, body.LeapHeight, body.LeapLength = hipHeight, crouchedHeight, wadeDepth, jumpHeight, jumpLength
	answer := k.Ways.Ask(d.ID, navmesh.Request{Body: body, From: d.Search.From, Goal: navmesh.Goal{At: d.Search.Goal, Within: within}, Horizon: searchHorizon})
	switch {
	case !answer.Ready:
	case answer.Path.Unreachable && !k.inReach(answer.Path.End(d.Search.From), d.ID):
		d.Search = inquiry{NoWay: true, NextAt: w.Tick() + doubtTicks}
	default:
		d.Search = inquiry{NextAt: w.Tick() + foundTicks}
	}
}

// inReach reports whether the player could take a thing, standing at a place.
func (k *Keeper) inReach(feet geom.Vec3, id ecs.ID) bool {
	bounds, eye := k.boundsOf(id), feet.Add(geom.Vec3{Z: eyeHeight})
	nearest := eye.Max(bounds.Min).Min(bounds.Max)
	if nearest.XY().Dist(feet.XY()) > armReach || nearest.Z < feet.Z-armLow || nearest.Z > feet.Z+armHigh {
		return false
	}
	const graze = 0.05 // metres by which a ray may fall short, on what the thing lies on
	for _, height := range [...]float64{eyeHeight, crouchedHeight / 2} {
		from := feet.Add(geom.Vec3{Z: height})
		if hit, blocked := k.physics.Ray(from, nearest, ecs.Filter{Skip: ecs.LooseLayer | ecs.WalkerLayer}); !blocked || hit.Distance > from.Dist(nearest)-graze {
			return true
		}
	}
	return false
}
