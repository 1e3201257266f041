package editor

import (
	"fmt"
	"image"
	"image/color"

	"golang.org/x/image/draw"

	"github.com/cycad-engine/cycad/cmd/internal/editor/document"
	"github.com/cycad-engine/cycad/ecs"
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
		scene, key := &render.Scene{}, PrefabAsset.key() // which takes a species too
		if a.Kind == ModelAsset {
			key = ModelAsset.key()
		}
		text := fmt.Appendf(nil, "[[object]]\n%s = %s", key, document.Text(a.Name))
		if objects := l.draft.Part(text, nil).Objects; len(objects) > 0 && ecs.ModelOf(objects[0].Prefab) != nil {
			scene = portrait(ecs.ModelOf(objects[0].Prefab))
		}
		renderer.Draw(large, scene)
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

// portrait returns a scene that a model just fills, seen from its front right.
func portrait(m *asset.Model) *render.Scene {
	const (
		distance, margin = 5, 1.08 // times its size
		heading, pitch   = 2.1, -0.35
		size             = 4 // metres, that it is scaled to
	)
	bounds := m.Bounds()
	if bounds.Empty() || bounds.Size().Len() == 0 {
		return &render.Scene{}
	}
	place := geom.Transform{Rotation: geom.IdentityQuat(), Scale: size / bounds.Size().Len()}
	place.Position = bounds.Centre().Scale(-place.Scale)
	turn, seen := geom.Orient(heading, pitch, 0), geom.NoBounds()
	axes := turn.Mat3()
	for _, p := range m.Details[0].Mesh.Positions {
		seen = seen.Include(axes.Unapply(place.Apply(p.F64())))
	}
	finest := *m
	finest.Details = m.Details[:1]
	return &render.Scene{
		Camera: render.Camera{
			Eye: axes.Apply(seen.Centre().Sub(geom.Vec3{Y: distance * size})), Rotation: turn,
			FOV: margin * max(seen.Size().X, seen.Size().Z) / (distance * size),
		},
		Things: []render.Thing{{Key: firstKey, Model: &finest, Transform: place, Drawing: asset.Drawing{NoShadow: true}}},
	}
}
