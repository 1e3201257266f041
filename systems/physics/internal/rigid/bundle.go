package rigid

import (
	"slices"
	"unsafe"

	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/physics/internal/rigid/wide"
)

const (
	// minBundled is the number of manifolds in a batch from which they are bundled.
	minBundled = 64
	// openBundles is how many bundles are filled at a time. More leave fewer manifolds over, and stray further from their order.
	openBundles = 8
)

// bundler solves the faces that lie together in a large batch several at a time. It puts them in
// the same order on a processor without the kernels, where they are solved one by one.
type bundler struct {
	bundled, rest []*manifold // the first in groups of [wide.Lanes]
	bundles       []wide.Bundle
	step          wide.Step[wide.Float]
}

// group is manifolds that share no body but the [Static] one.
type group struct {
	members [wide.Lanes]*manifold
	count   int
}

func (g *group) admits(p *manifold) bool {
	for _, q := range g.members[:g.count] {
		if p.a == q.a || p.a == q.b || p.b != Static && (p.b == q.a || p.b == q.b) {
			return false
		}
	}
	return true
}

// bundles reports whether the kernels do all that a manifold needs.
func (s *Solver) bundles(p *manifold) bool {
	return p.flush && p.end-p.first == wide.Points && p.surface.rollingArm == 0 && !s.isJolted(p) &&
		s.Bodies[p.a].InverseMass != 0 && (p.b == Static || s.Bodies[p.b].InverseMass != 0)
}

// sort divides manifolds between bundled and rest.
func (bd *bundler) sort(s *Solver, manifolds []*manifold) {
	bd.bundled, bd.rest = bd.bundled[:0], bd.rest[:0]
	open := make([]group, 0, openBundles)
	for _, p := range manifolds {
		if len(manifolds) < minBundled || !s.bundles(p) {
			bd.rest = append(bd.rest, p)
			continue
		}
		i := 0
		for i < len(open) && !open[i].admits(p) {
			i++
		}
		if i == openBundles {
			bd.rest = append(bd.rest, p)
			continue
		}
		if i == len(open) {
			open = append(open, group{})
		}
		g := &open[i]
		g.members[g.count] = p
		g.count++
		if g.count == wide.Lanes {
			bd.bundled = append(bd.bundled, g.members[:]...)
			open = slices.Delete(open, i, i+1)
		}
	}
	for _, g := range open {
		bd.rest = append(bd.rest, g.members[:g.count]...)
	}
}

// pack puts a batch's manifolds in order, and returns those that are to be solved one by one, after the bundles.
func (bd *bundler) pack(s *Solver, manifolds []*manifold, soft *softness) []*manifold {
	bd.sort(s, manifolds)
	if s.kernels == nil {
		bd.bundles = nil
		bd.bundled = append(bd.bundled, bd.rest...)
		return bd.bundled
	}
	count := len(bd.bundled) / wide.Lanes
	bd.bundles = slices.Grow(bd.bundles[:0], count)[:count]
	for i, p := range bd.bundled {
		s.packLane(&bd.bundles[i/wide.Lanes], i&(wide.Lanes-1), p)
	}
	bd.step = wide.Step[wide.Float]{
		Rate: wide.Splat(soft.rate), MassScale: wide.Splat(soft.massScale), ImpulseScale: wide.Splat(soft.impulseScale),
		SubstepRate: wide.Splat(soft.substepRate), MinBias: wide.Splat(-pushOutSpeed),
	}
	return bd.rest
}

func (s *Solver) packLane(to *wide.Bundle, lane int, p *manifold) {
	lane &= wide.Lanes - 1 // which spares the bounds checks
	a, b, pl, face := &s.Bodies[p.a], &s.Bodies[p.b], &p.plane, &p.face
	face.setEffectiveMass(a, b, pl.normal.linear)
	to.A[lane], to.B[lane] = (*wide.Motion)(unsafe.Pointer(a)), (*wide.Motion)(unsafe.Pointer(b))
	to.InverseMassA[lane], to.InverseMassB[lane] = a.InverseMass, b.InverseMass
	set := func(to *wide.Vec[wide.Float], v geom.Vec3) { wide.Set(to, lane, v) }
	set(&to.Normal, pl.normal.linear)
	set(&to.U, pl.u)
	set(&to.V, pl.v)
	set(&to.AngularA, pl.normal.angularA)
	set(&to.AngularB, pl.normal.angularB)
	set(&to.SpinA, pl.normal.spinA)
	set(&to.SpinB, pl.normal.spinB)
	set(&to.UA, pl.uA)
	set(&to.UB, pl.uB)
	set(&to.VA, pl.vA)
	set(&to.VB, pl.vB)
	for i := range to.Contacts {
		c, from := &to.Contacts[i], &s.Contacts[p.first+i]
		c.StartGap[lane], c.Gap[lane], c.Impulse[lane], c.Total[lane] = from.startGap, from.gap, from.normalImpulse, from.Total
		c.LeverU[lane], c.LeverV[lane], c.Mass[lane] = from.leverU, from.leverV, from.mass
		set(&c.Response, geom.V3(from.response.along, from.response.aboutU, from.response.aboutV))
	}
	set(&to.InertiaA[0], a.InverseInertia.X)
	set(&to.InertiaA[1], a.InverseInertia.Y)
	set(&to.InertiaA[2], a.InverseInertia.Z)
	set(&to.InertiaB[0], b.InverseInertia.X)
	set(&to.InertiaB[1], b.InverseInertia.Y)
	set(&to.InertiaB[2], b.InverseInertia.Z)
	set(&to.ArmA, face.armA)
	set(&to.ArmB, face.armB)
	set(&to.Friction, face.friction)
	set(&to.TwistA, face.twistA)
	set(&to.TwistB, face.twistB)
	to.RubMass[lane], to.Twist[lane], to.TwistMass[lane] = face.rubMass, face.twist, face.twistMass
	to.Radius[lane], to.Coefficient[lane] = face.radius, p.friction
}

// unpack hands the impulses and gaps back to the manifolds.
func (bd *bundler) unpack(s *Solver) {
	for i, p := range bd.bundled[:len(bd.bundles)*wide.Lanes] {
		from, lane := &bd.bundles[i/wide.Lanes], i&(wide.Lanes-1)
		p.face.friction, p.face.twist = wide.Get(&from.Friction, lane), from.Twist[lane]
		for j := range from.Contacts {
			c, to := &from.Contacts[j], &s.Contacts[p.first+j]
			to.gap, to.normalImpulse, to.Total = c.Gap[lane], c.Impulse[lane], c.Total[lane]
		}
	}
}

func (bd *bundler) warmStart(s *Solver, tally bool) {
	if len(bd.bundles) == 0 {
		return
	}
	if tally {
		bd.step.Tally = wide.Splat(1)
	}
	s.kernels.WarmStart(bd.bundles, &bd.step)
}

func (bd *bundler) iterate(s *Solver, pushOut bool) {
	switch {
	case len(bd.bundles) == 0:
	case pushOut:
		s.kernels.Push(bd.bundles, &bd.step)
	default:
		s.kernels.Relax(bd.bundles, &bd.step)
	}
}
