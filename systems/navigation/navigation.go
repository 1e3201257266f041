// Package navigation steers each thinking creature to the goal of its intent: along a path over the [navmesh], round
// other creatures, and out of places where it is stuck. It also keeps them from walking off drops and into deep water.
//
// Planning has an allowance of counted work in each tick. Over open ground it needs no mesh, and costs next to nothing.
package navigation

import (
	"errors"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/internal/nearby"
	"github.com/cycad-engine/cycad/systems/navigation/navmesh"
)

// cellWidth, in metres, suits the distance at which creatures look for each other.
const cellWidth = 16.0

// farthest is how far from the origin, in metres, a goal can be and be planned for.
const farthest = 1e6

// Physics is what navigation needs of the physical world.
type Physics interface {
	navmesh.Physics
	Ground(from geom.Vec3, depth float64, filter ecs.Filter) (ecs.Hit, bool)
	OverlapSphere(found []ecs.Solid, centre geom.Vec3, radius float64, filter ecs.Filter) []ecs.Solid
	OverlapBox(found []ecs.Solid, box geom.Box, filter ecs.Filter) []ecs.Solid
	Water(at geom.Vec2) (height float64, ok bool)
}

// agents are the entities that navigation steers. Fliers and swimmers find their own way.
var agents = ecs.NewQuery(ecs.Routes, ecs.Intents, ecs.Walkers).Without(ecs.Journeys)

// Navigator plans the paths of one world.
type Navigator struct {
	world   *ecs.World
	physics Physics
	mesh    *navmesh.Mesh
	state   state
	// cold is set from the loading of a save until its tiles have been built again.
	cold bool
	grid nearby.Grid
	// travelling are those that need guiding in this tick, in id order.
	travelling []agent
	// stood has where some stood before physics moved them in this tick.
	stood []foothold
}

// state is what is saved besides each creature's trip.
type state struct {
	// Tasks are the searches under way, oldest first.
	Tasks []task `cbor:"Tasks"`
	// Spent is the work done so far in this tick.
	Spent int `cbor:"Spent"`
	// Next is the first creature to be served in the next tick, so that none waits for ever.
	Next   ecs.ID         `cbor:"Next"`
	Ledger navmesh.Ledger `cbor:"Ledger"`
}

// agent is one creature during one tick.
type agent struct {
	*trip
	id     ecs.ID
	route  *ecs.Route
	intent *ecs.Intent
	walker *ecs.Walker
	at     *geom.Transform
	here   geom.Vec2
	// asking is set if it needs a new path.
	asking bool
}

func (a *agent) feet() geom.Vec3 { return a.here.At(a.walker.Feet) }

// New returns the navigator of a world that has yet to be populated.
func New(w *ecs.World, physics Physics) *Navigator {
	n := &Navigator{world: w, physics: physics, mesh: navmesh.New(w, physics), grid: nearby.Grid{Cell: cellWidth}}
	ecs.RegisterFunc(w, "navigation", n.save, n.restore)
	return n
}

// System returns the part of the tick that sets each intent's way. It must run after scripts and before locomotion.
func (n *Navigator) System() ecs.System {
	return ecs.System{Name: "navigation", Step: n.step, Observers: []ecs.Observer{ecs.Routes.Observe(ecs.Hooks[ecs.Route]{Removed: n.release})}}
}

func (n *Navigator) save() (state, error) {
	saved := n.state
	saved.Ledger = n.mesh.Ledger()
	return saved, nil
}

func (n *Navigator) restore(saved state) error {
	if len(saved.Tasks) > maxSearches+maxQueries || slices.ContainsFunc(saved.Tasks, func(t task) bool { return t.Search == nil || !t.Search.Valid() }) {
		return errors.New("a search for a path is damaged")
	}
	if err := n.mesh.Restore(saved.Ledger); err != nil {
		return err
	}
	n.state, n.cold = state{Tasks: saved.Tasks, Spent: geom.Clamp(saved.Spent, 0, tickWork), Next: saved.Next}, true
	return nil
}

// release lets a creature that has lost its route go straight for its goal.
func (n *Navigator) release(id ecs.ID, _ *ecs.Route) {
	trips.Remove(n.world, id)
	if intent := ecs.Intents.Get(n.world, id); intent != nil {
		unguide(intent)
	}
}

// unguide takes back all that navigation tells locomotion.
func unguide(intent *ecs.Intent) {
	intent.Via, intent.Remaining, intent.SpeedLimit, intent.Reverse = ecs.OptionalPoint{}, 0, 0, false
}

// looks reports whether this tick is a creature's turn to look about it.
func (n *Navigator) looks(id ecs.ID) bool { return (n.world.Tick()+int64(id))%lookTicks == 0 }

// cruising reports whether a creature is making straight for its goal over open ground, as it can without help.
func (a *agent) cruising() bool {
	const minSpeed = 0.3 // metres a second
	if !a.Open || a.Waiting || a.Ashore || len(a.Legs) == 0 || a.Swerve != 0 || a.Hemmed || a.Progress.Backing > 0 {
		return false
	}
	way := a.intent.Goal.At.XY().Sub(a.here)
	return a.walker.Velocity.XY().Dot(way) > minSpeed*way.Len()
}

func (n *Navigator) step() {
	w := n.world
	if n.cold {
		n.mesh.Warm()
		n.cold = false
	}
	if w.Tick()%ecs.TickRate == 0 {
		n.mesh.Trim()
	}
	n.travelling = n.travelling[:0]
	for id := range agents.All(w) {
		if a, ok := n.agent(id); ok && n.review(&a) {
			n.travelling = append(n.travelling, a)
		}
	}
	n.serve()
	if len(n.travelling) > 0 {
		n.grid.Fill(w)
	}
	for i := range n.travelling {
		n.follow(&n.travelling[i])
	}
}

// agent gathers a creature's components, and reports whether it needs guiding in this tick.
func (n *Navigator) agent(id ecs.ID) (agent, bool) {
	w := n.world
	a := agent{trip: trips.Get(w, id), id: id, intent: ecs.Intents.Get(w, id), walker: ecs.Walkers.Get(w, id)}
	unguide(a.intent)
	hasGoal := a.intent.Goal.Set && a.intent.Goal.At.Dot(a.intent.Goal.At) < farthest*farthest
	if len(a.walker.Segments) == 0 || !hasGoal && !outOfDepth(a.walker) && (a.trip == nil || !a.Ashore) {
		if a.trip != nil && a.UnderWay {
			a.halt(ecs.Routes.Get(w, id))
		}
		return a, false
	}
	if a.trip == nil {
		a.trip = trips.Set(w, id, trip{})
	}
	a.at = ecs.Transforms.Get(w, id)
	a.here = a.at.Position.XY()
	if hasGoal && !n.looks(id) && a.cruising() {
		a.Progress.Headway, a.Progress.Stalled = 0, 0
		return a, false
	}
	a.route = ecs.Routes.Get(w, id)
	if a.Ashore == hasGoal {
		a.halt(a.route)
		a.Ashore = !hasGoal
	}
	return a, true
}
