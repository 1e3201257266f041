package render

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render/internal/shadow"
)

const (
	// The map of roofs is shelterSide texels across, each shelterTexel metres, and moves in steps of shelterStep metres.
	shelterSide, shelterTexel, shelterStep = 160, 0.25, 8.0
	// smallestRoof is the diagonal, in metres, of the smallest thing that keeps off rain.
	smallestRoof = 1.5
)

// shelter is what rain lands on round the eye: the terrain, water and large static instances that are not plants.
type shelter struct {
	terrain *asset.Terrain
	waters  []asset.Water
	roofs   []int32
	heights shadow.Map
	// grounded marks the texels to which the terrain has been added, which is done as they are asked for.
	grounded [shelterSide][shelterSide]bool
	// version is that of the static instances when it was drawn.
	version int
}

func newShelter(level *asset.Level, statics *staticInstances) shelter {
	s := shelter{terrain: level.Terrain, waters: level.Waters}
	for i := range statics.all {
		in := &statics.all[i]
		if in.model.Shadow != nil && !in.drawing.Backdrop && in.model.Size*in.transform.Scale >= smallestRoof && !(in.model.Leafy && (in.scattered || in.model.Source.Sway != 0)) {
			s.roofs = append(s.roofs, int32(i))
		}
	}
	return s
}

// follow draws the roofs again if the eye has moved a step, or any have come or gone.
func (s *shelter) follow(r *Renderer) {
	const side = shelterSide * shelterTexel
	eye, m := r.view.eye, &s.heights
	origin := geom.V2(math.Round(eye.X/shelterStep)*shelterStep-side/2, math.Round(eye.Y/shelterStep)*shelterStep-side/2)
	if m.Width > 0 && origin == m.Origin && s.version == r.statics.version {
		return
	}
	s.version = r.statics.version
	m.Origin, m.Scale, m.Sign = origin, geom.V2(1/shelterTexel, 1/shelterTexel), 1
	m.Reset(shelterSide, shelterSide)
	clear(s.grounded[:])
	for _, i := range s.roofs {
		in := &r.statics.all[i]
		if b := &in.bounds; !in.absent && b.Max.X > origin.X && b.Max.Y > origin.Y && b.Min.X < origin.X+side && b.Min.Y < origin.Y+side {
			m.Draw(r.atlas, shadow.Sun{}, in.model.Shadow, in.model.Shadow.Blocks, *in.transform)
		}
	}
}

// coverAt returns the height of the highest solid thing over a place. Beyond the map, it is higher than anything.
func (s *shelter) coverAt(p geom.Vec2) float64 {
	at := p.Sub(s.heights.Origin).Scale(1 / shelterTexel)
	if !(at.X >= 0 && at.Y >= 0 && at.X < shelterSide && at.Y < shelterSide) {
		return math.Inf(1)
	}
	x, y := int(at.X), int(at.Y)
	height := &s.heights.Heights[y*shelterSide+x]
	if !s.grounded[y][x] {
		p = s.heights.Origin.Add(geom.V2(float64(x)+0.5, float64(y)+0.5).Scale(shelterTexel))
		if ground, ok := s.terrain.Height(p); ok && !s.terrain.InHole(p) {
			*height = max(*height, float32(ground))
		}
		s.grounded[y][x] = true
	}
	return float64(*height)
}

// heightAt returns where a drop lands.
func (s *shelter) heightAt(p geom.Vec2) float64 {
	height := s.coverAt(p)
	for i := range s.waters {
		if w := &s.waters[i]; w.Height > height && w.Covers(p) {
			height = w.Height
		}
	}
	return height
}
