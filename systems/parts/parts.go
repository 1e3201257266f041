// Package parts opens and shuts the named parts of models, such as a frill, over whatever else poses them.
package parts

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/schema"
	"github.com/cycad-engine/cycad/formats/tomlfile"
)

// maxPosed bounds the parts of one thing that the pose action keeps.
const maxPosed = 256

// openings are on things with a part that has been opened.
var openings = ecs.NewComponent[opened]("part-openings")

type opened struct {
	Parts []opening `cbor:"Parts"`
}

// opening is the state of the parts with one name.
type opening struct {
	Name string `cbor:"Name"`
	// Wanted is how far open it has been asked to be, and Now how far it is, from 0 to 1.
	Wanted float64 `cbor:"Wanted"`
	Now    float64 `cbor:"Now"`
	// Seconds and Open, if set, replace those of the part. With Open there need be no part, as Name is then a joint's.
	Seconds *float64    `cbor:"Seconds"`
	Open    *asset.Bend `cbor:"Open"`
}

// defaultSeconds is how long a joint that is no part's takes to turn.
var defaultSeconds = schema.Default[asset.MovingPart]().Seconds

type system struct{ world *ecs.World }

// New returns the system, which belongs after all that pose skeletons.
func New(w *ecs.World) ecs.System {
	s := &system{world: w}
	ecs.BindAction(w, s.pose)
	return ecs.System{Name: "parts", Step: s.step}
}

// pose carries out the action.
func (s *system) pose(call *ecs.ActionCall, a asset.PosePart) error {
	w, name := s.world, strings.ToLower(a.Part)
	for _, id := range call.Things(a.Thing) {
		if _, isJoint := ecs.FindSocket(w, id, name); s.declared(id, name) == nil && s.find(id, name) == nil && (!isJoint || a.Open == nil) {
			return s.unknown(id, a.Part, isJoint)
		}
		if err := s.checkJoints(id, name); err != nil {
			return err
		}
		if posed := openings.Get(w, id); posed != nil && len(posed.Parts) >= maxPosed && s.find(id, name) == nil {
			return fmt.Errorf("%s has %d parts posed already, which is the limit", w.Name(id), maxPosed)
		}
		o := s.open(id, name)
		o.Wanted, o.Seconds = a.Amount, clone(a.Seconds)
		o.Open = cmp.Or(clone(a.Open), o.Open)
	}
	return nil
}

// checkJoints reports a part of some name that lists a joint which the model lacks, or that has none at all.
func (s *system) checkJoints(id ecs.ID, name string) error {
	var joints []string
	if drawing := ecs.Drawings.Get(s.world, id); drawing != nil && drawing.Model != nil {
		for _, joint := range drawing.Model.Joints {
			joints = append(joints, joint.Name)
		}
	}
	for _, p := range s.partsOf(id) {
		if !strings.EqualFold(p.Name, name) {
			continue
		}
		for _, wanted := range p.Joints {
			if !slices.ContainsFunc(joints, func(joint string) bool { return strings.EqualFold(joint, wanted) }) {
				return fmt.Errorf("the part %q of %s: its model has no joint %q%s", name, s.world.Name(id), wanted, tomlfile.Suggest(wanted, joints))
			}
		}
		if !slices.ContainsFunc(joints, func(joint string) bool { return includes(&p, joint) }) {
			return fmt.Errorf("the part %q of %s: no joint's name begins so; list its joints", name, s.world.Name(id))
		}
	}
	return nil
}

func clone[T any](p *T) *T {
	if p == nil {
		return nil
	}
	return new(*p)
}

func (s *system) unknown(id ecs.ID, name string, isJoint bool) error {
	if isJoint {
		return fmt.Errorf("%q is a joint and not a part, so say how it is to turn", name)
	}
	names := ecs.SocketNames(s.world, id)
	for _, part := range s.partsOf(id) {
		names = append(names, part.Name)
	}
	return fmt.Errorf("%s has no part or joint %.200q%s", s.world.Name(id), name, tomlfile.Suggest(name, names))
}

func (s *system) partsOf(id ecs.ID) []asset.MovingPart {
	if parts := ecs.Parts.Get(s.world, id); parts != nil {
		return parts.Parts
	}
	return nil
}

// declared returns the first of a thing's parts that has a name, or nil.
func (s *system) declared(id ecs.ID, name string) *asset.MovingPart {
	parts := s.partsOf(id)
	if i := slices.IndexFunc(parts, func(p asset.MovingPart) bool { return strings.EqualFold(p.Name, name) }); i >= 0 {
		return &parts[i]
	}
	return nil
}

// find returns the state of a thing's part, or nil if it has never been opened.
func (s *system) find(id ecs.ID, name string) *opening {
	if posed := openings.Get(s.world, id); posed != nil {
		if i := slices.IndexFunc(posed.Parts, func(o opening) bool { return strings.EqualFold(o.Name, name) }); i >= 0 {
			return &posed.Parts[i]
		}
	}
	return nil
}

// open is find, but makes the state if there is none.
func (s *system) open(id ecs.ID, name string) *opening {
	if o := s.find(id, name); o != nil {
		return o
	}
	posed := openings.Get(s.world, id)
	if posed == nil {
		posed = openings.Set(s.world, id, opened{})
	}
	posed.Parts = append(posed.Parts, opening{Name: strings.ToLower(name)})
	return &posed.Parts[len(posed.Parts)-1]
}

func (s *system) step() {
	w := s.world
	for id, parts := range ecs.Parts.All(w) {
		for i := range parts.Parts {
			s.open(id, parts.Parts[i].Name)
		}
	}
	for id, posed := range openings.All(w) {
		drawing := ecs.Drawings.Get(w, id)
		if drawing == nil || drawing.Model == nil || len(drawing.Model.Joints) == 0 {
			continue
		}
		joints, pose := drawing.Model.Joints, ecs.Poses.Get(w, id)
		if pose == nil {
			pose = ecs.Poses.Set(w, id, ecs.Pose{Joints: make([]geom.Transform, len(joints))})
			for j := range joints {
				pose.Joints[j] = joints[j].Bind
			}
		}
		if len(pose.Joints) != len(joints) {
			continue
		}
		for i := range posed.Parts {
			s.move(id, &posed.Parts[i], joints, pose.Joints)
		}
	}
}

// move advances one opening by a tick, and poses its joints.
func (s *system) move(id ecs.ID, o *opening, joints []asset.Joint, pose []geom.Transform) {
	const easing = 0.25 // share of its travel over which it comes to rest
	part, wanted, was := s.declared(id, o.Name), o.Wanted, o.Now
	seconds := defaultSeconds
	if part != nil {
		seconds = part.Seconds
		if activity := ecs.Activities.Get(s.world, id); activity != nil && slices.Contains(part.During, activity.Action.String()) {
			wanted = 1
		}
	}
	if o.Seconds != nil {
		seconds = *o.Seconds
	}
	if !ecs.Alive(s.world, id) {
		wanted = 0
	}
	step := ecs.TickSeconds / max(seconds, ecs.TickSeconds)
	o.Now = geom.Clamp(wanted, was-step, was+step)
	// It starts and stops gently, and still comes to rest at just the amount that was asked for.
	amount := geom.Lerp(o.Now, geom.Smoothstep(0, 1, o.Now), geom.Smoothstep(0, easing, math.Abs(wanted-o.Now)))

	hold := func(joint int, shut, open asset.Bend) {
		if o.Open != nil {
			open = *o.Open
		}
		if was > 0 || o.Now > 0 || shut != (asset.Bend{}) {
			s.bend(joints, pose, joint, shut, open, amount)
		}
	}
	if part == nil {
		if socket, found := ecs.FindSocket(s.world, id, o.Name); found {
			hold(socket.Joint, asset.Bend{}, asset.Bend{})
		}
		return
	}
	for _, p := range s.partsOf(id) {
		if !strings.EqualFold(p.Name, o.Name) {
			continue
		}
		for j := range joints {
			if includes(&p, joints[j].Name) {
				hold(j, p.Shut, p.Open)
			}
		}
	}
}

// includes reports whether a joint is one of a part's.
func includes(p *asset.MovingPart, joint string) bool {
	if len(p.Joints) == 0 {
		return len(joint) >= len(p.Name) && strings.EqualFold(joint[:len(p.Name)], p.Name)
	}
	return slices.ContainsFunc(p.Joints, func(name string) bool { return strings.EqualFold(name, joint) })
}

// bend holds a joint at an angle to its parent, and takes what hangs from it along. Doing so twice changes nothing.
func (s *system) bend(joints []asset.Joint, pose []geom.Transform, j int, shut, open asset.Bend, amount float64) {
	const midline = 1e-4 // metres
	bind, side := joints[j].Bind, 1.0
	if bind.Position.X < -midline {
		side = -1
	}
	turn := geom.Orient(side*geom.Lerp(shut.Heading, open.Heading, amount), geom.Lerp(shut.Pitch, open.Pitch, amount), side*geom.Lerp(shut.Roll, open.Roll, amount))
	bind.Rotation = turn.Mul(bind.Rotation)
	bind.Scale *= geom.Lerp(cmp.Or(shut.Scale, 1), cmp.Or(open.Scale, 1), amount)
	if parent := joints[j].Parent; parent != asset.NoJoint {
		bind = pose[parent].Mul(joints[parent].Bind.Inverse()).Mul(bind)
	}
	change := bind.Mul(pose[j].Inverse())
	if !change.Finite() {
		return
	}
	for k := range joints {
		for up, steps := joints[k].Parent, 0; up != asset.NoJoint && steps < len(joints); up, steps = joints[up].Parent, steps+1 {
			if up == j {
				pose[k] = change.Mul(pose[k])
				pose[k].Rotation = pose[k].Rotation.Normalize()
				break
			}
		}
	}
	pose[j] = bind
}
