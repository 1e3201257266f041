package editor

import (
	"fmt"
	"image"
	"image/color"
	"slices"

	"golang.org/x/image/draw"

	"github.com/cycad-engine/cycad/cmd/internal/editor/document"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render"
)

// ThumbnailSize is the side of an asset's picture, in pixels.
const ThumbnailSize = 72

// thumbnailsPerRenderer bounds the models and textures that a renderer keeps converted.
const thumbnailsPerRenderer = 16

// Thumbnails returns the pictures of some assets, with nil for those not yet drawn. Those are drawn
// next, in place of any that were asked for before. An asset that cannot be read gets a blank.
func (l *Library) Thumbnails(assets []Asset) []*image.RGBA {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	pictures := make([]*image.RGBA, len(assets))
	l.wanted = nil
	for i, a := range assets {
		pictures[i] = l.thumbnails[a]
		if pictures[i] == nil {
			l.wanted = append(l.wanted, a)
		}
	}
	if len(l.wanted) > 0 && !l.working {
		l.working = true
		l.worker.Go(l.work)
	}
	return pictures
}

func (l *Library) work() {
	var renderer *render.Renderer
	l.mutex.Lock()
	defer l.mutex.Unlock()
	for count := 0; len(l.wanted) > 0; {
		a := l.wanted[0]
		l.wanted = l.wanted[1:]
		if l.thumbnails[a] != nil {
			continue
		}
		l.mutex.Unlock()
		count++
		if count%thumbnailsPerRenderer == 1 {
			renderer = newThumbnailRenderer()
		}
		picture := l.draw(renderer, a)
		l.mutex.Lock()
		l.thumbnails[a] = picture
	}
	l.working = false
}

func newThumbnailRenderer() *render.Renderer {
	backdrop := color.NRGBA{R: 78, G: 88, B: 92, A: 255}
	environment := asset.DefaultEnvironment()
	environment.Sky.Colour, environment.Fog = backdrop, asset.Fog{Colour: backdrop}
	environment.SunDirection, environment.ViewDistance = geom.V3(-0.3, -0.6, -0.74).Normalize(), 100_000
	return render.New(&asset.Level{Environment: environment}, render.Options{Threads: 1})
}

func (l *Library) draw(renderer *render.Renderer, a Asset) *image.RGBA {
	const oversampling = 2
	large := image.NewRGBA(image.Rect(0, 0, oversampling*ThumbnailSize, oversampling*ThumbnailSize))
	if a.Kind != TextureAsset {
		kind := kindObject
		if a.Kind == SpeciesAsset {
			kind = kindCreature
		}
		text := fmt.Appendf(nil, "[[%s]]\n%s = %s", kind, a.Kind.key(), document.Text(a.Name))
		renderer.Draw(large, portrait(l.draft.Part(text, nil).Objects))
	} else if texture, err := l.catalogue.Texture(a.Name); err == nil && texture.Pix != nil {
		for i := range len(large.Pix) / 4 {
			side := large.Rect.Dx()
			c := texture.At(i%side*texture.Width/side, i/side*texture.Height/side)
			copy(large.Pix[4*i:], []byte{c.R, c.G, c.B, 255})
		}
	}
	picture := image.NewRGBA(image.Rect(0, 0, ThumbnailSize, ThumbnailSize))
	draw.BiLinear.Scale(picture, picture.Rect, large, large.Rect, draw.Src, nil)
	return picture
}

// portrait returns a scene that the models of some objects just fill, seen from their front right.
func portrait(objects []asset.Object) *render.Scene {
	const (
		distance, margin = 5, 1.08 // times its size
		heading, pitch   = 2.1, -0.35
		size             = 4 // metres, that it is scaled to
	)
	objects = slices.DeleteFunc(objects, func(o asset.Object) bool { return modelOf(o) == nil })
	turn, seen := geom.Orient(heading, pitch, 0), geom.NoBounds()
	axes := turn.Mat3()
	for _, o := range objects {
		for _, p := range modelOf(o).Details[0].Mesh.Positions {
			seen = seen.Include(axes.Unapply(o.Transform.Apply(p.F64())))
		}
	}
	if seen.Empty() || seen.Size().Len() == 0 {
		return &render.Scene{}
	}
	fit := geom.Transform{Rotation: geom.IdentityQuat(), Scale: size / seen.Size().Len()}
	fit.Position = axes.Apply(seen.Centre()).Scale(-fit.Scale)
	scene := &render.Scene{Camera: render.Camera{
		Eye: axes.Y.Scale(-distance * size), Rotation: turn, FOV: margin * max(seen.Size().X, seen.Size().Z) * fit.Scale / (distance * size),
	}}
	for i, o := range objects {
		finest := *modelOf(o)
		finest.Details = finest.Details[:1]
		drawing := asset.Drawing{NoShadow: true, Range: 2 * distance * size}
		scene.Things = append(scene.Things, render.Thing{Key: firstKey + uint64(i), Model: &finest, Transform: fit.Mul(o.Transform), Drawing: drawing})
	}
	return scene
}
