package story

import (
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// homeRadius is how far, in metres, a thing must be from its start to count as moved.
	homeRadius = 1.0
	// sunkDepth is the metres of water over a thing that put it out of reach.
	sunkDepth = 1.5
	// A thing has fallen out of the world once it is abyssDrop below its start with nothing for abyssDepth under it, in metres.
	abyssDrop, abyssDepth = 15.0, 1000.0
	// restDrift is how far, in metres, a thing may creep or bob from one look to the next and be at rest.
	restDrift = 0.25
	// lookTicks is the time between looks at each thing.
	lookTicks = ecs.TickRate / 2
)

// watched is wider than any window, so that nothing is seen to come or go.
var watched = Sight{HalfAngle: 75 * math.Pi / 180, Range: 80}

// Keeper brings back the needed things that are lost.
type Keeper struct {
	world   *ecs.World
	physics Physics
	// Ways, if set, finds out what the player can get to. Without it, every place is in reach.
	Ways Wayfinder
	// Fired, if set, returns the names of the triggers that have fired.
	Fired func() []string
	// Inherit, if set, hears that a new entity takes the place of one that was destroyed.
	Inherit func(heirs map[ecs.ID]ecs.ID)
	wards   []ward
}

// ward is a needed thing. It outlives its entity.
type ward struct {
	ID     ecs.ID         `cbor:"ID"`
	Name   string         `cbor:"Name"`
	Prefab string         `cbor:"Prefab"`
	Need   ecs.Need       `cbor:"Need"`
	Home   geom.Transform `cbor:"Home"`
	// Last is where it was at the last look.
	Last geom.Vec3 `cbor:"Last"`
	// Known is set once the player has held it, and so is to be told when it has come back.
	Known bool `cbor:"Known,omitempty"`
	// LostAt is the tick since which it has been lost, or 0.
	LostAt int64   `cbor:"LostAt"`
	Search inquiry `cbor:"Search"`
}

// NewKeeper returns the keeper of a world that has yet to be populated.
func NewKeeper(w *ecs.World, physics Physics) *Keeper {
	k := &Keeper{world: w, physics: physics}
	ecs.Register(w, "story/needed", &k.wards)
	return k
}

// System returns the keeper's part of the tick. It belongs before navigation, whose allowance of work it shares.
func (k *Keeper) System() ecs.System {
	return ecs.System{Name: "needed", Start: k.adopt, Step: k.step}
}

// adopt begins to watch the things that have become needed, and follows changes to the rest.
func (k *Keeper) adopt() {
	w := k.world
	for id, need := range ecs.Needed.All(w) {
		i := slices.IndexFunc(k.wards, func(d ward) bool { return d.ID == id })
		if i < 0 {
			if there, has := ecs.Presences.Read(w, id); has && !present(w, there) {
				continue
			}
			at, _ := ecs.Transforms.Read(w, id)
			added := ward{ID: id, Name: w.Name(id), Prefab: w.PrefabNameOf(id), Home: at, Last: at.Position}
			// Loading a save makes an object anew if its prefab has changed.
			k.wards = slices.DeleteFunc(k.wards, func(d ward) bool { return w.Object(id) != nil && d.Name == added.Name && !w.Exists(d.ID) })
			i, k.wards = len(k.wards), append(k.wards, added)
		}
		k.wards[i].Need = *need
		if object := w.Object(id); object != nil {
			k.wards[i].Home = object.Transform
		}
	}
}

func (k *Keeper) step() {
	w := k.world
	k.adopt()
	k.wards = slices.DeleteFunc(k.wards, func(d ward) bool { return w.Exists(d.ID) && !ecs.Needed.Has(w, d.ID) })
	for i := range k.wards {
		d := &k.wards[i]
		if d.Search.Asking {
			k.pursue(d)
		}
		if (w.Tick()+int64(i))%lookTicks == 0 {
			k.look(d)
		}
	}
	k.wards = slices.DeleteFunc(k.wards, func(d ward) bool { return d.ID == ecs.None })
}

func (k *Keeper) look(d *ward) {
	w := k.world
	if d.Need.Until != "" && k.Fired != nil && slices.Contains(k.Fired(), d.Need.Until) {
		ecs.Needed.Remove(w, d.ID)
		d.ID = ecs.None
		return
	}
	switch {
	case !k.lost(d):
		d.LostAt = 0
	case d.LostAt == 0:
		d.LostAt = w.Tick()
	case float64(w.Tick()-d.LostAt)*ecs.TickSeconds >= d.Need.Seconds && !k.seen(d.Home.Position, d.ID) && (!w.Exists(d.ID) || !k.seen(d.Last, d.ID)):
		k.bringBack(d)
	}
}

func (k *Keeper) lost(d *ward) bool {
	w := k.world
	at, exists := ecs.Transforms.Read(w, d.ID)
	if !exists {
		d.Search = inquiry{}
		return true
	}
	here, moving := at.Position, at.Position.Dist(d.Last) > restDrift
	d.Last = here
	body, loose := ecs.Bodies.Read(w, d.ID)
	look, _ := ecs.Appearances.Read(w, d.ID)
	arm, _ := ecs.Arms.Read(w, ecs.PlayerID)
	d.Known = d.Known || arm.Held == d.ID
	if !loose || body.Frozen || look.Hidden || arm.Held == d.ID || here.Dist(d.Home.Position) < homeRadius {
		d.Search = inquiry{}
		return false
	}
	if moving {
		d.Search = inquiry{}
	}
	if surface, _ := k.physics.Water(here.XY()); body.Wet && surface-k.boundsOf(d.ID).Max.Z > sunkDepth {
		return true
	}
	if here.Z < d.Home.Position.Z-abyssDrop {
		if _, over := k.physics.Ground(here.Add(geom.Vec3{Z: 1}), abyssDepth, ecs.Ignoring(d.ID)); !over {
			return true
		}
	}
	return !moving && k.outOfReach(d)
}

func (k *Keeper) boundsOf(id ecs.ID) geom.Bounds {
	at, _ := ecs.Transforms.Read(k.world, id)
	bounds := geom.Bounds{Min: at.Position, Max: at.Position}
	for _, solid := range k.physics.SolidsOf(nil, id) {
		bounds = bounds.Union(solid.Box.Bounds())
	}
	return bounds
}

// seen reports whether the player could see a thing at a place.
func (k *Keeper) seen(place geom.Vec3, id ecs.ID) bool {
	const above = 0.25 // metres, which clears what it lies on
	return watched.Reaches(k.world, k.physics, place.Add(geom.Vec3{Z: above}), id)
}

func (k *Keeper) bringBack(d *ward) {
	w, lost := k.world, d.ID
	d.LostAt, d.Last, d.Search = 0, d.Home.Position, inquiry{}
	if w.Exists(lost) {
		k.physics.Teleport(lost, d.Home.Position, d.Home.Rotation)
		k.physics.SetVelocity(lost, geom.Vec3{}, geom.Vec3{})
	} else {
		var err error
		if d.ID, err = w.Spawn(d.Prefab, d.Name, d.Home, ecs.Needed.With(d.Need)); err != nil {
			return // the level no longer has it, or a program made it without a prefab
		}
		if k.Inherit != nil {
			k.Inherit(map[ecs.ID]ecs.ID{lost: d.ID})
		}
	}
	ecs.Returns.Send(w, ecs.Return{Thing: d.ID, Lost: lost})
	if d.Known {
		d.Known = false
		_, _ = w.Act(asset.ShowText{Text: "What you lost is back where you found it."}) // a game without the plugin "actions" shows no texts
	}
}
