// Package trigger runs a level's triggers: it watches for their conditions, decides whether each fires,
// and hands its actions to the registry. [asset.Trigger] gives the rules.
//
// In each tick every condition is looked at before any trigger fires, so that a test of another
// trigger sees the same world whatever their order in the level.
package trigger

import (
	"cmp"
	"io"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// maxOccasions is how many times one trigger is tried in a tick. It ends rings of triggers that fire each other.
const maxOccasions = 64

// Physics is what triggers need of the physical world.
type Physics interface {
	Solids(found []ecs.Solid, region geom.Bounds, filter ecs.Filter) []ecs.Solid
	SolidsOf(found []ecs.Solid, id ecs.ID) []ecs.Solid
	Pinned(id ecs.ID) bool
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
	copies []spawnedCopy
	// dying lists those who had no points left when triggers last looked, but were not yet dead.
	dying []ecs.ID

	// strides holds, for each visit, this tick's moves of those who are near its zone.
	strides map[*watch][]stride

	queue []occasion
	// stepping is set during the system's own step.
	stepping bool
	// Scratch.
	solids   []ecs.Solid
	subjects []subject
}

// trigger is one trigger in play.
type trigger struct {
	asset.Trigger
	state
	// owner is the spawned copy of an assembly that it came with, if any.
	owner ecs.ID
	// listeners are the codes of which it is a key.
	listeners []*trigger
	// occasions counts those that it has had in this tick.
	occasions int
	warned    bool
	// digests caches its fingerprint.
	digests *fingerprint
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
	// Cause is the thing that set off the actions that are running.
	Cause ecs.ID `cbor:"Cause,omitempty"`
	// Rearmed is set once an action has changed its times or its chance.
	Rearmed *rearming `cbor:"Rearmed,omitempty"`
	// Fingerprint is set only in a save, for an unnamed trigger.
	Fingerprint *fingerprint `cbor:"Fingerprint,omitempty"`
}

// occasion is one try at firing a trigger: a condition has come, or something has asked.
type occasion struct {
	trigger *trigger
	subject ecs.ID
}

// New returns the triggers of a world that has yet to be populated. Actions that fail say so once in the log.
func New(w *ecs.World, physics Physics, log io.Writer) *Triggers {
	s := &Triggers{
		world: w, physics: physics, log: log,
		named: map[string]*trigger{}, things: map[string][]ecs.ID{}, strides: map[*watch][]stride{},
	}
	s.add(w.Level.Triggers, ecs.None)
	ecs.RegisterFunc(w, "triggers/copies", func() ([]spawnedCopy, error) { return s.copies, nil }, s.loadCopies)
	ecs.RegisterFunc(w, "triggers", s.save, s.load)
	ecs.Register(w, "triggers/dying", &s.dying)
	ecs.BindAction(w, s.fireOther)
	ecs.BindAction(w, s.setFlag)
	ecs.BindAction(w, s.rearm)
	return s
}

// add puts into play some triggers, of the level or of a copy of an assembly, but for those whose names are taken.
func (s *Triggers) add(triggers []asset.Trigger, owner ecs.ID) {
	first := len(s.all)
	for i, given := range triggers {
		given.Name = cmp.Or(given.Name, asset.DefaultName("trigger", i))
		if s.named[given.Name] == nil {
			t := &trigger{Trigger: given.On(s.world.Level.Terrain), state: firstState(&given), owner: owner}
			s.all, s.named[given.Name] = append(s.all, t), t
		}
	}
	for _, t := range s.all[first:] {
		s.listen(t)
	}
}

// System returns the part of the tick that runs triggers. It belongs after harm is done and before deaths are declared.
func (s *Triggers) System() ecs.System {
	return ecs.System{Name: "triggers", Start: s.start, Spawned: s.spawned, Removed: s.removed, Step: s.step, Loaded: s.loaded}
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
	s.index(id)
	s.noteCopy(id)
}

// index leaves out what has no name. The action "spawn" names such a thing afterwards, so its removal would not find it here.
func (s *Triggers) index(id ecs.ID) {
	if name := s.world.Name(id); name != "" {
		s.things[name] = append(s.things[name], id)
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
		s.index(id)
	}
}

func (s *Triggers) step() {
	s.stepping = true
	defer func() { s.stepping = false }()
	s.followCopies()
	for _, t := range s.all {
		t.occasions = 0
		s.resume(t)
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
		case !s.ready(t) || !s.test(t.If) || t.miss() > 0 && s.world.Rand.Float64() < t.miss():
		case t.Delay > 0:
			t.DueAt, t.Subject = s.after(t.Delay), subject
		default:
			s.fire(t, subject)
		}
	}
	s.queue = s.queue[:0]
}

func (s *Triggers) ready(t *trigger) bool {
	return (t.limit() < 0 || t.Count < t.limit()) && s.world.Tick() >= t.ReadyAt && !t.Running
}

// after returns the tick that is nearest to some seconds from now.
func (s *Triggers) after(seconds float64) int64 {
	return s.world.Tick() + ticks(seconds)
}

func ticks(seconds float64) int64 {
	const longest = 1e9 // seconds; it keeps a sum from overflowing
	if !(seconds > 0) {
		return 0
	}
	return int64(math.Round(min(seconds, longest) * ecs.TickRate))
}

// between picks a number from a span.
func (s *Triggers) between(span [2]float64) float64 {
	if span[0] == span[1] {
		return span[0]
	}
	return geom.Lerp(span[0], span[1], s.world.Rand.Float64())
}

// resume runs the delayed firing and the actions in turn that are due in this tick.
func (s *Triggers) resume(t *trigger) {
	s.run(t)
	if t.DueAt != 0 && s.world.Tick() >= t.DueAt {
		subject := t.Subject
		t.DueAt, t.Subject = 0, ecs.None
		if s.ready(t) {
			s.fire(t, subject)
		}
	}
}

func (s *Triggers) fire(t *trigger, subject ecs.ID) {
	t.Count++
	t.ReadyAt = s.after(t.Cooldown)
	if t.OnLast && t.Count < t.limit() {
		return
	}
	if t.OnLast && t.Renews {
		t.Count = 0
	}
	t.Fired, t.Cause = true, subject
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
		t.Next++
		if t.Order == asset.AnyInTurn {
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
