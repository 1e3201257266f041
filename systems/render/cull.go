package render

import (
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render/internal/land"
)

const (
	// terrainTolerance is how far, in pixels, the worst point of a coarse chunk of terrain may stray
	// from the exact mesh. The light is baked, so it shows only on a skyline.
	terrainTolerance = 3.0
	// growthBand is the last share of its range over which a scattered plant shrinks away, so as not to pop.
	growthBand = 0.2
	// defaultDraws is the number of things that a culler has room for from the start.
	defaultDraws = 2048
)

// dissolves are ever more of a block's lanes, each step spread as evenly as it can be.
var dissolves = [...]uint8{0x00, 0x01, 0x41, 0x45, 0x55, 0x75, 0x7D, 0xFD}

// culler lists its share of what is to be drawn.
type culler struct {
	*Renderer
	draws []draw
	stats Stats
}

// The shares of culling, longest first. The tree of stills is cut into 1<<branchLevels branches.
const (
	meadowShare = iota
	thingShare
	terrainShare
	waterShare
	firstBranch
	branchLevels = 3
	shareCount   = firstBranch + 1<<branchLevels
)

// cull does one share. All may run at once, and beside the baking of the ground.
func (r *culler) cull(share int) {
	r.draws, r.stats = r.draws[:0], Stats{}
	switch {
	case share == meadowShare:
		for i := range r.meadows {
			r.cullMeadow(&r.meadows[i])
		}
	case share == thingShare:
		r.shadows.begin()
		for i := range r.scene.Things {
			r.cullThing(&r.scene.Things[i])
		}
	case share == waterShare:
		r.cullWaters()
	case share == terrainShare && r.land != nil && r.land.Root != nil:
		r.cullChunk(r.land.Root, partlySeen)
	case share >= firstBranch:
		if group, ok := r.stills.branch(share-firstBranch, branchLevels); ok {
			r.cullGroup(group, partlySeen)
		}
	}
}

func (r *culler) add(d *draw, distance float64) {
	d.rank = rank(distance)
	r.draws = append(r.draws, *d)
}

// within narrows what is known of a box's parent to the box itself.
func (r *Renderer) within(box *geom.Bounds, parent sight) sight {
	if parent == whollySeen {
		return whollySeen
	}
	return r.view.sees(box)
}

func (r *culler) cullChunk(c *land.Chunk, seen sight) {
	distance := r.view.distanceTo(&c.Bounds)
	seen = r.within(&c.Bounds, seen)
	if seen == unseen || distance > r.view.far || r.occlusion.hides(&c.Bounds) {
		return
	}
	if len(c.Children) == 0 || c.Error*r.view.focal < terrainTolerance*distance {
		r.add(&draw{chunk: c, transform: geom.Identity()}, distance)
		return
	}
	for _, child := range c.Children {
		r.cullChunk(child, seen)
	}
}

func (r *culler) cullGroup(index int32, seen sight) {
	g := &r.stills.groups[index]
	count := int(g.end - g.first)
	seen = r.within(&g.bounds, seen)
	if seen == unseen || r.view.distanceTo(&g.bounds) > r.view.limit(float64(g.reach)) {
		r.stats.Culled += count
		return
	}
	switch {
	case r.occlusion.hides(&g.bounds):
		r.stats.Occluded += count
	case g.second != 0:
		r.cullGroup(index+1, seen)
		r.cullGroup(g.second, seen)
	default:
		for _, i := range r.stills.members[g.first:g.end] {
			r.cullStill(&r.stills.all[i], seen)
		}
	}
}

func (r *culler) cullStill(s *still, seen sight) {
	reach := r.view.limit(float64(s.reach))
	distance, ok := r.admit(&s.bounds, reach, seen)
	if !ok || s.absent {
		return
	}
	d := draw{model: s.model, still: s, backdrop: s.drawing.Backdrop, transform: r.facing(*s.transform, s.drawing)}
	level, dissolved := s.model.Detail(d.transform.Scale / distance)
	if fading := (reach - distance) / (reach * growthBand); s.scattered && fading < 1 {
		d.transform.Scale *= fading
	}
	r.stats.Objects++
	if step := int(dissolved * float64(len(dissolves))); step > 0 {
		d.gaps = dissolves[min(step, len(dissolves)-1)]
		next := d
		next.gaps, next.fadingIn = ^d.gaps, true
		r.addDetail(&next, level+1, distance)
	}
	r.addDetail(&d, level, distance)
}

func (r *culler) addDetail(d *draw, level int, distance float64) {
	d.mesh = d.model.Details[level]
	if d.model.Source.Details[level].FaceCamera {
		d.transform.Rotation = r.turnToEye(d.transform.Position)
	}
	r.add(d, distance)
}

// turnToEye returns the turn about Z that brings the -Y side of a thing round to the eye.
// Thousands of trees need it in a frame, so it does without trigonometry.
func (r *Renderer) turnToEye(position geom.Vec3) geom.Quat {
	away := position.Sub(r.view.eye).XY()
	half := geom.V2(away.X, away.Y+away.Len())
	if length := half.Len(); length > 0 {
		return geom.Quat{Z: -half.X / length, W: half.Y / length}
	}
	return geom.Quat{Z: 1}
}

// admit tests an object's box and counts it if it fails. It returns the distance to its centre.
func (r *culler) admit(box *geom.Bounds, reach float64, seen sight) (distance float64, ok bool) {
	distance = box.Centre().Dist(r.view.eye)
	switch {
	case !(distance < reach) || r.within(box, seen) == unseen:
		r.stats.Culled++
	case r.occlusion.hides(box):
		r.stats.Occluded++
	default:
		return distance, true
	}
	return distance, false
}

func (r *Renderer) facing(at geom.Transform, drawing *asset.Drawing) geom.Transform {
	if drawing.FaceCamera {
		at.Rotation = r.turnToEye(at.Position)
	}
	return at
}

func (r *culler) cullThing(t *Thing) {
	if t.Model == nil || !t.Transform.Finite() {
		return
	}
	model := r.models.Model(t.Model)
	if len(model.Details) == 0 {
		return
	}
	local := model.PosedBounds(t.Pose)
	bounds := placedBounds(model, local, &t.Drawing, &t.Transform)
	r.cullShadow(t, model, local, &bounds)
	if t.ShadowOnly {
		return
	}
	if distance, ok := r.admit(&bounds, r.view.limit(drawRange(&t.Drawing, model.Size*t.Transform.Scale)), partlySeen); ok {
		r.stats.Objects++
		level, _ := model.Detail(t.Transform.Scale / distance)
		r.add(&draw{
			model: model, mesh: model.Details[level],
			transform: r.facing(t.Transform, &t.Drawing), pose: t.Pose, frame: t.Frame, backdrop: t.Drawing.Backdrop,
		}, distance)
	}
}
