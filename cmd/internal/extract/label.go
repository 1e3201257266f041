package extract

import (
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/schema"
	"github.com/cycad-engine/cycad/mods/assets"
)

// buildingSize is the diagonal, in metres, from which a thing that was built is a building.
const buildingSize = 5

// label returns the title and kind of one of a level's prefabs.
func (w *writer) label(p *asset.Prefab) schema.Document {
	title := titleOf(p.Name, true)
	if h := w.wholes[p]; h != nil && w.hasKeypad(h) {
		title.text += " with keypad"
	}
	return slices.Concat(entry("title", title.text), entry("kind", w.kind(p, title)))
}

func (w *writer) hasKeypad(h *whole) bool {
	return slices.ContainsFunc(w.level.Triggers, func(t asset.Trigger) bool { return h.names[t.Name] != "" && slices.ContainsFunc(t.When, isCode) })
}

func (w *writer) kind(p *asset.Prefab, title title) string {
	model, h := ecs.ModelOf(p), w.wholes[p]
	switch {
	case ecs.Guns.In(p) != nil:
		return assets.KindGun
	case !drawn(model), !w.shown[p], h == nil && w.isFitting(p):
		return assets.KindHelper
	case title.topic == vegetation && h == nil:
		return assets.KindPlant
	case title.topic != stone && model.Bounds().Size().Len()*w.scales[p.Name] >= buildingSize && (h != nil || title.topic == structure):
		return assets.KindBuilding
	}
	return assets.KindProp
}

// isFitting reports whether a prefab is a small part of another, and so of no use alone.
func (w *writer) isFitting(p *asset.Prefab) bool {
	const small = 1.5 // metres, across the diagonal
	return w.isPart[p] && ecs.ModelOf(p).Bounds().Size().Len()*w.scales[p.Name] < small
}
