package ecs

import (
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// Parts are on things whose model has parts that open and shut.
var Parts = NewComponent[asset.MovingParts]("parts", Flat(), Help("The parts of a model that open and shut, such as a frill."))

// Socket is a point that is fixed to one joint of a model.
type Socket struct {
	Joint int
	// At is where it is in the bind pose, in the model's space.
	At geom.Vec3
}

// sockets calls visit with each name by which a point of an entity's skeleton is known: roles first, and then the joints' own.
func sockets(w *World, id ID, visit func(name string, s Socket) bool) {
	drawing := Drawings.Get(w, id)
	if drawing == nil || drawing.Model == nil {
		return
	}
	joints, going := drawing.Model.Joints, true
	offer := func(name string, joint int) {
		if going && name != "" && joint != asset.NoJoint {
			going = visit(name, Socket{joint, joints[joint].Bind.Position})
		}
	}
	if build := Builds.Get(w, id); build != nil && build.Rig != nil && len(build.Rig.Model.Joints) == len(joints) {
		r := build.Rig
		last := func(chain []int) int {
			if len(chain) == 0 {
				return r.Pelvis
			}
			return chain[len(chain)-1]
		}
		going = visit("snout", Socket{r.Head, r.Snout}) && visit("tail_tip", Socket{last(r.Tail), r.TailTip})
		offer("head", r.Head)
		offer("pelvis", r.Pelvis)
		offer("chest", last(r.Spine))
		offer("jaw", r.Jaw)
		for i, leg := range r.Legs {
			offer([...]string{"left_hind_foot", "right_hind_foot", "left_fore_foot", "right_fore_foot"}[i], leg.Foot)
		}
	}
	for j := range joints {
		offer(joints[j].Name, j)
	}
}

// FindSocket returns the point of an entity's skeleton that has a role, such as "snout", "head", "jaw", "chest", "pelvis",
// "tail_tip" or "left_hind_foot", or else the joint with that name. Letter case does not matter.
func FindSocket(w *World, id ID, name string) (socket Socket, found bool) {
	sockets(w, id, func(known string, s Socket) bool {
		if strings.EqualFold(known, name) {
			socket, found = s, true
		}
		return !found
	})
	return socket, found
}

// SocketNames returns all that [FindSocket] knows for an entity.
func SocketNames(w *World, id ID) (names []string) {
	sockets(w, id, func(name string, _ Socket) bool {
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
		return true
	})
	return names
}

// Posed returns where a socket of an entity now is in the world. In the bind pose its axes are the entity's own,
// whichever way the modeller turned the joint: +Y is forward and +Z up.
func (s Socket) Posed(w *World, id ID) geom.Transform {
	local, drawing, pose := geom.At(s.At), Drawings.Get(w, id), Poses.Get(w, id)
	if drawing != nil && drawing.Model != nil && pose != nil && len(pose.Joints) == len(drawing.Model.Joints) && s.Joint >= 0 && s.Joint < len(pose.Joints) {
		bind, now := drawing.Model.Joints[s.Joint].Bind, pose.Joints[s.Joint]
		local = geom.Pose(now.Apply(bind.Unapply(s.At)), now.Rotation.Mul(bind.Rotation.Inverse()))
	}
	return Transforms.Get(w, id).Mul(local)
}
