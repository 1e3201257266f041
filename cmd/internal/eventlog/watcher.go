package eventlog

import (
	"cmp"
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems"
	"github.com/cycad-engine/cycad/systems/senses"
	"github.com/cycad-engine/cycad/systems/story"
	"github.com/cycad-engine/cycad/systems/weather"
)

const (
	// earshot is how far off, in metres, a sound, a death or a break is noticed. A blast carries three times as far.
	earshot = 50
	// An animal is noticed to sightHips times the height of its hips, and no farther than sightRange metres.
	sightHips, sightRange = 55, 200
	// highestRoof is how far above an animal, in metres, a roof is looked for.
	highestRoof = 60
	// halfView, in radians, is a cone about as large as the default window's view.
	halfView = 40 * math.Pi / 180
	// staleSeconds is how long a thing must have stopped happening for it to be news again.
	staleSeconds = 45
	// lookTicks is the time between looks at the animals.
	lookTicks = ecs.TickRate / 4
)

// Watcher adds one level's events to a log. It only reads the game.
type Watcher struct {
	log   *Log
	game  *systems.Game
	world *ecs.World
	// last holds the time at which each thing last happened.
	last map[happening]float64
}

// happening is an event without its time, and the animal or thing that it is about.
type happening struct {
	kind, what string
	id         ecs.ID
}

// Watch begins a level. With a nil log it returns a nil watcher, which does nothing.
func (l *Log) Watch(game *systems.Game) *Watcher {
	if l == nil {
		return nil
	}
	v := &Watcher{log: l, game: game, world: game.World, last: map[happening]float64{}}
	l.end = v.now()
	v.note("level", game.World.Level.Name, ecs.None)
	return v
}

func (v *Watcher) now() float64 { return float64(story.Ticks(v.world)) * ecs.TickSeconds }

// note logs an event, unless it has been going on. Those that are alike within a second, as of a herd, share a line.
func (v *Watcher) note(kind, what string, id ecs.ID) {
	fresh := func(h happening, seconds float64) bool {
		then, before := v.last[h]
		v.last[h] = v.now()
		return !before || v.now()-then > seconds
	}
	if fresh(happening{kind, what, id}, staleSeconds) && (id == ecs.None || fresh(happening{kind, what, ecs.None}, 1)) {
		v.log.Events = append(v.log.Events, Event{v.now(), kind, what})
	}
}

// Ticked notes the events of the tick that has just run.
func (v *Watcher) Ticked() {
	if v == nil {
		return
	}
	v.log.end = v.now()
	v.noteStory()
	v.noteHarm()
	if v.world.Tick()%lookTicks == 0 {
		v.noteAnimals()
	}
}

func (v *Watcher) near(point geom.Vec3, metres float64) bool {
	player, there := ecs.Transforms.Read(v.world, ecs.PlayerID)
	return there && player.Position.Dist(point) <= metres
}

func (v *Watcher) placeOf(id ecs.ID) geom.Vec3 {
	at, _ := ecs.Transforms.Read(v.world, id)
	return at.Position
}

func (v *Watcher) nameOf(id ecs.ID) string {
	if creature, is := ecs.Creatures.Read(v.world, id); is {
		return creature.Species
	}
	return v.world.Name(id)
}

func (v *Watcher) noteStory() {
	w := v.world
	for _, speech := range ecs.Speeches.Read(w) {
		if speech.Text != "" && speech.Line == "" { // not the player's cries or counts of rounds
			v.note("speech", speech.Text, ecs.None)
		}
	}
	if notices := v.game.Mission().Notices; len(notices) > 0 {
		v.note("text", notices[0].Text, ecs.None)
	}
	for _, cue := range ecs.Cues.Read(w) {
		if cue.On != ecs.None {
			cue.At = ecs.SomePoint(v.placeOf(cue.On))
		}
		if cue.Kind == asset.EffectSound && cue.Repeats != ecs.Forever && (!cue.At.Set || v.near(cue.At.At, cmp.Or(cue.Far, earshot))) {
			v.note("sound", cue.Name, ecs.None)
		}
	}
	for _, reading := range ecs.Readings.Read(w) {
		v.note("note", reading.Title, reading.Thing)
	}
	for _, secret := range ecs.Discoveries.Read(w) {
		v.note("secret", secret.Name, ecs.None)
	}
	for _, hand := range ecs.HandEvents.Read(w) {
		if id := hand.Thing; hand.Action == ecs.Took && (ecs.Guns.Has(w, id) || ecs.Needed.Has(w, id) || ecs.Carried.Has(w, id)) {
			v.note("find", w.Name(id), ecs.None)
		}
	}
}

func (v *Watcher) noteHarm() {
	w := v.world
	for _, hurt := range ecs.Hurts.Read(w) {
		if hurt.Victim == ecs.PlayerID && ecs.Creatures.Has(w, hurt.Attacker) {
			v.note("bite", v.nameOf(hurt.Attacker), hurt.Attacker)
		} else if hurt.Victim == ecs.PlayerID {
			v.note("hurt", string(hurt.Cause), ecs.None)
		}
	}
	for _, death := range ecs.Deaths.Read(w) {
		if v.near(v.placeOf(death.Victim), earshot) {
			v.note("death", v.nameOf(death.Victim), death.Victim)
		}
	}
	for _, broken := range ecs.Breaks.Read(w) {
		if v.near(broken.Point, earshot) {
			v.note("break", broken.Material, broken.ID)
		}
	}
	for _, parted := range ecs.LinkBreaks.Read(w) {
		if v.near(parted.Point, earshot) {
			v.note("break", v.nameOf(parted.A), parted.A)
		}
	}
	for _, blast := range ecs.Explosions.Read(w) {
		if v.near(blast.Point, 3*earshot) {
			v.note("blast", "an explosion", ecs.None)
		}
	}
}

func (v *Watcher) noteAnimals() {
	w := v.world
	for id := range ecs.Creatures.All(w) {
		if story.Hunts(w, id) {
			v.note("hunt", v.nameOf(id), id)
		}
		if v.sees(id) {
			v.note("sight", v.nameOf(id), id)
		}
	}
}

// sees reports whether an animal is in the player's view, with light enough to be noticed.
func (v *Watcher) sees(id ecs.ID) bool {
	w, physics, air, at := v.world, v.game.Physics(), v.game.Environment(), v.placeOf(id)
	walker, _ := ecs.Walkers.Read(w, id)
	look, _ := ecs.Appearances.Read(w, id)
	view, _ := ecs.Views.Read(w, ecs.PlayerID)
	sight := story.Sight{HalfAngle: halfView, Range: min(sightRange, sightHips*max(1, walker.Hip))}
	if look.Hidden || physics == nil || !sight.Reaches(w, physics, at, id) {
		return false
	}
	// Moonlight does not reach under a roof.
	overhead := ecs.Ignoring(id)
	overhead.Through = asset.PassesSight
	if _, roofed := physics.Ray(at, at.Add(geom.Vec3{Z: highestRoof}), overhead); roofed && !senses.Lamplit(w, at) {
		sky := weather.At(air, w.Time())
		sight.Range *= sky.Daylight()
	}
	return senses.Visible(w, air, view.Eye, at, sight.Range)
}
