package render

import (
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// growthBand is the last share of its range over which a scattered plant shrinks away, so as not to pop.
	growthBand = 0.2
	// defaultDraws is the number of things that a culler has room for from the start.
	defaultDraws = 2048
)

// stipples are the dither patterns of a cross-fade between detail levels, with a bit for each lane of a block.
// They fill a chequerboard first, and so make no stripes.
var stipples = [...]uint8{0x00, 0x01, 0x05, 0x25, 0xA5, 0xAD, 0xAF, 0xEF}

// culler is one culling job, and lists what that finds to draw.
type culler struct {
	*Renderer
	draws []draw
	stats Stats
}

// The culling jobs, longest first. The BVH is cut into 1<<branchLevels branches.
const (
	grassJob = iota
	thingJob
	terrainJob
	waterJob
	firstBranchJob
	branchLevels = 3
	cullJobs     = firstBranchJob + 1<<branchLevels
)

// cull does one job. All may run at once, and beside the baking of the ground.
func (r *culler) cull(job int) {
	r.draws, r.stats = r.draws[:0], Stats{}
	switch {
	case job == grassJob:
		for i := range r.grass {
			r.cullGrass(&r.grass[i])
		}
	case job == thingJob:
		r.shadows.begin()
		for i := range r.scene.Things {
			r.cullThing(&r.scene.Things[i])
		}
	case job == waterJob:
		r.cullWaters()
	case job == terrainJob && r.land != nil && r.land.Root != nil:
		r.cullChunk(r.land.Root, intersecting)
	case job >= firstBranchJob:
		if node, ok := r.statics.branch(job-firstBranchJob, branchLevels); ok {
			r.cullNode(node, intersecting)
		}
	}
}

func (r *culler) add(d *draw, distance float64) {
	d.depthKey = depthKey(distance)
	r.draws = append(r.draws, *d)
}

// within narrows what is known of a box's parent to the box itself.
func (r *Renderer) within(box *geom.Bounds, parent containment) containment {
	if parent == inside {
		return inside
	}
	return r.view.classify(box)
}

func (r *culler) cullNode(index int32, seen containment) {
	g := &r.statics.nodes[index]
	count := int(g.end - g.first)
	seen = r.within(&g.bounds, seen)
	distance := r.view.distanceTo(&g.bounds)
	if seen == outside || distance > r.view.limit(float64(g.reach)) {
		r.stats.Culled += count
		return
	}
	switch {
	case r.occlusion.hides(&g.bounds):
		r.stats.Occluded += count
	case g.second != 0:
		r.cullNode(index+1, seen)
		r.cullNode(g.second, seen)
	case g.grove != nil && distance > g.grove.beyond:
		r.stats.Objects += count
		r.add(&draw{grove: g.grove, model: g.grove.model, mesh: g.grove.mesh}, distance)
	default:
		for _, i := range r.statics.members[g.first:g.end] {
			r.cullInstance(&r.statics.all[i], seen)
		}
	}
}

func (r *culler) cullInstance(s *instance, seen containment) {
	reach := r.view.limit(float64(s.reach))
	distance, ok := r.testBounds(&s.bounds, reach, seen)
	if !ok || s.absent {
		return
	}
	d := draw{model: s.model, instance: s, backdrop: s.drawing.Backdrop, transform: r.facing(*s.transform, s.drawing)}
	level, dissolved := s.model.Detail(d.transform.Scale / distance)
	if fading := (reach - distance) / (reach * growthBand); s.scattered && fading < 1 {
		d.transform.Scale *= fading
	}
	r.stats.Objects++
	if step := int(dissolved * float64(len(stipples))); step > 0 {
		d.stipple = stipples[min(step, len(stipples)-1)]
		next := d
		next.stipple, next.fadingIn = ^d.stipple, true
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

// testBounds tests an object's box and counts it if it fails. It returns the distance to its centre.
func (r *culler) testBounds(box *geom.Bounds, reach float64, seen containment) (distance float64, ok bool) {
	distance = box.Centre().Dist(r.view.eye)
	switch {
	case !(distance < reach) || r.within(box, seen) == outside:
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
	if distance, ok := r.testBounds(&bounds, r.view.limit(drawRange(&t.Drawing, model.Size*t.Transform.Scale)), intersecting); ok {
		r.stats.Objects++
		level, _ := model.Detail(t.Transform.Scale / distance)
		r.add(&draw{
			model: model, mesh: model.Details[level],
			transform: r.facing(t.Transform, &t.Drawing), pose: t.Pose, frame: t.Frame, backdrop: t.Drawing.Backdrop,
		}, distance)
	}
}
