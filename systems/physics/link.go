package physics

import (
	"errors"
	"fmt"
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/physics/internal/collide"
)

// maxRows is the most rows that a link has in the solver: five locks, a spring, a damper, a motor and two limits.
const maxRows = 10

// link is a joint between a loose thing, A, and another thing or the world, B.
type link struct {
	ID   ecs.LinkID `cbor:"ID"`
	Name string     `cbor:"Name"`
	A    ecs.ID     `cbor:"A"`
	B    ecs.ID     `cbor:"B"`
	asset.Coupling
	// OnA and OnB are the link's own frame, whose Y is its axis, as each side carries it.
	OnA      frame            `cbor:"OnA"`
	OnB      frame            `cbor:"OnB"`
	Travel   float64          `cbor:"Travel"`
	Impulses [maxRows]float64 `cbor:"Impulses"`
	// Frame lists the fixed things that A touched when it was linked to the world, and Sunk says
	// whether it touched the terrain. It passes through those, or a door would bind in its frame.
	Frame []ecs.ID `cbor:"Frame"`
	Sunk  bool     `cbor:"Sunk"`
	// Drift is the velocity of a floating link's anchor. Launched is set for the tick after its thing is given a velocity.
	Drift    geom.Vec3 `cbor:"Drift,omitzero"`
	Launched bool      `cbor:"Launched,omitempty"`

	a *collider `cbor:"-"`
	b *collider `cbor:"-"` // nil for the world
}

type frame struct {
	Position geom.Vec3 `cbor:"Position"`
	Rotation geom.Quat `cbor:"Rotation"`
}

// toWorld takes a frame from a collider's space to the world's. A nil collider is the world.
func (f frame) toWorld(c *collider) frame {
	if c == nil {
		return f
	}
	return frame{c.at.Position.Add(c.at.Rotation.Rotate(f.Position)), c.at.Rotation.Mul(f.Rotation)}
}

// toLocal is the inverse of toWorld.
func (f frame) toLocal(c *collider) frame {
	if c == nil {
		return f
	}
	undo := c.at.Rotation.Inverse()
	return frame{undo.Rotate(f.Position.Sub(c.at.Position)), undo.Mul(f.Rotation)}
}

func (l *link) partner(c *collider) *collider {
	if c == l.a {
		return l.b
	}
	return l.a
}

func (l *link) anchored() bool { return l.b == nil || l.b.layer != ecs.LooseLayer }

func (l *link) weldsToWorld() bool { return l.Kind == asset.Weld && l.anchored() }

// pins reports whether the link fixes its body so firmly that it need not be simulated.
func (l *link) pins() bool { return l.weldsToWorld() && l.BreakForce == 0 }

func (l *link) valid() bool {
	sum := l.Travel
	for _, impulse := range l.Impulses {
		sum += math.Abs(impulse)
	}
	return checkCoupling(l.Coupling) == nil && geom.Finite(sum) && inRange(l.Drift) &&
		inRange(l.OnA.Position) && inRange(l.OnB.Position) && l.OnA.Rotation.Finite() && l.OnB.Rotation.Finite()
}

func checkCoupling(c asset.Coupling) error {
	switch {
	case c.Kind > asset.Guide:
		return fmt.Errorf("%d is no kind of link", c.Kind)
	case !inRange(c.Pivot) || !inRange(c.Axis) || !inRange(geom.V3(c.Min, c.Max, c.BreakForce)) ||
		!inRange(geom.V3(c.Damping, c.Spring, c.Drag)) || !inRange(geom.V3(c.Motor.Speed, c.Motor.Force, c.Torque)) ||
		!inRange(geom.V3(c.Counterweight, c.Turned, 0)):
		return errors.New("its numbers must be finite and at most 1e9")
	case (c.Kind == asset.Hinge || c.Kind == asset.Slide || c.Kind == asset.Universal) && c.Axis.Normalize() == geom.Vec3{}:
		return errors.New("its axis has no direction")
	case c.Min > c.Max:
		return errors.New("its least travel is above its greatest")
	case min(c.Damping, c.Spring, c.Motor.Force, c.BreakForce, c.Drag) < 0:
		return errors.New("its damping, spring and forces cannot be negative")
	}
	return nil
}

// Check returns the first fault in a level's links. [New] leaves faulty links out.
func Check(level *asset.Level) error {
	for i, l := range level.Links {
		err := checkCoupling(l.Coupling)
		switch {
		case l.Object < 0 || l.Object >= len(level.Objects) || l.Other < asset.ToWorld || l.Other >= len(level.Objects):
			err = errors.New("it names an object that the level lacks")
		case l.Object == l.Other:
			err = errors.New("it joins an object to itself")
		case !isLoose(level.Objects[l.Object].Prefab):
			err = fmt.Errorf("%q is not a loose thing with boxes", level.Objects[l.Object].Name)
		}
		if err != nil {
			return fmt.Errorf("link %d (%q): %w", i+1, l.Name, err)
		}
	}
	return nil
}

func isLoose(prefab *asset.Prefab) bool {
	return ecs.Bodies.In(prefab) != nil && len(ecs.BoxesOf(prefab)) > 0
}

// hangsOn reports whether a fixed box is the post of a hinged door: so near the hinge that the
// leaf, by its thickness, would strike it in turning.
func (l *link) hangsOn(leaf, post *collide.Box) bool {
	if l.Kind != asset.Hinge || !l.isDoor() {
		return false
	}
	hinge := l.OnB.Position.XY().At(leaf.Centre.Z)
	return post.Closest(hinge).Dist(hinge) < 2*leaf.Thinnest()
}

// isDoor reports whether the link is an upright hinge or a level slide on something fixed.
func (l *link) isDoor() bool {
	if !l.anchored() || l.Slides != [3]bool{} {
		return false
	}
	axis := l.OnB.toWorld(l.b).Rotation.Forward()
	return l.Kind == asset.Hinge && axis.XY().Len() < uprightSine || l.Kind == asset.Slide && math.Abs(axis.Z) < uprightSine
}

func (l *link) travels() bool { return l.Kind == asset.Hinge || l.Kind == asset.Slide }

// atLimit reports whether the link is at the limit that lies in the direction of a speed.
func (l *link) atLimit(speed float64) bool {
	return l.Min != l.Max && (speed > 0 && l.Travel > l.Max-limitSlop || speed < 0 && l.Travel < l.Min+limitSlop)
}

// driven reports whether the link has somewhere to go by itself.
func (l *link) driven() bool {
	return l.travels() && l.Motor.Force > 0 && l.Motor.Speed != 0 && !l.atLimit(l.Motor.Speed) ||
		l.Kind.Turns() && l.Torque != 0 && !l.atLimit(l.Torque) || l.drifts()
}

// braked reports whether the link's motor only holds it still.
func (l *link) braked() bool { return l.Motor.Force > 0 && l.Motor.Speed == 0 }
