package rigid

import "github.com/cycad-engine/cycad/ecs/geom"

// DOF is a degree of freedom: one way in which two bodies could move against each other.
type DOF struct {
	linear, angularA, angularB geom.Vec3
	// offset is how far they are along it from where they belong.
	offset float64
}

// Reversed returns the same freedom, measured the other way.
func (f DOF) Reversed() DOF {
	return DOF{f.linear.Neg(), f.angularA.Neg(), f.angularB.Neg(), -f.offset}
}

// From returns the same freedom, measured from another place along it.
func (f DOF) From(origin float64) DOF {
	f.offset -= origin
	return f
}

// Angular returns the freedom of body a to turn about a unit axis.
func Angular(axis geom.Vec3, offset float64) DOF {
	return DOF{angularA: axis, angularB: axis, offset: offset}
}

type rowKind uint8

const (
	lockRow rowKind = iota
	limitRow
	springRow
	damperRow
	motorRow
)

// Row is one scalar constraint of a joint.
type Row struct {
	jacobian
	a, b           int32
	kind           rowKind
	offset         float64
	hertz, damping float64 // of a spring, with its damping ratio; a damper has only its rate
	target         float64 // the speed of a motor
	low, high      float64 // bounds on the force of a motor
	// Impulse is what the row gave in the last substep. Set it before solving for a warm start.
	Impulse float64
}

// Joint adds the rows between two bodies. Add its locks first.
type Joint struct {
	solver              *Solver
	a, b                int
	first, locks, count int
}

// AddJoint begins a joint.
func (s *Solver) AddJoint(a, b int) Joint { return Joint{solver: s, a: a, b: b, first: len(s.Rows)} }

// Moving reports, during [Solver.Solve], whether the joint's bodies are among those that the last substep moved.
func (j *Joint) Moving() bool { return j.solver.planner.refinementOf(j.a, j.b) == j.solver.current }

// Restart makes way for the same rows to be given again, as the bodies now lie. They keep their impulses.
func (j *Joint) Restart() { j.locks, j.count = 0, 0 }

// Rows returns the joint's rows. They hold until another is added to the solver.
func (j *Joint) Rows() []Row { return j.solver.Rows[j.first:][:j.count] }

// Load returns the force with which the joint's locks held body a in the last substep.
func (j *Joint) Load() (force geom.Vec3) {
	for _, r := range j.Rows()[:j.locks] {
		force = force.AddScaled(r.linear, r.Impulse/Substep)
	}
	return force
}

// Linear returns the freedom of a point of body a to move along a unit direction.
func (j *Joint) Linear(point, direction geom.Vec3, offset float64) DOF {
	a, b := &j.solver.Bodies[j.a], &j.solver.Bodies[j.b]
	return DOF{direction, point.Sub(a.Centre).Sub(a.Moved).Cross(direction), point.Sub(b.Centre).Sub(b.Moved).Cross(direction), offset}
}

// add appends a row, less whatever of it the joint's locks already cover. Rows made independent
// in this way are solved exactly in one pass, however far the pivot is from the centres of mass.
func (j *Joint) add(f DOF, row Row) {
	a, b := &j.solver.Bodies[j.a], &j.solver.Bodies[j.b]
	row.a, row.b, row.offset = int32(j.a), int32(j.b), f.offset
	row.linear, row.angularA, row.angularB = f.linear, f.angularA, f.angularB
	row.offset -= row.travel(a, b) // solving adds it back
	for i := range j.locks {
		lock := &j.solver.Rows[j.first+i]
		share := -row.coupling(&lock.jacobian, a, b) * lock.mass
		row.linear = row.linear.AddScaled(lock.linear, share)
		row.angularA = row.angularA.AddScaled(lock.angularA, share)
		row.angularB = row.angularB.AddScaled(lock.angularB, share)
		row.offset += lock.offset * share
	}
	row.set(a, b, row.linear, row.angularA, row.angularB)
	if at := j.first + j.count; at < len(j.solver.Rows) {
		row.Impulse = j.solver.Rows[at].Impulse
		j.solver.Rows[at] = row
	} else {
		j.solver.Rows = append(j.solver.Rows, row)
	}
	j.count++
}

// Lock takes a freedom away.
func (j *Joint) Lock(f DOF) {
	j.add(f, Row{kind: lockRow})
	j.locks++
}

// Limit keeps a freedom's offset from falling below zero.
func (j *Joint) Limit(f DOF) { j.add(f, Row{kind: limitRow}) }

// Spring draws a freedom's offset to zero.
func (j *Joint) Spring(f DOF, hertz, dampingRatio float64) {
	j.add(f, Row{kind: springRow, hertz: hertz, damping: dampingRatio})
}

// Damp slows motion along a freedom at a rate per second.
func (j *Joint) Damp(f DOF, rate float64) {
	j.add(f, Row{kind: damperRow, damping: rate})
}

// Drag slows motion along a freedom at a rate per second, and also with a force for each unit of speed.
func (j *Joint) Drag(f DOF, rate, force float64) {
	j.Damp(f, rate)
	if row := &j.Rows()[j.count-1]; row.mass > 0 {
		row.damping += force / row.mass
	}
}

// Motor drives a freedom at a speed, with a force between two bounds.
func (j *Joint) Motor(f DOF, speed, minForce, maxForce float64) {
	j.add(f, Row{kind: motorRow, target: speed, low: minForce, high: maxForce})
}

func (r *Row) solve(a, b *Body, step *stepping, pushOut bool) {
	impulse := r.Impulse
	switch r.kind {
	case limitRow:
		impulse = step.joint.separate(r.offset+r.travel(a, b), r.speed(a, b), r.mass, impulse, pushOut)
	case motorRow:
		impulse = geom.Clamp(impulse+r.mass*(r.target-r.speed(a, b)), r.low*step.length, r.high*step.length)
	case lockRow, springRow, damperRow:
		soft := r.softness(step, pushOut)
		bias := soft.rate * (r.offset + r.travel(a, b))
		impulse -= r.mass*soft.massScale*(r.speed(a, b)+bias) + soft.impulseScale*impulse
	}
	r.apply(a, b, impulse-r.Impulse)
	r.Impulse = impulse
}

// softness returns that of a lock, spring or damper.
func (r *Row) softness(step *stepping, pushOut bool) softness {
	switch {
	case r.kind == springRow:
		return spring(r.hertz, r.damping, step.length)
	case r.kind == damperRow:
		share := r.damping * step.length
		return softness{massScale: share / (1 + share), impulseScale: 1 / (1 + share)}
	case pushOut:
		return step.joint
	}
	return hard
}
