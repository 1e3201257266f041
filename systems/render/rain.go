package render

import (
	"image"
	"math"
	"math/rand/v2"
	"sync"

	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/internal/rgb"
	"github.com/cycad-engine/cycad/systems/render/internal/atlas"
	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
)

const (
	// rainSpeed is that of a drop's fall, in metres a second, and rainDrift its share of the clouds' wind, up to maxRainDrift.
	rainSpeed, rainDrift, maxRainDrift = 8.5, 0.09, 2.5
	// streakTime is the seconds of its fall that a drop's streak shows.
	streakTime = 0.04
	// nearestDrop, in metres, keeps streaks from filling the view.
	nearestDrop = 0.6
	// streakAlpha is the most that a streak hides, out of 256, for each pixel of its width up to maxStreakWidth. One under faintest is left out.
	streakAlpha, maxStreakWidth, faintest = 125, 1.5, 14
	// rainGlow is how much brighter drops are than the fog, and rainSheen what is added to that, so that they show by night.
	rainGlow, rainSheen = 1.25, 0.13
	// bounceTime is the seconds for which a drop that has landed shows as spray, which flies at bounceSpeed metres a second.
	bounceTime, bounceSpeed = 0.09, 0.9
	// sprayLift, in metres, keeps spray from showing through the roof that it is on.
	sprayLift = 0.02
	maxDrops  = 7000
)

// rainLayers are cubes of drops that repeat through all space. Only the one round the eye is drawn.
// The drops of the large one stand for many, and so are wider.
var rainLayers = [...]struct {
	side, width float64 // metres
	drops       int     // in a downpour
}{{8, 0.004, 2000}, {26, 0.014, maxDrops}}

// dropPlaces are scattered through a cube of side 1.
var dropPlaces = sync.OnceValue(func() []geom.Vec3 {
	random, places := rand.New(rand.NewPCG(2, 2)), make([]geom.Vec3, maxDrops)
	for i := range places {
		places[i] = geom.V3(random.Float64(), random.Float64(), random.Float64())
	}
	return places
})

// streak is a drop on the screen.
type streak struct {
	from, to geom.Vec2
	w        float32
	alpha    float64 // out of 256
	colour   uint32
}

// raining reports whether the frame has rain to draw.
func (r *Renderer) raining() bool { return r.look.Rain > 0 && !r.effects.NoRain && r.immersion == nil }

// projectRain finds the drops in view.
func (r *Renderer) projectRain() {
	v := &r.view
	r.streaks.reset(&v.screen)
	if !r.raining() {
		return
	}
	r.shelter.follow(r)
	drift := r.look.Sky.Wind.Scale(rainDrift)
	velocity := drift.Scale(min(1, maxRainDrift/max(drift.Len(), kernel.MinW))).At(-rainSpeed)
	for _, layer := range rainLayers {
		shift := velocity.Scale(r.scene.Time).Sub(v.eye).Scale(1 / layer.side)
		wrap := func(share float64) float64 { return (share - math.Floor(share) - 0.5) * layer.side }
		for i, place := range dropPlaces()[:int(float64(layer.drops)*min(r.look.Rain, 1))] {
			offset := geom.V3(wrap(place.X+shift.X), wrap(place.Y+shift.Y), wrap(place.Z+shift.Z))
			depth, distance := offset.Dot(v.forward), offset.Len()
			if !(depth > nearestDrop && distance < layer.side/2 && distance < depth*v.longestRay) {
				continue
			}
			at, fade := v.eye.Add(offset), min(1, 4*(1-2*distance/layer.side), 2*(depth-nearestDrop))
			floor := r.shelter.heightAt(at.XY())
			if since := (floor - at.Z) / rainSpeed; since < 0 {
				r.addStreak(at, velocity.Scale(-streakTime*(0.6+0.8*place.X)), layer.width, fade*(0.5+0.5*place.Y))
			} else if since < bounceTime {
				r.addSpray(at.AddScaled(velocity, -since).XY().At(floor+sprayLift), since, float64(i), layer.width, fade)
			}
		}
	}
}

// addSpray shows a drop some seconds after it has landed.
func (r *Renderer) addSpray(at geom.Vec3, since, heading, width, fade float64) {
	const flecks = 3
	for i := range flecks {
		way := geom.Facing(heading + 2*math.Pi*float64(i)/flecks).Scale(0.7).At(1).Scale(bounceSpeed)
		r.addStreak(at.AddScaled(way, since), way.Scale(streakTime), width, fade*(1-since/bounceTime))
	}
}

func (r *Renderer) addStreak(at, length geom.Vec3, width, strength float64) {
	v := &r.view
	from, to := v.local(at), v.local(at.Add(length))
	if !(min(from.Z, to.Z) > nearestDrop/2) {
		return
	}
	pixels := width * v.focal / from.Z
	s := streak{from: v.pixel(from), to: v.pixel(to), w: float32(1 / max(from.Z, to.Z))}
	if s.alpha = streakAlpha * strength * min(pixels, maxStreakWidth); s.alpha < faintest {
		return
	}
	box := geom.NoBounds().Include(s.from.At(0)).Include(s.to.At(0)).Grow(1)
	if covered := v.pixels(box.Min.XY(), box.Max.XY()); !covered.Empty() {
		s.colour = r.gleam(at)
		r.streaks.add(s, covered)
	}
}

// gleam returns the colour of a drop or a crest of water at a point.
func (r *Renderer) gleam(at geom.Vec3) uint32 {
	sky := rgb.Vector(r.look.Fog.Colour).Scale(rainGlow).Add(geom.V3(rainSheen, rainSheen, rainSheen))
	return atlas.Pack(rgb.Colour(sky.Add(r.lamplight(at))))
}

// lamplight returns the light of the scene's lamps at a point, whatever is in the way.
func (r *Renderer) lamplight(at geom.Vec3) (sum geom.Vec3) {
	for i := 0; i < len(r.scene.Lights) && !r.effects.NoLamps; i++ {
		l := &r.scene.Lights[i]
		away := at.Sub(l.Position)
		if away.Dot(away) < l.Range*l.Range && (l.Cone == 0 || away.Normalize().Dot(l.pose().Rotation.Forward()) > math.Cos(l.Cone/2)) {
			sum = sum.AddScaled(rgb.Vector(l.Colour), l.Strength*(1-away.Len()/l.Range))
		}
	}
	return sum
}

func (r *Renderer) drawRain(t *kernel.Tile, index int, area image.Rectangle, depths *kernel.Depths) {
	for s := range r.streaks.in(index) {
		s.draw(t, area.Min, depths)
	}
}

// draw steps along the streak's longer axis, and shares each step between two pixels. It is strongest in the middle.
func (s *streak) draw(t *kernel.Tile, corner image.Point, depths *kernel.Depths) {
	origin := geom.V2(float64(corner.X)+0.5, float64(corner.Y)+0.5)
	from, to, size := s.from.Sub(origin), s.to.Sub(origin), image.Pt(kernel.TileWidth, kernel.TileHeight)
	level := math.Abs(to.X-from.X) > math.Abs(to.Y-from.Y)
	if level {
		from, to, size = geom.V2(from.Y, from.X), geom.V2(to.Y, to.X), image.Pt(size.Y, size.X)
	}
	blend := func(along, across, weight int) {
		if uint(across) >= uint(size.X) {
			return
		}
		if level {
			along, across = across, along
		}
		if i := kernel.PixelIndex(across, along); s.w > depths[i] {
			t.Colours[i] = kernel.Mix(t.Colours[i], s.colour, uint32(weight>>8))
		}
	}
	step := 1 / (to.Y - from.Y)
	for along, end := max(int(math.Ceil(min(from.Y, to.Y))), 0), min(int(math.Ceil(max(from.Y, to.Y))), size.Y); along < end; along++ {
		share := (float64(along) - from.Y) * step
		across, alpha := int(math.Floor(geom.Lerp(from.X, to.X, share)*256)), int(4*share*(1-share)*s.alpha)
		blend(along, across>>8, alpha*(256-across&0xFF))
		blend(along, across>>8+1, alpha*(across&0xFF))
	}
}
