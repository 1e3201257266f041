// Package script runs the Lua of mods and levels: the minds of animals, and whatever else listens to the game.
// It also runs pilots and scenario tests, which play a game from outside.
//
// Each mod has a Lua state of its own. A save holds all of it (save.go). When the mod's files change,
// its top level runs again and its storage, memories and timers are carried over (upgrade.go).
//
// The API is declared once, in the tables of the files api_*.go. Those give the bindings, [Reference] and [Annotations].
package script

import (
	"fmt"
	"io"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/mods"
	"github.com/cycad-engine/cycad/systems/navigation"
)

// Physics is what scripts can ask of the physical world.
type Physics interface {
	navigation.Physics
	Ray(from, to geom.Vec3, filter ecs.Filter) (ecs.Hit, bool)
	SolidsOf(found []ecs.Solid, id ecs.ID) []ecs.Solid
}

// Host runs the scripts of one game.
type Host struct {
	// LevelID and Backdrop are what cycad.level_id and cycad.backdrop give.
	LevelID  string
	Backdrop bool
	// Environment returns the air of the moment. Without it, scripts are given the level's own.
	Environment func() *asset.Environment

	world   *ecs.World
	physics Physics
	ways    wayfinder
	log     io.Writer
	mods    []*mods.Mod
	// declared is what the Go program adds to the API.
	declared []Declaration

	programs []*program // in load order, the level's last
	// paused holds the saved state of mods that are not loaded, or whose code does not load, for their return.
	paused map[string]savedProgram
	// behaviours are those of all programs, in load order. Several may share a name: see behaviourFor.
	behaviours []*callback
	byName     map[string][]*callback
	controls   []Control
	// lineages caches each species with those that it extends, and spareSheet is room for the next animal's scores.
	lineages   map[string][]string
	spareSheet []Score
	// wrapping is the wrapper that is running, if any.
	wrapping performance
	// settingUp is set while a top level calls another mod, and filtering while handlers judge a harm.
	settingUp, filtering bool
	// totalFuel counts the instructions of all callbacks.
	totalFuel int
	// meddlings counts the calls by which tests may have changed the game.
	meddlings int
	// optionValues holds every option of the loaded mods, by mod:name.
	optionValues map[string]string
	state        hostState
	// fresh is set while the programs have run only their top levels.
	fresh          bool
	errors, losses []string
	// transcript holds the latest lines of the log, for a console.
	transcript []string
	// watched is the animal that the console calls self.
	watched ecs.ID
	lines   []drawnLine
	shores  *shores
	console *program
}

// hostState is what is saved besides each program's own.
type hostState struct {
	Started bool `cbor:"Started"`
	// Spawned lists the entities that have yet to be announced, and Messages those yet to be delivered.
	Spawned  []ecs.ID  `cbor:"Spawned"`
	Messages []message `cbor:"Letters"`
	// Learnt lists what scripts have made animals learn, until they have had the notice events.
	Learnt []ecs.Sighting `cbor:"Learnt,omitempty"`
	// Emitted and Switches are events that have yet to be delivered.
	Emitted  []emitted  `cbor:"Emitted,omitempty"`
	Switches []switched `cbor:"Switches,omitempty"`
	// Questions wait for the player's answers. The first is open.
	Questions []Question `cbor:"Questions,omitempty"`
	// Options are the mods', by mod:name.
	Options map[string]string `cbor:"Options,omitempty"`
	// Removed is set in a tick in which an entity has gone, until memories of it have been dropped.
	Removed bool `cbor:"Removed"`
}

// New returns the host for a world that has yet to be populated. It runs the mods of the world's
// catalogue, if that has any, and the level's script. Log takes errors and whatever scripts print.
func New(w *ecs.World, physics Physics, log io.Writer) *Host {
	h := &Host{world: w, physics: physics, log: log}
	if catalogue, ok := w.Catalogue.(interface{ Mods() []*mods.Mod }); ok {
		h.mods = catalogue.Mods()
	}
	h.ChooseOptions(nil)
	return h
}

// Systems returns the part of the tick that runs scripts, and a system that loads them as the level starts.
// Schedule that one last, so that top levels find what other systems have made. Without these the host serves only pilots.
func (h *Host) Systems() (think, load ecs.System) {
	ecs.Register(h.world, "scripts", &h.state)
	ecs.RegisterFunc(h.world, "scripts/programs", h.save, h.restore)
	return ecs.System{Name: "scripts", Spawned: h.spawned, Removed: func(ecs.ID) { h.state.Removed = true }, Step: h.step},
		ecs.System{Name: "script-loader", Start: h.loadAll}
}

// spawned queues the spawn event, for any creature and for whatever is not part of the level.
func (h *Host) spawned(id ecs.ID) {
	if ecs.Creatures.Has(h.world, id) || id != ecs.PlayerID && h.world.Object(id) == nil {
		h.state.Spawned = append(h.state.Spawned, id)
	}
}

func (h *Host) loadAll() {
	h.programs, h.fresh = nil, true
	for _, origin := range h.origins() {
		p := h.newProgram(origin, modRole)
		if err := p.load(); err != nil {
			p.abandon(err)
		}
		h.programs = append(h.programs, p)
	}
	h.gather()
}

func (h *Host) step() {
	h.fresh = false
	pending := h.takePending()
	for _, p := range h.programs {
		p.deliver(pending)
	}
	for id, ai := range ecs.AIStates.All(h.world) {
		h.think(id, ai)
	}
	h.checkCopies()
	if h.state.Removed {
		h.state.Removed = false
		for _, p := range h.programs {
			p.forgetRemoved()
		}
	}
}

// Errors returns what has gone wrong in scripts so far, each once and with its mod, file and line.
func (h *Host) Errors() []string { return slices.Clone(h.errors) }

func (h *Host) report(message string) {
	if !slices.Contains(h.errors, message) {
		h.errors = append(h.errors, message)
		h.say("script error: " + message)
	}
}

func (h *Host) say(line string) {
	const linesKept, longest = 200, 2000
	fmt.Fprintln(h.log, line)
	h.transcript = append(h.transcript[max(0, len(h.transcript)-linesKept):], line[:min(len(line), longest)])
}

// put stores in a map that may be nil.
func put[K comparable, V any](m *map[K]V, key K, value V) {
	if *m == nil {
		*m = map[K]V{}
	}
	(*m)[key] = value
}

func (h *Host) programByID(id string) *program {
	if i := slices.IndexFunc(h.programs, func(p *program) bool { return p.id == id }); i >= 0 {
		return h.programs[i]
	}
	return nil
}
