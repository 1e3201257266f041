package ecs

import (
	"sync"

	"github.com/cycad-engine/cycad/ecs/asset"
)

// TRANSITION: this file goes with the old fields of asset.Prefab.

var oldBundles, backfilled sync.Map

func bundleOf(p *asset.Prefab) asset.Bundle {
	if p == nil {
		return nil
	}
	if p.Components != nil {
		return p.Components
	}
	if known, ok := oldBundles.Load(p); ok {
		b, _ := known.(asset.Bundle)
		return b
	}
	var b asset.Bundle
	add := func(name string, value any) { b = append(b, asset.Component{Name: name, Value: value}) }
	if drawing := p.Drawing; p.Model != nil {
		drawing.Model = p.Model
		add("drawing", &drawing)
	}
	if len(p.Boxes) > 0 && p.Species == nil {
		add("collider", &asset.Shape{Boxes: p.Boxes, Friction: p.Friction})
	}
	if p.Loose {
		add("body", &Body{Mass: p.Mass, SolverRange: [2]float64{p.MinSolverMass, p.MaxSolverMass}, Floats: p.Floats})
	}
	if p.Grip != nil {
		add("grip", p.Grip)
	}
	if p.Gun != nil {
		add("gun", p.Gun)
	}
	if p.DamageScale != 0 && p.DamageScale != 1 {
		add("weapon", &Weapon{DamageScale: p.DamageScale})
	}
	if s := p.Species; s != nil {
		vitals := s.Vitals
		if vitals.Points <= 0 {
			vitals = asset.HumanVitals()
		}
		add("creature", &Creature{Species: s.Name})
		add("build", &s.Build)
		add("vitals", &vitals)
		add("mind", &s.Mind)
		add("voice", &s.Voice)
	}
	oldBundles.Store(p, b)
	return b
}

// Backfill fills the old fields of a prefab that was made as a bundle.
func Backfill(p *asset.Prefab) {
	if p == nil || p.Components == nil {
		return
	}
	once, _ := backfilled.LoadOrStore(p, new(sync.Once))
	once.(*sync.Once).Do(func() {
		b := p.Components
		p.Model, p.Drawing, p.Physical, p.Handling, p.Species = nil, asset.Drawing{}, asset.Physical{}, asset.Handling{}, nil
		if d, ok := b.Get("drawing").(*asset.Drawing); ok {
			p.Model, p.Drawing = d.Model, *d
			p.Drawing.Model = nil
		}
		if s, ok := b.Get("collider").(*asset.Shape); ok {
			p.Friction = s.Friction
			for i, box := range s.Boxes {
				p.Boxes = append(p.Boxes, asset.Collider{Box: box.Box, Material: s.MaterialOf(i)})
			}
		}
		if body, ok := b.Get("body").(*Body); ok {
			p.Loose, p.Mass, p.MinSolverMass, p.MaxSolverMass, p.Floats = true, body.Mass, body.SolverRange[0], body.SolverRange[1], body.Floats
		}
		p.Grip, _ = b.Get("grip").(*asset.Grip)
		p.Gun, _ = b.Get("gun").(*asset.Gun)
		p.DamageScale = 1
		if weapon, ok := b.Get("weapon").(*Weapon); ok {
			p.DamageScale = max(1e-9, weapon.DamageScale)
		}
		if c, ok := b.Get("creature").(*Creature); ok {
			p.Species = &asset.Species{Name: c.Species}
			fill(&p.Species.Build, b.Get("build"))
			fill(&p.Species.Vitals, b.Get("vitals"))
			fill(&p.Species.Mind, b.Get("mind"))
			fill(&p.Species.Voice, b.Get("voice"))
		}
	})
}

func fill[T any](field *T, value any) {
	if typed, ok := value.(*T); ok {
		*field = *typed
	}
}
