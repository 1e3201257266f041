package rigid

import (
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs/geom"
)

// stepping is a division of the tick into substeps, with the stiffness that it allows.
type stepping struct {
	// refinement is its number of substeps over [Substeps], and length that of each, in seconds.
	refinement int
	length     float64
	joint      softness
	// contact is by the number of points in a manifold beyond four. More points are each softer, so that the manifold is no stiffer.
	contact [5]softness
}

func newStepping(refinement int) stepping {
	hertz, length := stiffHertz*float64(refinement), Substep/float64(refinement)
	step := stepping{refinement: refinement, length: length, joint: spring(hertz, jointDamping, length)}
	for extra := range step.contact {
		step.contact[extra] = spring(hertz*math.Sqrt(4/float64(4+extra)), contactDamping, length)
	}
	return step
}

// batch is the islands that take the same number of substeps.
type batch struct {
	stepping
	bodies, kinematic           []*Body
	manifolds, jolted, bouncing []*manifold
	rows                        []*Row
	drives                      []*Drive
	bundler                     bundler
	// single is the manifolds that are not in a bundle.
	single []*manifold
}

// fillBatches gives each body and constraint to the batch of its island. Kinematic bodies are in every batch.
func (s *Solver) fillBatches() {
	s.planner.plan(s)
	kinematic := s.batches[1].kinematic[:0]
	for i := 1; i < len(s.Bodies); i++ {
		if s.Bodies[i].InverseMass == 0 {
			kinematic = append(kinematic, &s.Bodies[i])
		}
	}
	for i := 1; i < len(s.batches); i++ {
		b := &s.batches[i]
		if b.refinement == 0 {
			b.stepping = newStepping(i)
		}
		b.bodies, b.kinematic, b.rows, b.drives = b.bodies[:0], kinematic, b.rows[:0], b.drives[:0]
		b.manifolds, b.jolted, b.bouncing = b.manifolds[:0], b.jolted[:0], b.bouncing[:0]
	}
	for i := range s.Bodies {
		if b := s.batchOf(i, i); s.Bodies[i].InverseMass != 0 {
			b.bodies = append(b.bodies, &s.Bodies[i])
		}
	}
	for i := range s.manifolds {
		p := &s.manifolds[i]
		b := s.batchOf(p.a, p.b)
		b.manifolds, p.soft = append(b.manifolds, p), &b.contact[geom.Clamp(p.end-p.first-4, 0, len(b.contact)-1)]
		if s.isJolted(p) {
			b.jolted = append(b.jolted, p)
		}
		if p.surface.bounces {
			b.bouncing = append(b.bouncing, p)
		}
	}
	for i := range s.Rows {
		b := s.batchOf(int(s.Rows[i].a), int(s.Rows[i].b))
		b.rows = append(b.rows, &s.Rows[i])
	}
	for i := range s.Drives {
		d := &s.Drives[i]
		b := s.batchOf(d.Body, d.Body)
		b.drives, d.soft, d.substep = append(b.drives, d), spring(d.Hertz, d.DampingRatio, b.length), b.length
	}
}

func (s *Solver) isJolted(p *manifold) bool {
	return p.impact || s.Bodies[p.a].Shocked || s.Bodies[p.b].Shocked
}

func (s *Solver) batchOf(a, b int) *batch { return &s.batches[s.planner.refinementOf(a, b)] }

// solve moves the batch through the tick.
func (b *batch) solve(s *Solver, relinearize func()) {
	for _, body := range b.kinematic {
		body.Moved, body.Turned = geom.Vec3{}, geom.Vec3{}
	}
	b.scaleImpulses(s, 1/float64(b.refinement))
	b.single = b.bundler.pack(s, b.manifolds, &b.contact[0])
	for step := range Substeps * b.refinement {
		b.integrateVelocities()
		b.warmStart(s, step > 0)
		b.iterate(s, step, true)
		b.solveShocks(s, true)
		b.integratePositions(b.bodies)
		b.integratePositions(b.kinematic)
		if len(b.rows) > 0 {
			relinearize()
		}
		b.iterate(s, step+1, false)
		b.solveShocks(s, false)
	}
	b.bundler.unpack(s)
	for _, p := range b.manifolds {
		contacts := s.Contacts[p.first:p.end]
		for i := range contacts {
			contacts[i].Total += contacts[i].normalImpulse
		}
		if p.flush {
			p.face.scatter(contacts)
		}
	}
	b.bounce(s)
	b.scaleImpulses(s, float64(b.refinement))
}

// scaleImpulses converts the impulses between the length of a [Substep] and that of the batch's.
func (b *batch) scaleImpulses(s *Solver, by float64) {
	if b.refinement == 1 {
		return
	}
	for _, r := range b.rows {
		r.Impulse *= by
	}
	for _, p := range b.manifolds {
		p.face.friction, p.face.twist = p.face.friction.Scale(by), p.face.twist*by
		for i := p.first; i < p.end; i++ {
			c := &s.Contacts[i]
			c.normalImpulse, c.friction = c.normalImpulse*by, c.friction.Scale(by)
		}
	}
}

func (b *batch) integrateVelocities() {
	for _, body := range b.bodies {
		body.Velocity = body.Velocity.AddScaled(body.Acceleration, b.length).Scale(1 / (1 + body.Drag*b.length))
		body.Spin = body.Spin.AddScaled(body.AngularAcceleration, b.length).Scale(1 / (1 + body.SpinDrag*b.length))
	}
}

// warmStart gives each constraint its last impulse. With tally, that was in this tick and counts towards its total.
func (b *batch) warmStart(s *Solver, tally bool) {
	for _, d := range b.drives {
		d.warmStart(&s.Bodies[d.Body])
	}
	for _, r := range b.rows {
		r.apply(&s.Bodies[r.a], &s.Bodies[r.b], r.Impulse)
	}
	b.bundler.warmStart(s, tally)
	for _, p := range b.single {
		s.warmStartManifold(p, tally)
	}
}

// solveShocks goes back and forth over impacts and the contacts of shocked bodies.
// One pass one way would set a stack swaying, and send a box that lands flat spinning off.
func (b *batch) solveShocks(s *Solver, pushOut bool) {
	for range shockPasses {
		slices.Reverse(b.jolted)
		for _, p := range b.jolted {
			s.solveNormals(p, pushOut)
			s.solveFriction(p)
		}
	}
}

// iterate solves everything once, with elapsed substeps gone. Contacts come last, as they matter most.
func (b *batch) iterate(s *Solver, elapsed int, pushOut bool) {
	for _, d := range b.drives {
		d.solve(&s.Bodies[d.Body], float64(elapsed)*b.length)
	}
	for _, r := range b.rows {
		r.solve(&s.Bodies[r.a], &s.Bodies[r.b], &b.stepping, pushOut)
	}
	b.bundler.iterate(s, pushOut)
	for _, p := range b.single {
		// Friction against the speed of pushing out would feed a stack energy.
		s.solveNormals(p, pushOut)
		if !pushOut {
			s.solveFriction(p)
			if p.surface.rollingArm > 0 {
				s.resistRolling(p)
			}
		}
	}
}

func (b *batch) integratePositions(bodies []*Body) {
	for _, body := range bodies {
		body.Velocity, body.Spin = body.Velocity.Limit(MaxSpeed), body.Spin.Limit(SpinLimit(body.Round))
		body.Moved, body.Turned = body.Moved.AddScaled(body.Velocity, b.length), body.Turned.AddScaled(body.Spin, b.length)
	}
}
