package actions

import (
	"errors"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// pictureState is the picture over the view, in a save. It holds the pixels only if the name does not find them.
type pictureState struct {
	Name   string     `cbor:"Name"`
	At     *geom.Vec2 `cbor:"At"`
	Width  int        `cbor:"Width,omitempty"`
	Height int        `cbor:"Height,omitempty"`
	Pix    []uint8    `cbor:"Pix,omitempty"`
}

func (e *Effects) showPicture(_ *ecs.ActionCall, a asset.ShowPicture) error {
	t := a.Picture
	if t == nil {
		e.overlay, e.saved.Overlay = asset.ShowPicture{}, nil
		return nil
	}
	if !hasPixels(t) {
		return errors.New("texture: it lacks its pixels")
	}
	if a.At != nil {
		a.At = new(*a.At)
	}
	state := &pictureState{Name: t.Name, At: a.At}
	if e.findTexture(t.Name) != t {
		state.Width, state.Height, state.Pix = t.Width, t.Height, t.Pix
	}
	e.overlay, e.saved.Overlay = a, state
	return nil
}

func hasPixels(t *asset.Texture) bool {
	return t.Width > 0 && t.Height > 0 && t.Width <= len(t.Pix) && t.Height <= len(t.Pix) && len(t.Pix) == 4*t.Width*t.Height
}

// findTexture returns the only picture of that name that the level's triggers show, or else a mod's texture, or nil.
func (e *Effects) findTexture(name string) (found *asset.Texture) {
	for _, trigger := range e.world.Level.Triggers {
		for _, action := range trigger.Do {
			a, _ := action.(asset.ShowPicture)
			if a.Picture == nil || a.Picture.Name != name || a.Picture == found {
				continue
			}
			if found != nil {
				return nil
			}
			found = a.Picture
		}
	}
	library, ok := e.world.Catalogue.(interface {
		Texture(name string) (*asset.Texture, error)
	})
	if found == nil && ok {
		found, _ = library.Texture(name) // an error only means that it is no mod's
	}
	return found
}

func (e *Effects) restorePicture() {
	e.overlay = asset.ShowPicture{}
	if ref := e.saved.Picture; ref != nil {
		e.saved.Picture = nil
		shown, _ := ref.in(e.world.Level).(asset.ShowPicture)
		_ = e.showPicture(nil, shown) // one without pixels was never seen
		return
	}
	state := e.saved.Overlay
	if state == nil {
		return
	}
	texture := &asset.Texture{Name: state.Name, Width: state.Width, Height: state.Height, Pix: state.Pix}
	if !hasPixels(texture) {
		texture = e.findTexture(state.Name)
	}
	if texture != nil {
		e.overlay = asset.ShowPicture{Picture: texture, At: state.At}
	}
}
