package main

import (
	"fmt"
	"image/color"

	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render"
	"github.com/cycad-engine/cycad/systems/render/hud"
)

const (
	margin       = 18  // points from the edge of the view
	markRadius   = 0.6 // metres
	markLift     = 1.0 // metres, which clears the grass
	planHeight   = 3.0 // metres
	toolTextSize = 22  // points
)

var (
	plate = color.NRGBA{R: 12, G: 24, B: 18, A: 200}
	amber = color.NRGBA{R: 255, G: 196, B: 84, A: 255}
	ink   = color.NRGBA{R: 20, G: 28, B: 20, A: 255}
	red   = color.NRGBA{R: 255, G: 110, B: 90, A: 255}
)

// showCursor marks where a click would build, and outlines the fence that is being dragged out.
func (p park) showCursor(scene *render.Scene) {
	for _, k := range keepers.All(p.world) {
		if !k.Cursor.Set {
			continue
		}
		here, colour := k.Cursor.At.XY(), amber
		if k.DragFrom != nil {
			bays := p.emptyBays(*k.DragFrom, nearestPost(here))
			price := len(bays) * p.priceOf(fenceTool)
			if price > k.Money {
				colour = red
			}
			for _, bay := range bays {
				outlineBay(scene, p.fenceTransform(bay), colour)
			}
			scene.Overlays = append(scene.Overlays, hud.Overlay{
				Text: fmt.Sprintf("%d bays for $%d", len(bays), price), At: geom.V2(0.5, 0.8), Colour: colour, Plate: plate,
			})
		}
		if k.Tool == fenceTool {
			here = placeOf(nearestPost(here))
		}
		scene.Sprites = append(scene.Sprites, render.Sprite{Position: p.onGround(here).Add(geom.Vec3{Z: markLift}), Radius: markRadius, Colour: colour})
	}
}

func outlineBay(scene *render.Scene, at geom.Transform, colour color.NRGBA) {
	centre := at.Position.Add(geom.Vec3{Z: planHeight / 2})
	scene.AddBox(geom.Box{Centre: centre, Rotation: at.Rotation, Half: geom.V3(halfBay, 0.1, planHeight/2)}, colour)
}

func (p park) showScore(scene *render.Scene) {
	for _, k := range keepers.All(p.world) {
		scene.Overlays = append(scene.Overlays,
			hud.Overlay{Text: fmt.Sprint("Score ", k.Score), Offset: geom.V2(margin, margin), Size: 34, Bold: true, Colour: amber, Plate: plate},
			hud.Overlay{Text: fmt.Sprintf("$%d   +%d a second", k.Money, k.Income), At: geom.V2(1, 0), Offset: geom.V2(-margin, margin), Plate: plate},
			hud.Overlay{Text: k.Trouble, At: geom.V2(0.5, 0.72), Colour: red, Plate: plate})
		for i, t := range tools {
			button := hud.Overlay{
				Text: fmt.Sprintf("%s\n$%d", t.label, p.priceOf(i)), At: geom.V2(toolbarX(i), 1), Offset: geom.V2(0, -margin),
				Size: toolTextSize, Bold: true, Plate: plate,
			}
			if i == k.Tool {
				button.Colour, button.Plate = ink, amber
			}
			scene.Overlays = append(scene.Overlays, button)
		}
	}
}
