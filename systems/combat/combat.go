// Package combat fires guns and works out harm: from bullets, bites, blows and falls, through
// armour, to healing or death. It also has the player count rounds aloud, and cry out when hurt.
package combat

import (
	"image/color"
	"math/rand/v2"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render"
)

// Physics is what combat needs of the physical world.
type Physics interface {
	Ray(from, to geom.Vec3, filter ecs.Filter) (ecs.Hit, bool)
	OverlapBox(found []ecs.Solid, box geom.Box, filter ecs.Filter) []ecs.Solid
	Water(at geom.Vec2) (height float64, ok bool)
	Impulse(id ecs.ID, point, impulse geom.Vec3)
}

// Combat is the guns and wounds of one world.
type Combat struct {
	// Filter, if set, may change each harm after armour, just before it is done.
	Filter func(*ecs.Harm)

	world   *ecs.World
	physics Physics
	state   state
	solids  []ecs.Solid // scratch
	rng     rand.PCG    // scratch, seeded for each burst shown
}

// state is what lasts between ticks and belongs to no entity.
type state struct {
	Bursts []burst `cbor:"Bursts"`
	Voice  voice   `cbor:"Voice"`
	// Blows are the latest harms to the player, and Darkened is set while death has dimmed the view.
	Blows    []blow `cbor:"Blows,omitempty"`
	Darkened bool   `cbor:"Darkened,omitempty"`
	// Format1Pain is how red the view was in a save of that format.
	Format1Pain float64 `cbor:"Pain"`
	// Clubbed lists the creatures that the present swing has struck.
	Clubbed []ecs.ID `cbor:"Clubbed"`
	// Landed lists the strikes still under way that have done their harm.
	Landed []strike `cbor:"Landed"`
	// SprayColours holds those that actions have chosen, by material in small letters.
	SprayColours map[string]color.NRGBA `cbor:"SprayColours,omitempty"`
}

// New returns the combat of a world that has yet to be populated.
func New(w *ecs.World, physics Physics) *Combat {
	c := &Combat{world: w, physics: physics}
	ecs.Register(w, "combat", &c.state)
	c.bindActions()
	return c
}

// System returns the part of the tick that shoots and hurts. It belongs after things have moved and been posed.
func (c *Combat) System() ecs.System {
	return ecs.System{Name: "combat", Observers: c.observers(), Step: c.step, Loaded: c.loaded}
}

// Verdict returns the part of the tick that heals, and then declares deaths. It belongs last of all,
// so that a heal sent in answer to a fatal wound is in time.
func (c *Combat) Verdict() ecs.System { return ecs.System{Name: "verdict", Step: c.resolveDeaths} }

func (c *Combat) step() {
	c.regenerate()
	c.ageBursts()
	for _, harm := range ecs.Harms.Read(c.world) {
		c.hurt(harm)
	}
	c.pullTrigger()
	c.attacks()
	c.impacts()
	c.falls()
	c.speak()
}

// Show adds particles, the muzzle flash and the player's pain to a scene.
func (c *Combat) Show(scene *render.Scene) {
	c.showBursts(scene)
	c.showFlash(scene)
	c.showPain(scene)
}
