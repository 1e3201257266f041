package ecs

import (
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/schema"
)

// The behaviours base:patrol and base:guard act on these.
var (
	// Patrols are on animals that walk a route.
	Patrols = NewComponent[Patrol]("patrol", Needs(Creatures),
		Help("A route that an animal walks whenever nothing more pressing, such as prey or a threat, draws it off."))
	// Guards are on animals that keep to a post.
	Guards = NewComponent[Guard]("guard", Needs(Creatures),
		Help("A post at which an animal stands watch, and from which it chases nothing far."))
)

// maxPatrolPoints bounds a route, which a script reads whole.
const maxPatrolPoints = 256

// Patrol is a route of waypoints.
type Patrol struct {
	Points []geom.Vec2 `cbor:"Points" key:"points,required" unit:"metres" help:"The waypoints, in order."`
	Route  string      `cbor:"Route" key:"route" choices:"loop,back_and_forth,once" default:"loop" help:"What it does at the last. After once, it stays there."`
	Pace   string      `cbor:"Pace" key:"pace" choices:"walk,trot,run" default:"walk" help:"How fast it goes."`
	Pause  float64     `cbor:"Pause" key:"pause" unit:"seconds" range:"0,3600" help:"How long it stands at each."`
}

// Complete implements [schema.Completer].
func (p *Patrol) Complete(given schema.Keys) {
	if given.Has("points") && (len(p.Points) == 0 || len(p.Points) > maxPatrolPoints) {
		given.Errorf("points", "there must be from 1 to %d, not %d", maxPatrolPoints, len(p.Points))
	}
}

// Relocated implements [asset.Relocatable].
func (p *Patrol) Relocated(r asset.Relocation) any {
	moved := *p
	moved.Points = make([]geom.Vec2, len(p.Points))
	for i, point := range p.Points {
		moved.Points[i] = r.Frame.Apply(point.At(0)).XY()
	}
	return &moved
}

// Guard is a post.
type Guard struct {
	Position *geom.Vec2 `cbor:"Position" key:"position" unit:"metres" help:"Where it is. Left out, where the animal starts."`
	Heading  *float64   `cbor:"Heading" key:"heading" unit:"degrees" help:"The way that the animal faces there. Left out, as it starts."`
	Radius   float64    `cbor:"Radius" key:"radius" unit:"metres" default:"25" range:"1,100000" help:"How far from it the animal goes before it turns back."`
}

// Relocated implements [asset.Relocatable].
func (g *Guard) Relocated(r asset.Relocation) any {
	moved := *g
	if g.Position != nil {
		moved.Position = new(r.Frame.Apply(g.Position.At(0)).XY())
	}
	if g.Heading != nil {
		moved.Heading = new(*g.Heading + r.Frame.Rotation.Heading())
	}
	return &moved
}
