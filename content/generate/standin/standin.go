// Package standin paints pictures for textures that a level describes but whose pixels it lacks.
//
// All that is known of such a texture is its size, its mean colour and whether it has holes.
// What it shows is judged from how it is used: on the cards of a plant, round a trunk, on the
// ground, on an animal. Common words in its name or material are hints.
package standin

import (
	"hash/crc32"
	"runtime"
	"sync"

	"github.com/cycad-engine/cycad/content/generate/paint"
	"github.com/cycad-engine/cycad/ecs/asset"
)

// Fill gives pixels to every texture of a level that has none. It may change their sizes, and
// lets the decals that it paints blend into the ground. Call it before a world holds the level.
// One level always gets the same pictures, on any number of cores.
func Fill(level *asset.Level) {
	var first, portraits []*use
	for _, u := range missingTextures(level) {
		if u.role == farCard {
			portraits = append(portraits, u)
		} else {
			first = append(first, u)
		}
	}
	p := &painter{swatches: map[swatchKey]func() *asset.Texture{}}
	// Far cards are pictures of the finest mesh, so that must be dressed first.
	for _, uses := range [][]*use{first, portraits} {
		pictures := p.paintAll(uses)
		for i, u := range uses {
			u.texture.Width, u.texture.Height, u.texture.Pix = pictures[i].Width, pictures[i].Height, pictures[i].Pix
			for _, surface := range u.blended {
				surface.Alpha = asset.Blend
			}
		}
	}
}

func (p *painter) paintAll(uses []*use) []*asset.Texture {
	pictures, next := make([]*asset.Texture, len(uses)), make(chan int, len(uses))
	// Neighbours in the list tend to need the same swatch, and would wait for each other.
	const stride = 16
	for start := range stride {
		for i := start; i < len(uses); i += stride {
			next <- i
		}
	}
	close(next)
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for i := range next {
				pictures[i] = p.paint(uses[i])
			}
		})
	}
	workers.Wait()
	return pictures
}

func (p *painter) paint(u *use) *asset.Texture {
	u.measure()
	switch {
	case u.role == sky:
		return clouds(u)
	case u.role == ground:
		return p.ground(u)
	case u.role == farCard:
		return portrait(u)
	case u.role == animal:
		return hide(u)
	case u.role == person:
		return skin(u)
	case u.surface.Alpha == asset.Blend:
		return glow(u)
	case u.surface.Alpha == asset.Opaque:
		return p.solid(u)
	case u.isFoliage():
		return p.foliage(u)
	default:
		return p.lattice(u)
	}
}

func (u *use) seed() paint.Noise { return paint.Noise(crc32.ChecksumIEEE([]byte(u.texture.Name))) }

func (u *use) colour() paint.Colour { return paint.Of(u.texture.Average) }
