package asset

import "github.com/cycad-engine/cycad/ecs/schema"

// Vitals is how much harm a thing takes and does.
type Vitals struct {
	Points       float64 `cbor:"Points" key:"points" default:"100" range:"0.001,1000000" help:"Its health when unhurt. That of an animal goes by its mass."`
	Wounds       float64 `cbor:"Wounds" key:"wounds" unit:"points" range:"0,1000000" help:"What it lacks at the start."`
	Regeneration float64 `cbor:"Regeneration" key:"regeneration" unit:"points a second" range:"0,1000000" help:"How fast it heals. That of an animal goes by its points."`
	Team         int     `cbor:"Team" key:"team" range:"0,2147483647" help:"Unless zero, a number that creatures share so as not to harm each other."`
	Parts        Parts   `cbor:"Parts" key:",inline"`
}

// Complete applies the rule that spans the keys of vitals.
func (v *Vitals) Complete(given schema.Keys) {
	if given.Has("wounds") && v.Wounds > v.Points {
		given.Errorf("wounds", "must be from 0 to %g, not %g", v.Points, v.Wounds)
	}
	v.Wounds = min(v.Wounds, v.Points)
}

// Parts holds the vitals of each [BodyPart].
type Parts [BodyPartCount]PartVitals

// PartVitals is how much harm one part of a body takes and does.
type PartVitals struct {
	// Armour is the share of harm that it keeps out: 0.5 halves it, and -1 doubles it.
	Armour float64 `cbor:"Armour"`
	// Damage is the harm that it does in an attack, in points for each strike that lands.
	Damage float64 `cbor:"Damage"`
}

// PartsForm is [Parts] as they are typed.
type PartsForm struct {
	Armour struct {
		Body float64 `key:"body" range:"-100,1"`
		Head float64 `key:"head" range:"-100,1" help:"An animal's is -1."`
		Tail float64 `key:"tail" range:"-100,1" help:"An animal's is 0.5."`
	} `key:"armour" help:"The share of harm that each part keeps out: 0.5 halves it, and -1 doubles it."`
	Damage struct {
		Body float64 `key:"body" unit:"points" range:"0,1000000"`
		Head float64 `key:"head" unit:"points" range:"0,1000000" help:"An animal's is a fifth of its own points."`
		Tail float64 `key:"tail" unit:"points" range:"0,1000000" help:"An animal's is a twentieth."`
	} `key:"damage" help:"The harm that each part does in a strike that lands."`
}

// Form implements [schema.Form].
func (p Parts) Form() (f PartsForm) {
	f.Armour.Body, f.Armour.Head, f.Armour.Tail = p[Body].Armour, p[Head].Armour, p[Tail].Armour
	f.Damage.Body, f.Damage.Head, f.Damage.Tail = p[Body].Damage, p[Head].Damage, p[Tail].Damage
	return f
}

// SetForm implements [schema.Form].
func (p *Parts) SetForm(f PartsForm) {
	*p = Parts{Body: {f.Armour.Body, f.Damage.Body}, Head: {f.Armour.Head, f.Damage.Head}, Tail: {f.Armour.Tail, f.Damage.Tail}}
}

// HumanVitals returns the vitals of a player whose level says nothing of them.
func HumanVitals() Vitals { return Vitals{Points: 100, Regeneration: 1} }
