package main

import (
	"errors"
	"fmt"
	"image"
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	pointerReach = 600.0 // metres
	fenceTool    = 0
	// toolbarTop is where the toolbar begins, as a share of the view's height.
	toolbarTop = 0.87
)

// tools are what the toolbar sells. Their prices are in the mod's files.
var tools = []struct {
	label, key, prefab string
	button             ecs.Buttons
}{
	fenceTool: {"Fence", "1", "park:fence", ecs.NewButton("park:fence")},
	{"Parasaur", "2", "park:parasaur", ecs.NewButton("park:parasaur")},
	{"Triceratops", "3", "park:triceratops", ecs.NewButton("park:triceratops")},
	{"Brachiosaur", "4", "park:brachiosaur", ecs.NewButton("park:brachiosaur")},
}

// Keeper is the state of whoever plays.
type Keeper struct {
	Money               int `key:"money" range:"0,1000000000" help:"In dollars."`
	Score, Income, Tool int
	// Cursor is where the pointer meets the park's ground, and DragFrom the post at which a fence began.
	Cursor   ecs.OptionalPoint
	DragFrom *image.Point
	// Trouble is why the last thing could not be built.
	Trouble string
}

var keepers = ecs.NewComponent[Keeper]("park:keeper")

// toolbarX is where a tool's button is, as a share of the view's width.
func toolbarX(tool int) float64 { return 0.5 + 0.17*(float64(tool)-float64(len(tools)-1)/2) }

func (p park) useTools() {
	input := p.world.Input
	onToolbar, clicked := input.Pointer.At.Y > toolbarTop, input.Pressed.Has(buildButton)
	for _, k := range keepers.All(p.world) {
		for i, t := range tools {
			if input.Pressed.Has(t.button) || clicked && onToolbar && math.Abs(input.Pointer.At.X-toolbarX(i)) < (toolbarX(1)-toolbarX(0))/2 {
				k.Tool, k.DragFrom, k.Trouble = i, nil, ""
			}
		}
		k.Cursor = p.groundUnder(input.Pointer)
		here := k.Cursor.At.XY()
		switch {
		case k.DragFrom != nil && !input.Held.Has(buildButton):
			if k.Cursor.Set {
				k.note(p.buildFences(k, p.emptyBays(*k.DragFrom, nearestPost(here))))
			}
			k.DragFrom = nil
		case !k.Cursor.Set || onToolbar:
		case clicked && k.Tool == fenceTool:
			k.DragFrom = new(nearestPost(here))
		case clicked:
			k.note(p.buyEgg(k, here))
		case input.Held.Has(demolishButton):
			p.world.Remove(p.fences()[snap(here, 1)])
		}
	}
}

func (p park) groundUnder(pointer ecs.Pointer) ecs.OptionalPoint {
	if !pointer.Present() {
		return ecs.OptionalPoint{}
	}
	hit, found := p.physics.Ray(pointer.Origin, pointer.Along(pointerReach), ecs.Filter{Skip: ^ecs.TerrainLayer})
	return ecs.OptionalPoint{Set: found && max(math.Abs(hit.Point.X), math.Abs(hit.Point.Y)) <= parkRadius, At: hit.Point}
}

func (k *Keeper) note(err error) {
	k.Trouble = ""
	if err != nil {
		k.Trouble = err.Error()
	}
}

func (k *Keeper) spend(price int) error {
	if price > k.Money {
		return fmt.Errorf("that costs $%d", price)
	}
	k.Money -= price
	return nil
}

// priceOf reads a tool's price from its prefab. One that a mod has broken is free, and says why when it is used.
func (p park) priceOf(tool int) int {
	prefab, err := p.world.Catalogue.Prefab(tools[tool].prefab)
	if err != nil || exhibits.In(prefab) == nil {
		return 0
	}
	return exhibits.In(prefab).Price
}

func (p park) buildFences(k *Keeper, bays []image.Point) error {
	if err := k.spend(len(bays) * p.priceOf(fenceTool)); err != nil {
		return err
	}
	for _, bay := range bays {
		if _, err := p.world.Spawn(tools[fenceTool].prefab, "fence", p.fenceTransform(bay)); err != nil {
			return err
		}
	}
	ecs.Cues.Send(p.world, ecs.Cue{Name: "base:thud"})
	return nil
}

func (p park) buyEgg(k *Keeper, at geom.Vec2) error {
	if level, wet := p.physics.Water(at); wet && level > p.onGround(at).Z {
		return errors.New("eggs need dry ground")
	}
	if err := k.spend(p.priceOf(k.Tool)); err != nil {
		return err
	}
	_, err := p.world.Act(Hatch{Species: tools[k.Tool].prefab, At: geom.OnGround(at.X, at.Y)})
	return err
}
