// Package trigger runs a level's triggers: it watches for their conditions, decides whether each
// fires, and carries out its actions. [asset.Trigger] gives the rules.
//
// In each tick every condition is looked at before any trigger fires, so that a test of another
// trigger sees the same world whatever their order in the level.
package trigger

import (
	"io"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// maxOccasions is how many occasions one trigger takes in a tick. It ends rings of triggers that fire each other.
const maxOccasions = 64

// Physics is what triggers need of the physical world.
type Physics interface {
	Solids(found []ecs.Solid, region geom.Bounds, filter ecs.Filter) []ecs.Solid
	SolidsOf(found []ecs.Solid, id ecs.ID) []ecs.Solid
	OverlapBox(found []ecs.Solid, box geom.Box, filter ecs.Filter) []ecs.Solid
	Impulse(id ecs.ID, point, impulse geom.Vec3)
	SetVelocity(id ecs.ID, velocity, spin geom.Vec3)
	Teleport(id ecs.ID, position geom.Vec3, rotation geom.Quat)
	Freeze(id ecs.ID, frozen bool)
	Join(name string, id, other ecs.ID, coupling asset.Coupling) (ecs.LinkID, error)
	Unjoin(id ecs.LinkID)
	Tune(id ecs.LinkID, coupling asset.Coupling) error
	LinksOf(id ecs.ID) []Link
}

// Link is a joint as it now stands.
type Link struct {
	ID   ecs.LinkID
	Name string
	A, B ecs.ID
	asset.Coupling
	Travel float64
}

// Triggers is the triggers of one world.
type Triggers struct {
	world   *ecs.World
	physics Physics
	log     io.Writer
	all     []*trigger
	named   map[string]*trigger
	// things lists the entities of each name, oldest first.
	things map[string][]ecs.ID
	// dying lists those who had no points left when triggers last looked, but were not yet dead.
	dying []ecs.ID
	look  look
	// air is the level's environment as look changes it, or nil.
	air *asset.Environment

	queue  []occasion
	warned map[string]bool
	// Scratch.
	solids   []ecs.Solid
	subjects []subject
}

// trigger is one trigger in play.
type trigger struct {
	*asset.Trigger
	state
	// listeners are the codes of which it is a key.
	listeners []*trigger
	// occasions counts those that it has had in this tick.
	occasions int
}

// state is what lasts of a trigger. Its times are ticks.
type state struct {
	// Count is how many of its Times it has used.
	Count int  `cbor:"Count"`
	Fired bool `cbor:"Fired"`
	Flag  bool `cbor:"Flag"`
	// ReadyAt is when its cooldown ends. DueAt, unless zero, is when a delayed firing comes, for Subject.
	ReadyAt int64  `cbor:"ReadyAt"`
	DueAt   int64  `cbor:"DueAt"`
	Subject ecs.ID `cbor:"Subject"`
	// Next is the step that comes next. While Running, it comes at ResumeAt.
	Next     int   `cbor:"Next"`
	Running  bool  `cbor:"Running"`
	ResumeAt int64 `cbor:"ResumeAt"`
	// Watches has an entry for each condition.
	Watches []watch `cbor:"Watches"`
}

type occasion struct {
	trigger *trigger
	subject ecs.ID
}

// New returns the triggers of a world that has yet to be populated. Actions that fail say so once in the log.
func New(w *ecs.World, physics Physics, log io.Writer) *Triggers {
	s := &Triggers{
		world: w, physics: physics, log: log,
		named: map[string]*trigger{}, things: map[string][]ecs.ID{}, warned: map[string]bool{},
	}
	for i := range w.Level.Triggers {
		if given := &w.Level.Triggers[i]; s.named[given.Name] == nil {
			t := &trigger{Trigger: given, state: firstState(given)}
			s.all, s.named[given.Name] = append(s.all, t), t
		}
	}
	for _, t := range s.all {
		s.listen(t)
	}
	ecs.RegisterFunc(w, "triggers", s.save, s.load)
	ecs.Register(w, "triggers/dying", &s.dying)
	ecs.Register(w, "triggers/look", &s.look)
	return s
}

func firstState(t *asset.Trigger) state {
	return state{Flag: t.Set, Watches: make([]watch, len(t.When))}
}

// States are saved by name, so that a save outlives the adding and removing of triggers.
func (s *Triggers) save() (map[string]state, error) {
	states := make(map[string]state, len(s.all))
	for _, t := range s.all {
		states[t.Name] = t.state
	}
	return states, nil
}

func (s *Triggers) load(states map[string]state) error {
	for _, t := range s.all {
		saved, found := states[t.Name]
		if !found {
			saved = firstState(t.Trigger)
		}
		if len(saved.Watches) != len(t.When) {
			saved.Watches = make([]watch, len(t.When))
		}
		saved.Next = geom.Clamp(saved.Next, 0, len(t.Do))
		t.state = saved
	}
	return nil
}

// System returns the part of the tick that runs triggers. It belongs after harm is done and before deaths are declared.
func (s *Triggers) System() ecs.System {
	return ecs.System{Name: "triggers", Spawned: s.spawned, Removed: s.removed, Step: s.step, Loaded: s.loaded}
}

// Fired returns the names of the triggers that have fired, in the level's order.
func (s *Triggers) Fired() (names []string) {
	for _, t := range s.all {
		if t.Fired {
			names = append(names, t.Name)
		}
	}
	return names
}

func (s *Triggers) spawned(id ecs.ID) {
	name := s.world.Name(id)
	s.things[name] = append(s.things[name], id)
	if id == ecs.PlayerID {
		s.mission()
	}
}

func (s *Triggers) removed(id ecs.ID) {
	name := s.world.Name(id)
	if left := slices.DeleteFunc(slices.Clone(s.things[name]), func(other ecs.ID) bool { return other == id }); len(left) > 0 {
		s.things[name] = left
	} else {
		delete(s.things, name)
	}
}

func (s *Triggers) loaded() {
	clear(s.things)
	for id := range ecs.Identities.All(s.world) {
		s.spawned(id)
	}
	s.air = s.look.environment(s.world.Level)
}

func (s *Triggers) mission() *ecs.Mission {
	if mission := ecs.Missions.Get(s.world, ecs.PlayerID); mission != nil {
		return mission
	}
	return ecs.Missions.Set(s.world, ecs.PlayerID, ecs.Mission{})
}

func (s *Triggers) step() {
	s.ageNotices()
	s.turnPages()
	s.travelOn()
	for _, t := range s.all {
		t.occasions = 0
		s.carryOn(t)
	}
	for _, asked := range ecs.Fires.Read(s.world) {
		s.offer(s.named[asked.Trigger], asked.Subject)
	}
	s.sense()
	s.drain()
	s.senseTests()
}

// offer queues an occasion for a trigger, which may be nil.
func (s *Triggers) offer(t *trigger, subject ecs.ID) {
	if t != nil && t.occasions < maxOccasions {
		t.occasions++
		s.queue = append(s.queue, occasion{t, subject})
	}
}

// drain takes every occasion in turn, those that arise on the way included.
func (s *Triggers) drain() {
	for i := 0; i < len(s.queue); i++ { //nolint:intrange // the queue grows on the way
		t, subject := s.queue[i].trigger, s.queue[i].subject
		switch {
		case !s.ready(t) || !s.test(t.If) || t.Miss > 0 && s.world.Rand.Float64() < t.Miss:
		case t.Delay > 0:
			t.DueAt, t.Subject = s.after(t.Delay), subject
		default:
			s.fire(t, subject)
		}
	}
	s.queue = s.queue[:0]
}

func (s *Triggers) ready(t *trigger) bool {
	return (t.Times <= 0 || t.Count < t.Times) && s.world.Tick() >= t.ReadyAt && !t.Running
}

// after returns the tick that is nearest to some seconds from now.
func (s *Triggers) after(seconds float64) int64 {
	const longest = 1e9 // seconds; it keeps the sum from overflowing
	if !(seconds > 0) {
		return s.world.Tick()
	}
	return s.world.Tick() + int64(math.Round(min(seconds, longest)*ecs.TickRate))
}

// between picks a number from a span.
func (s *Triggers) between(span [2]float64) float64 {
	if span[0] == span[1] {
		return span[0]
	}
	return geom.Lerp(span[0], span[1], s.world.Rand.Float64())
}

// carryOn does what earlier ticks have left for this one.
func (s *Triggers) carryOn(t *trigger) {
	s.run(t)
	if t.DueAt != 0 && s.world.Tick() >= t.DueAt {
		subject := t.Subject
		if t.DueAt, t.Subject = 0, ecs.None; s.ready(t) {
			s.fire(t, subject)
		}
	}
}

func (s *Triggers) fire(t *trigger, subject ecs.ID) {
	t.Count++
	t.ReadyAt = s.after(t.Cooldown)
	if t.OnLast && t.Count < t.Times {
		return
	}
	if t.OnLast && t.Renews {
		t.Count = 0
	}
	t.Fired = true
	ecs.Firings.Send(s.world, ecs.Firing{Trigger: t.Name, Subject: subject})
	for _, code := range t.listeners {
		s.press(code, t.Name)
	}
	if len(t.Do) == 0 {
		return
	}
	switch t.Order {
	case asset.OneByOne:
		step := t.Next % len(t.Do)
		t.Next = step + 1
		s.act(t, step)
	case asset.AnyOne:
		s.act(t, s.world.Rand.IntN(len(t.Do)))
	case asset.InTurn, asset.AnyInTurn:
		t.Running, t.Next, t.ResumeAt = true, 0, s.world.Tick()
		s.run(t)
	default:
		for step := range t.Do {
			s.act(t, step)
		}
	}
}

// run takes the steps of an order that takes time, as far as they are due.
func (s *Triggers) run(t *trigger) {
	if t.Running && t.Loops && t.deserted() {
		t.Running = false
	}
	for t.Running && s.world.Tick() >= t.ResumeAt {
		if t.Next >= len(t.Do) {
			// A loop goes round once a tick at most, even if none of its steps takes time.
			t.Running, t.Next, t.ResumeAt = t.Loops, 0, s.world.Tick()+1
			return
		}
		step := t.Next
		if t.Next++; t.Order == asset.AnyInTurn {
			step = s.world.Rand.IntN(len(t.Do))
		}
		t.ResumeAt = s.after(s.act(t, step) + s.between(t.Pause))
	}
}

// deserted reports whether the trigger waits for things to enter or stay in zones, and all are empty.
func (t *trigger) deserted() (empty bool) {
	for i, condition := range t.When {
		if visit, ok := condition.(asset.Visit); ok && visit.Crossing != asset.Leaves {
			if len(t.Watches[i].Inside) > 0 {
				return false
			}
			empty = true
		}
	}
	return empty
}

// test evaluates an expression. None at all is true, and a trigger that does not exist is false.
func (s *Triggers) test(e *asset.Expression) bool {
	if e == nil {
		return true
	}
	if len(e.Terms) == 0 {
		t := s.named[e.Trigger]
		return t != nil && (e.Op == asset.Fired && t.Fired || e.Op == asset.Holds && s.holds(t))
	}
	value := s.test(&e.Terms[0]) != (e.Op == asset.Not)
	for i := 1; i < len(e.Terms); i++ {
		switch next := s.test(&e.Terms[i]); e.Op {
		case asset.And:
			value = value && next
		case asset.Or:
			value = value || next
		case asset.Xor:
			value = value != next
		case asset.Same:
			value = value == next
		default:
		}
	}
	return value
}
