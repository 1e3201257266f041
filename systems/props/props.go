// Package props makes toys and weapons of things: it breaks them, blows them up, and keeps the marks of bullets,
// blood and wounds.
package props

import (
	"math/rand/v2"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/physics"
	"github.com/cycad-engine/cycad/systems/render"
)

const (
	// joulesAPoint is the energy of a blow that does one point of harm to a thing.
	joulesAPoint = 10.0
	// gentleSpeed is the closing speed, in metres a second, up to which a blow does none. A run or a jump is below it.
	gentleSpeed = 4.5
	// knock is the speed, in metres a second, that the bullet or blow which breaks a thing gives to its pieces.
	knock = 1.5
)

// wears are on the breakable and explosive things that have been harmed.
var wears = ecs.NewComponent[wear]("wear")

type wear struct {
	Points float64 `cbor:"Points"`
	// Push is the velocity that the latest harm would give to its pieces, and Culprit who did it.
	Push    geom.Vec3 `cbor:"Push"`
	Culprit ecs.ID    `cbor:"Culprit"`
	// BlowsAt is the tick at which its fuse ends, or zero if that is not lit.
	BlowsAt int64 `cbor:"BlowsAt"`
}

// Props is the breaking, explosions and marks of one world.
type Props struct {
	world   *ecs.World
	physics *physics.World
	state   state
	// pieceModels caches what is drawn of each piece.
	pieceModels map[ecs.ID]*asset.Model
	// decals caches what is drawn of each wound, by its number.
	decals map[uint32]*skinDecal
	// hide is the skin that was last wounded in this tick, and newWounds how many wounds the tick has made.
	hide      hide
	newWounds int
}

// state is what lasts between ticks and belongs to no entity.
type state struct {
	Fireballs []ecs.Explosion `cbor:"Fireballs"`
	// Marks are oldest first, and Marked counts all that there have been.
	Marks  []mark `cbor:"Marks"`
	Marked uint32 `cbor:"Marked"`
	// Wounds and Wounded are the same for the marks on hides.
	Wounds  []wound `cbor:"Wounds"`
	Wounded uint32  `cbor:"Wounded"`
}

// New returns the props of a world that has yet to be populated.
func New(w *ecs.World, world *physics.World) *Props {
	p := &Props{world: w, physics: world, pieceModels: map[ecs.ID]*asset.Model{}, decals: map[uint32]*skinDecal{}}
	ecs.Register(w, "props", &p.state)
	ecs.BindAction(w, p.breakThings)
	ecs.BindAction(w, p.explode)
	ecs.BindAction(w, p.markAction)
	return p
}

// System returns the part of the tick that wears things out. It belongs after combat.
func (p *Props) System() ecs.System {
	return ecs.System{Name: "props", Step: p.step, Removed: p.removed, Loaded: p.loaded}
}

func (p *Props) loaded() {
	clear(p.pieceModels)
	clear(p.decals)
}

// Show adds pieces, marks, wounds and fireballs to a scene.
func (p *Props) Show(scene *render.Scene) {
	p.showPieces(scene)
	p.showMarks(scene)
	p.showWounds(scene)
	for _, fireball := range p.state.Fireballs {
		showFireball(scene, fireball, float64(p.world.Tick()-fireball.Tick+1)*ecs.TickSeconds)
	}
}

func (p *Props) removed(id ecs.ID) {
	delete(p.pieceModels, id)
	p.forgetWoundsOf(id)
	p.state.Marks = slices.DeleteFunc(p.state.Marks, func(m mark) bool { return m.On == id })
}

func (p *Props) step() {
	w := p.world
	p.state.Fireballs = slices.DeleteFunc(p.state.Fireballs, func(e ecs.Explosion) bool { return w.Tick()-e.Tick > smokeSeconds*ecs.TickRate })
	p.takeHarm()
	p.markHits()
	p.woundHits()
	for id, worn := range wears.All(w) {
		explosive, breakable := ecs.Explosives.Get(w, id), ecs.Breakables.Get(w, id)
		switch {
		case explosive != nil && worn.BlowsAt != 0:
			if w.Tick() >= worn.BlowsAt {
				p.blowUp(id, explosive.Blast, worn.Culprit)
			}
		case explosive != nil && worn.Points >= explosive.Points:
			worn.BlowsAt = w.Tick() + int64(explosive.Fuse*ecs.TickRate)
		case breakable != nil && worn.Points >= breakable.Points:
			p.shatter(id, *breakable, worn.Push, knock)
		}
	}
	p.expirePieces()
}

// takeHarm wears things by this tick's bullets, blows and harms.
func (p *Props) takeHarm() {
	w := p.world
	for _, hit := range ecs.BulletHits.Read(w) {
		if gun := ecs.Guns.Get(w, hit.Gun); gun != nil {
			p.wear(hit.Target, gun.Damage/float64(max(1, gun.Pellets)), hit.Direction.Scale(knock), p.shooterOf(hit.Gun))
		}
	}
	for _, contact := range ecs.Contacts.Read(w) {
		if contact.Began && contact.Closing > gentleSpeed {
			p.wear(contact.A, contact.Energy/joulesAPoint, contact.Normal.Scale(knock), ecs.None)
			p.wear(contact.B, contact.Energy/joulesAPoint, contact.Normal.Scale(-knock), ecs.None)
		}
	}
	for _, harm := range ecs.Harms.Read(w) {
		if harm.Cause != ecs.ByExplosion { // a blast has worn them already
			var push geom.Vec3
			if harm.Direction.Finite() {
				push = harm.Direction.Normalize().Scale(knock)
			}
			p.wear(harm.Victim, harm.Points, push, harm.Attacker)
		}
	}
}

// shooterOf returns who is to blame for a gun's shot: the player if it is in the hand, and else the gun itself, as in a trap.
func (p *Props) shooterOf(gun ecs.ID) ecs.ID {
	if arm, _ := ecs.Arms.Read(p.world, ecs.PlayerID); arm.Held == gun {
		return ecs.PlayerID
	}
	return gun
}

func (p *Props) fragile(id ecs.ID) bool {
	return ecs.Breakables.Has(p.world, id) || ecs.Explosives.Has(p.world, id)
}

func (p *Props) wear(id ecs.ID, points float64, push geom.Vec3, culprit ecs.ID) {
	if !(points > 0) || !geom.Finite(points) || !p.fragile(id) {
		return
	}
	worn := wears.Get(p.world, id)
	if worn == nil {
		worn = wears.Set(p.world, id, wear{})
	}
	worn.Points, worn.Push, worn.Culprit = worn.Points+points, push, culprit
}

// dice returns random numbers that follow from two others, and leave the world's own alone.
func dice(a, b uint64) *rand.Rand {
	return rand.New(rand.NewPCG(a, b)) //nolint:gosec // they are no secret
}

// inBall returns a random point within a distance of 1.
func inBall(chance *rand.Rand) geom.Vec3 {
	return geom.V3(chance.NormFloat64(), chance.NormFloat64(), chance.NormFloat64()).Scale(0.5).Limit(1)
}
