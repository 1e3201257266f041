package trespasser

import (
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/formats/trespasser/grf"
)

// importFlipbooks hands to a trigger of their own the textures that do more than loop, or that triggers change.
func (im *importer) importFlipbooks() {
	steered := map[*placed]bool{}
	for _, t := range im.things {
		if t.object != noObject && has[int](t.meshOwner.props, "TrackTwo", "FreezeFrame") {
			steered[t.meshOwner] = true
		}
		if !t.isTrigger() {
			continue
		}
		for _, action := range t.actions() {
			if target := im.named[action.Text("Target", "")]; target != nil && action.Int("ActionType", -1) == actionAnimateTexture {
				steered[target.meshOwner] = true
			}
		}
	}
	start := asset.Trigger{Name: "(start the flip-books)", When: []asset.Condition{asset.AtStart{}}}
	for _, owner := range im.things {
		if !steered[owner] || im.models[owner] == nil {
			continue
		}
		stopFrames(im.models[owner])
		animate := im.flipbook(owner, owner.props)
		animate.Interval = new(nonNegative(owner.props, "Interval", defaultFrameInterval))
		start.Do = append(start.Do, animate)
	}
	if len(start.Do) > 0 {
		im.level.Triggers = append(im.level.Triggers, start)
	}
}

// flipbook reads the settings of a flip-book, which all the things that share a mesh have in common.
func (im *importer) flipbook(t *placed, props *grf.Group) asset.Animate {
	var animate asset.Animate
	for _, other := range im.things {
		if other.meshOwner == t.meshOwner && other.object != noObject {
			animate.Things = append(animate.Things, other.name)
		}
	}
	whole := func(name string, least int) *int {
		if n, ok := grf.Get[int](props, name); ok && n >= least {
			return &n
		}
		return nil
	}
	animate.Frame, animate.Split, animate.StopAt = whole("Frame", 0), whole("TrackTwo", 0), whole("FreezeFrame", -1)
	if props.Real("Interval", 0) != 0 {
		animate.Interval = new(nonNegative(props, "Interval", 0))
	}
	return animate
}

// stopFrames keeps the renderer from playing a model's flip-books, so that actions can choose the frame.
func stopFrames(model *asset.Model) {
	for _, detail := range model.Details {
		for _, part := range detail.Mesh.Parts {
			part.Surface.Interval = 0
		}
	}
}
