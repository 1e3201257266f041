package locomotion

import (
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/internal/steering"
)

// seized is on whatever a creature has in its jaws.
var seized = ecs.NewComponent[seizure]("seized")

type seizure struct {
	By ecs.ID `cbor:"By"`
	// Offset is how far its origin is from the jaws, in the holder's space and in metres.
	Offset geom.Vec3 `cbor:"Offset"`
}

// headLength is in metres.
func (c *creature) headLength() float64 {
	return c.body.neck[len(c.body.neck)-1].bone.Len() * c.at.Scale
}

// mouth returns the point between the jaws, in the world.
func (c *creature) mouth() geom.Vec3 {
	const back, down = 0.2, 0.24 // head lengths from the tip of the snout
	length := c.headLength()
	return c.activity.Snout.AddScaled(c.activity.Gaze, -back*length).Sub(geom.Vec3{Z: down * length})
}

// seize closes the jaws on the prey, and reports whether that was there and is light enough.
func (c *creature) seize() bool {
	const grasp, minGrasp = 0.25, 0.3 // hip heights from the mouth, and at least so many metres
	w, prey := c.world, c.Act.Prey
	if mass := c.massOf(prey); prey == c.id || !(mass > 0 && mass <= c.build.LiftMass*math.Pow(c.at.Scale, 3)) || c.heldByAnother(prey) {
		return false
	}
	mouth := c.mouth()
	for _, solid := range c.ground.SolidsOf(nil, prey) {
		point := solid.Box.Nearest(mouth)
		if point.Dist(mouth) > max(grasp*c.hip, minGrasp) {
			continue
		}
		if _, walled := c.ground.Ray(c.at.Position, point, ecs.Filter{Skip: ^ecs.FixedLayer}); !walled {
			c.activity.Holding = prey
			seized.Set(w, prey, seizure{By: c.id, Offset: c.toModelDirection(ecs.Transforms.Get(w, prey).Position.Sub(mouth))})
			return true
		}
	}
	return false
}

// massOf returns the kilograms of a creature or a loose thing, and zero for anything else.
func (l *locomotion) massOf(id ecs.ID) float64 {
	if walker := ecs.Walkers.Get(l.world, id); walker != nil {
		return walker.Mass
	}
	if body := ecs.Bodies.Get(l.world, id); body != nil && !body.Frozen {
		return body.ScaledMass
	}
	return 0
}

func (c *creature) heldByAnother(prey ecs.ID) bool {
	drive, walker := ecs.Drives.Get(c.world, prey), ecs.Walkers.Get(c.world, prey)
	return drive != nil && drive.Holder != c.id || walker != nil && walker.Carrier != c.id && c.world.Exists(walker.Carrier)
}

// carryPrey brings each thing that has been seized to the jaws that hold it, and drops those that are held no longer.
func (l *locomotion) carryPrey() {
	const torn = 1.5 // hip heights from the jaws at which a thing that is caught on something is lost
	var c creature
	for prey, hold := range seized.All(l.world) {
		holds := l.creature(&c, hold.By) && c.activity.Holding == prey
		if holds && (c.down || c.heldByAnother(prey) || ecs.Transforms.Get(l.world, prey).Position.Dist(c.mouth()) > torn*c.hip+hold.Offset.Len()+1) {
			c.activity.Holding, holds = ecs.None, false
		}
		if holds {
			c.carry(prey, hold)
		} else {
			l.drop(prey, hold.By)
		}
	}
}

// carry holds a living creature across the jaws, by its back. A carcass or a loose thing dangles from them.
func (c *creature) carry(prey ecs.ID, hold *seizure) {
	const (
		lag       = 0.4  // beats
		frequency = 6    // hertz
		strength  = 6    // times the weight of the most that it lifts
		eyeAhead  = 0.35 // head lengths ahead of the mouth at which the player hangs, so that the eye is outside it
	)
	w, mouth := c.world, c.mouth()
	walker, at := ecs.Walkers.Get(w, prey), ecs.Transforms.Get(w, prey)
	if walker == nil || ecs.Ragdolls.Has(w, prey) {
		if walker != nil {
			walker.Carrier = ecs.None
		}
		grip := geom.Identity()
		if shape := ecs.Colliders.Get(w, prey); walker == nil && shape != nil {
			grip.Position = shape.Bounds().Centre()
		}
		ecs.Drives.Set(w, prey, ecs.Drive{
			Grip: grip, Target: geom.At(mouth), Velocity: c.walker.Velocity, Frequency: frequency, DampingRatio: 1,
			MaxForce: strength * ecs.Gravity * c.build.LiftMass * math.Pow(c.at.Scale, 3), Holder: c.id,
		})
		return
	}
	// The middle of its trunk goes between the teeth.
	wanted, settle := geom.Vec3{}, steering.Smoothing(lag*c.beat)
	if prey == ecs.PlayerID {
		wanted.Y = eyeAhead * c.headLength()
	} else if len(walker.Segments) > 0 {
		heading := at.Rotation.Heading()
		across := math.Copysign(math.Pi/2, wrap(heading-c.heading))
		at.Rotation = geom.Yaw(heading + wrap(c.activity.Gaze.XY().Heading()+across-heading)*settle)
		wanted = c.toModelDirection(at.Rotation.Forward()).Scale(-walker.Segments[0].To / 2)
	}
	hold.Offset = hold.Offset.Lerp(wanted, settle)
	at.Position = mouth.Add(c.at.Rotation.Rotate(hold.Offset))
	at.Position.Z = max(at.Position.Z, min(walker.Feet, c.walker.Feet)+walker.Hip)
	walker.Carrier, walker.Feet, walker.Grounded, walker.Sliding = c.id, at.Position.Z-walker.Hip, false, false
}

// drop lets go of what was in a creature's jaws.
func (l *locomotion) drop(prey, by ecs.ID) {
	w := l.world
	seized.Remove(w, prey)
	if drive := ecs.Drives.Get(w, prey); drive != nil && drive.Holder == by {
		ecs.Drives.Remove(w, prey)
	}
	if walker := ecs.Walkers.Get(w, prey); walker != nil && walker.Carrier == by {
		walker.Carrier = ecs.None
		if holder := ecs.Walkers.Get(w, by); holder != nil {
			walker.Velocity = holder.Velocity
		}
	}
}
