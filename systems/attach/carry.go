package attach

import (
	"errors"
	"fmt"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/tomlfile"
)

const (
	// maxChain bounds how many things may hang one from another.
	maxChain = 32
	// maxCarriedSpeed is the most that a thing keeps on being let go, in metres a second. More means that its parent was teleported.
	maxCarriedSpeed = 40.0
)

// carrier moves the things that have [ecs.Attachments].
type carrier struct {
	world   *ecs.World
	physics Physics
}

// Carry binds the actions attach and detach, and returns their two systems. Lead belongs before physics, and makes each
// carried solid a kinematic body. Settle belongs after animals are posed, and puts each thing at its joint.
func Carry(w *ecs.World, physics Physics) (lead, settle ecs.System) {
	c := carrier{w, physics}
	ecs.BindAction(w, c.attach)
	ecs.BindAction(w, func(call *ecs.ActionCall, a asset.Detach) error {
		for _, id := range call.Things(a.Thing) {
			c.release(id)
		}
		return nil
	})
	return ecs.System{Name: "carry-lead", Step: c.lead}, ecs.System{Name: "carry", Step: c.settle}
}

// depth returns how many things are above one, and whether another is among them.
func (c carrier) depth(id, other ecs.ID) (depth int, found bool) {
	for a := ecs.Attachments.Get(c.world, id); a != nil && depth <= maxChain; a = ecs.Attachments.Get(c.world, a.Parent) {
		depth, found = depth+1, found || a.Parent == other
	}
	return depth, found
}

func (c carrier) attach(call *ecs.ActionCall, a asset.Attach) error {
	w, id, parent := c.world, call.Thing(a.Thing), call.Thing(a.To)
	if id == ecs.None || parent == ecs.None {
		return nil
	}
	if depth, circle := c.depth(parent, id); circle || id == parent {
		return errors.New("to: a thing cannot carry itself, or what carries it")
	} else if depth >= maxChain {
		return fmt.Errorf("to: at most %d things may hang one from another", maxChain)
	}
	if _, found := ecs.FindSocket(w, parent, a.Joint); !found && a.Joint != "" {
		return fmt.Errorf("joint: %s has no joint %q%s", w.Name(parent), a.Joint, tomlfile.Suggest(a.Joint, ecs.SocketNames(w, parent)))
	}
	from := *ecs.Transforms.Get(w, parent)
	link := ecs.Attachment{Parent: parent, Joint: a.Joint, Local: geom.Pose(geom.Vec3{}, geom.Yaw(a.Heading)), Heading: from.Rotation.Heading()}
	if a.Offset != nil {
		link.Local.Position = *a.Offset
	} else if a.Joint == "" {
		link.Local = from.Inverse().Mul(*ecs.Transforms.Get(w, id))
	}
	ecs.Attachments.Set(w, id, link)
	if walker := ecs.Walkers.Get(w, id); walker != nil {
		walker.Carrier = parent
	}
	if arm := ecs.Arms.Get(w, ecs.PlayerID); arm != nil && arm.Held == id {
		arm.LetGo = true
	}
	to := c.target(&link)
	if view := ecs.Views.Get(w, id); view != nil && a.Joint == "" && a.Offset == nil {
		to.Rotation = geom.Yaw(view.Heading)
	}
	c.physics.Teleport(id, to.Position, to.Rotation)
	return nil
}

// release lets a thing go, at the speed at which it was carried.
func (c carrier) release(id ecs.ID) {
	link, attached := ecs.Attachments.Read(c.world, id)
	if !attached {
		return
	}
	ecs.Attachments.Remove(c.world, id)
	if walker := ecs.Walkers.Get(c.world, id); walker != nil {
		walker.Carrier, walker.Velocity, walker.Grounded = ecs.None, link.Velocity, false
	} else {
		c.physics.SetVelocity(id, link.Velocity, geom.Vec3{})
	}
}

// target returns where an attached thing belongs. If the joint is gone, as after an edit, the parent's origin serves.
func (c carrier) target(link *ecs.Attachment) geom.Transform {
	from := *ecs.Transforms.Get(c.world, link.Parent)
	if socket, found := ecs.FindSocket(c.world, link.Parent, link.Joint); found {
		from = socket.Posed(c.world, link.Parent)
	}
	return from.Mul(link.Local)
}

func (c carrier) lead() {
	w := c.world
	for _, event := range ecs.HandEvents.Read(w) {
		if event.Action == ecs.Took {
			c.release(event.Thing)
		}
	}
	for id, link := range ecs.Attachments.All(w) {
		if parent := ecs.Transforms.Get(w, link.Parent); parent == nil {
			c.release(id)
		} else if !ecs.Walkers.Has(w, id) || ecs.Ragdolls.Has(w, id) {
			c.physics.Follow(id, link.Parent, parent.Inverse().Mul(c.target(link)))
		}
	}
}

// settle places things after those that they hang from.
func (c carrier) settle() {
	for level, deepest := 1, 1; level <= deepest; level++ {
		for id, link := range ecs.Attachments.All(c.world) {
			depth, _ := c.depth(id, ecs.None)
			deepest = max(deepest, depth)
			if depth == level && c.world.Exists(link.Parent) {
				c.place(id, link)
			}
		}
	}
}

func (c carrier) place(id ecs.ID, link *ecs.Attachment) {
	w, to := c.world, c.target(link)
	at, walker, view := ecs.Transforms.Get(w, id), ecs.Walkers.Get(w, id), ecs.Views.Get(w, id)
	heading := ecs.Transforms.Get(w, link.Parent).Rotation.Heading()
	link.Velocity = c.velocityOf(link.Parent)
	if ecs.Ragdolls.Has(w, id) {
		return // physics has pulled it along by the pelvis, and the rest dangles
	}
	if walker != nil {
		link.Velocity = to.Position.Sub(at.Position).Scale(ecs.TickRate).Limit(maxCarriedSpeed)
	}
	if view != nil { // the player looks about freely, and the eye has been placed already
		to.Rotation, view.Eye = geom.Yaw(view.Heading+heading-link.Heading), view.Eye.Add(to.Position.Sub(at.Position))
	}
	link.Heading = heading
	if differ(to, *at) {
		c.physics.Teleport(id, to.Position, to.Rotation)
	}
	if walker != nil {
		walker.Carrier, walker.Velocity = link.Parent, link.Velocity
	}
}

func (c carrier) velocityOf(id ecs.ID) geom.Vec3 {
	if link := ecs.Attachments.Get(c.world, id); link != nil {
		return link.Velocity
	}
	if walker := ecs.Walkers.Get(c.world, id); walker != nil {
		return walker.Velocity
	}
	body, _ := ecs.Bodies.Read(c.world, id)
	return body.Velocity
}
