package render

import (
	"cmp"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
	"github.com/cycad-engine/cycad/systems/render/internal/lamp"
	"github.com/cycad-engine/cycad/systems/render/internal/mesh"
)

const (
	// A fixed model takes shadows point by point if its diagonal is minWall metres and it is built of walls, or else minRock.
	// It must also have minBreadth.
	minWall, minRock, minBreadth = 4, 9, 1.2
	// siteSide is the metres along each side of the cubes into which such models are sorted, and maxModelSites the most that one may fill.
	siteSide, maxModelSites = 16, 1 << 14
	// siteMargin, in metres, keeps samples inside a site once they have been lifted off their surfaces.
	siteMargin = 0.5
	// A site's map has all its texels out to siteDetail metres, and half as many a side for each doubling of that.
	// Its shadows fade over the last share siteFade of siteRange.
	siteDetail, siteRange, siteFade = 30, 120, 0.3
	// longestShadow is how far off, in metres, a caster may be.
	longestShadow = 80
	// While the sun moves, one map follows it in each frame. Any that is maxSunLag radians behind is drawn at once.
	maxSunLag = 3 * degree
	// hurriedMaps is the most that a hurried frame draws.
	hurriedMaps = 6
	// faintSun is the light below which the sun casts no shadows on models. They fade from twice that.
	faintSun = 0.04
)

// sunSites are the places where large fixed models stand. Each has a shadow map from the sun while it is near and in view.
type sunSites struct {
	all   []sunSite
	due   []*sunSite
	maps  sunMapCache
	frame int
	// inUse is 1 while the effect is on, and otherwise 0.
	inUse uint32
}

type sunSite struct {
	bounds  geom.Bounds
	shadows *lamp.SunMap
	aimed   kernel.SunMap
	// seen is the frame in which it last showed, drawn that in which its map was last drawn, and version that of the static instances then.
	seen, drawn, version int
	side                 int
	strength             float64
}

// sunMapSide returns the texels along a side of the map of a site at some distance.
func sunMapSide(distance float64) int {
	side := kernel.MapSide
	for limit := float64(siteDetail); distance > limit && side > kernel.TileWidth; limit *= 2 {
		side /= 2
	}
	return side
}

// takesShadows reports whether a fixed model is shaded point by point, and not as a whole.
func takesShadows(model *mesh.Model, scale float64) bool {
	size := model.Size * scale
	return size >= minWall && model.Breadth*scale >= minBreadth && (size >= minRock || model.Details[0].Built())
}

// shadedSize returns the size by which the ground is to judge a static instance's sunlight. Only hills shade an endless thing.
func (r *Renderer) shadedSize(in *instance) float64 {
	if r.sunSites.inUse != 0 && takesShadows(in.model, in.transform.Scale) {
		return math.Inf(1)
	}
	return in.model.Size * in.transform.Scale
}

func newSunSites(statics *staticInstances) (s sunSites) {
	index := map[geom.Vec3]int{}
	for i := range statics.all {
		in := &statics.all[i]
		if in.drawing.Backdrop || in.drawing.FaceCamera || !takesShadows(in.model, in.transform.Scale) {
			continue
		}
		low, high := in.bounds.Min.Scale(1.0/siteSide), in.bounds.Max.Scale(1.0/siteSide)
		low = geom.V3(math.Floor(low.X), math.Floor(low.Y), math.Floor(low.Z))
		counts := high.Sub(low).Add(geom.V3(1, 1, 1))
		if !(counts.X*counts.Y*counts.Z < maxModelSites) {
			continue
		}
		columns, rows := int(counts.X), int(counts.Y)
		for k := range columns * rows * int(counts.Z) {
			corner := low.Add(geom.V3(float64(k%columns), float64(k/columns%rows), float64(k/columns/rows))).Scale(siteSide)
			part := geom.Bounds{Min: corner.Max(in.bounds.Min), Max: corner.Add(geom.V3(siteSide, siteSide, siteSide)).Min(in.bounds.Max)}.Grow(siteMargin)
			if site, found := index[corner]; found {
				s.all[site].bounds = s.all[site].bounds.Union(part)
			} else {
				index[corner], s.all = len(s.all), append(s.all, sunSite{bounds: part})
			}
		}
	}
	return s
}

// cullSunSites lists the sites in view, and those whose maps must be drawn.
func (r *Renderer) cullSunSites() {
	s, e := &r.sunSites, r.environment
	s.due, s.inUse = s.due[:0], 1
	if r.effects.NoModelShadows {
		s.inUse = 0
	}
	strength := min(1, max(e.Sun.R, e.Sun.G, e.Sun.B)/faintSun-1)
	if s.inUse == 0 || !(strength > 0 && e.SunDirection.Len() > 0.5 && e.SunDirection.Finite()) {
		return
	}
	s.frame++
	var oldest *sunSite
	for i := range s.all {
		site := &s.all[i]
		distance := r.view.distanceTo(&site.bounds)
		if !(distance < siteRange) || !r.addReach(site.bounds.Box(), reach{sun: &site.aimed}) {
			continue
		}
		site.seen, site.strength, site.side = s.frame, strength*min(1, (1-distance/siteRange)/siteFade), sunMapSide(distance)
		m := site.shadows
		if m == nil || m.Side != site.side || site.version != r.statics.version || m.Direction.Dist(e.SunDirection) > maxSunLag {
			s.due = append(s.due, site)
			continue
		}
		site.aimed = m.Aim(r.view.eye, site.strength)
		if m.Direction != e.SunDirection && (oldest == nil || site.drawn < oldest.drawn) {
			oldest = site
		}
	}
	if oldest != nil {
		s.due = append(s.due, oldest)
	}
	if r.scene.Hurried && s.frame > 1 && len(s.due) > hurriedMaps {
		r.putOffSunSites()
	}
	for _, site := range s.due {
		s.maps.claim(site)
		site.drawn, site.version = s.frame, r.statics.version
	}
}

// putOffSunSites leaves all but the nearest of the sites that are due with the map that they have, or with none.
func (r *Renderer) putOffSunSites() {
	s := &r.sunSites
	slices.SortStableFunc(s.due, func(a, b *sunSite) int {
		return cmp.Compare(r.view.distanceTo(&a.bounds), r.view.distanceTo(&b.bounds))
	})
	for _, site := range s.due[hurriedMaps:] {
		if site.shadows != nil {
			site.aimed = site.shadows.Aim(r.view.eye, site.strength)
		} else {
			r.lighting.reaches = slices.DeleteFunc(r.lighting.reaches, func(c reach) bool { return c.sun == &site.aimed })
		}
	}
	s.due, r.stats.Unfinished = s.due[:hurriedMaps], true
}

func (r *Renderer) drawSunMap(w *relighter, site *sunSite) {
	direction := r.environment.SunDirection
	shift := direction.Scale(-longestShadow)
	swept := site.bounds.Include(site.bounds.Min.Add(shift)).Include(site.bounds.Max.Add(shift))
	w.casters = r.appendCasters(w.casters[:0], &swept, true)
	site.shadows.Update(&w.drawer, &site.bounds, direction, w.casters)
	site.aimed = site.shadows.Aim(r.view.eye, site.strength)
}
