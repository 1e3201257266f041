package physics

import (
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/physics/internal/collide"
	"github.com/cycad-engine/cycad/systems/physics/internal/rigid"
)

const (
	// minFreeShare is how much of a contact's normal must lie in the free directions of a drifting thing for it to count.
	minFreeShare = 0.5
	// stopOverlap is how far, in metres, a sliding thing may start inside what stops it.
	stopOverlap = 0.1
)

// Launch is [World.SetVelocity] without spin. A floating link then travels at the part of the velocity that it would
// have stopped, and no weight slows its thing for a tick, so one that is launched in every tick keeps its speed.
func (p *World) Launch(id ecs.ID, velocity geom.Vec3) {
	p.SetVelocity(id, velocity, geom.Vec3{})
	c := p.tracker.current(id)
	if !inRange(velocity) || !p.active.movable(c) {
		return
	}
	velocity = velocity.Limit(rigid.MaxSpeed)
	for _, l := range c.links {
		if l.floats() {
			l.Drift, l.Launched = velocity.Sub(l.freePart(velocity)), true
			if l.Drift.Len() < minReportedSpeed/10 {
				l.Drift = geom.Vec3{}
			}
		}
	}
}

func (l *link) floats() bool { return l.Floating && l.anchored() }

func (l *link) drifts() bool { return l.Drift != geom.Vec3{} }

// slides reports whether the link is free along any of the world's axes.
func (l *link) slides() bool {
	return l.Slides != [3]bool{} && l.Kind != asset.Weld && l.Kind != asset.Slide
}

// freePart returns the part of a vector along which the link lets its pivot move.
func (l *link) freePart(v geom.Vec3) (free geom.Vec3) {
	if l.Kind == asset.Slide {
		axis := l.OnB.toWorld(l.b).Rotation.Forward()
		return axis.Scale(v.Dot(axis))
	}
	for i, axis := range worldAxes {
		if l.Slides[i] {
			free = free.AddScaled(axis, v.Dot(axis))
		}
	}
	return free
}

// advance ends a tick: it moves a drifting anchor on.
func (l *link) advance() {
	l.Launched = false
	if l.drifts() {
		at := l.OnB.toWorld(l.b)
		at.Position = at.Position.AddScaled(l.Drift, dt)
		l.OnB = at.toLocal(l.b)
	}
}

// stopsAt reports whether a fixed box lies at an end of a floating link's way, and not along it.
// Such a link has no limits, so it must not pass through the stop against which it starts.
func (l *link) stopsAt(own, fixed *collide.Box) bool {
	return l.Floating && slices.ContainsFunc(worldAxes[:], func(axis geom.Vec3) bool {
		ahead, behind, step := *own, *own, l.freePart(axis).Scale(stopOverlap+contactMargin)
		ahead.Centre, behind.Centre = own.Centre.Add(step), own.Centre.Sub(step)
		return step != geom.Vec3{} && max(collide.Separation(&ahead, fixed), collide.Separation(&behind, fixed)) > contactMargin
	})
}

// follow brings the floating links of a collider to where it has been teleported, with a turn.
func (ls *linkSet) follow(c *collider, turn geom.Quat) {
	for _, l := range c.links {
		if l.a != c || !l.floats() {
			continue
		}
		anchor := l.OnB.toWorld(l.b)
		anchor.Position = l.OnA.toWorld(c).Position
		if l.Kind == asset.Slide {
			l.OnA = anchor.toLocal(c) // its way keeps its direction in the world
			anchor.Position = anchor.Position.AddScaled(anchor.Rotation.Forward(), -l.Travel)
		} else {
			anchor.Rotation = turn.Mul(anchor.Rotation).Normalize()
		}
		l.OnB, l.Drift, l.Frame, l.Sunk = anchor.toLocal(l.b), geom.Vec3{}, nil, false
		clear(l.Impulses[:])
		if l.travels() || l.Kind == asset.Guide {
			ls.findFrame(l)
		}
	}
}

func (c *collider) hung() bool {
	return slices.ContainsFunc(c.links, func(l *link) bool { return !l.Floating })
}

func (c *collider) launched() bool {
	return slices.ContainsFunc(c.links, func(l *link) bool { return l.Launched })
}

// dropLocked takes away, of the points from first on, those at which something fixed would only fight a drifting link.
func (np *narrowPhase) dropLocked(c *collider, first int) {
	for _, l := range c.links {
		if l.drifts() {
			kept := slices.DeleteFunc(np.points[first:], func(p collide.ContactPoint) bool { return l.freePart(p.Normal).Len() < minFreeShare })
			np.points = np.points[:first+len(kept)]
		}
	}
}
