package rig

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// anatomy gives each joint its role, and returns the parents that the roles call for.
func (f *figure) anatomy(legs []pair, c choices) (*asset.Rig, []int, error) {
	limb, hips := f.limbJoints(legs), legs[0].top(f)
	snout, ok := f.tip(hips, 1, limb)
	if !ok && c.head == open {
		return nil, nil, errors.New("found no head: there is no body ahead of the hips (name the head in the species file)")
	}
	rig := &asset.Rig{}
	rig.Head, rig.Jaw = f.headAndJaw(snout, limb, c)
	rear := c.tailTip
	if rear == open {
		rear = f.root(legs[0][0][0], limb)
		if tip, ok := f.tip(hips, -1, limb); ok {
			rear = tip.joint
		}
	}
	if err := f.backbone(rig, f.path(rear, rig.Head), legs, c.pelvis); err != nil {
		return nil, nil, err
	}
	for _, p := range legs {
		for _, j := range p {
			leg := asset.Leg{Hip: j[0], Knee: j[1], Ankle: none, Foot: j[len(j)-1]}
			if len(j) == 4 {
				leg.Ankle = j[2]
			}
			rig.Legs = append(rig.Legs, leg)
		}
	}
	for _, p := range f.arms(legs) {
		if !f.under(p[0][0], rig.Head) && p.top(f).Y > hips.Y && len(rig.Arms) == 0 {
			rig.Arms = p[:]
		}
	}
	f.splitNeck(rig, legs)
	parents, err := f.rehang(rig, legs)
	return rig, parents, err
}

// root returns the joint of the trunk that a limb's joint hangs from.
func (f *figure) root(j int, limb []bool) int {
	for limb[j] && f.parents[j] != none {
		j = f.parents[j]
	}
	return j
}

// tip returns the skin of the trunk that is furthest from the hips, ahead if way is 1 and behind if it is -1.
func (f *figure) tip(hips geom.Vec3, way float64, limb []bool) (patch, bool) {
	return f.best(func(p patch) float64 {
		out := p.at.Sub(hips)
		// Height counts for less than length, or a crest or a back plate would be the tip.
		return unless(limb[p.joint] || out.Y*way <= 0, math.Hypot(out.Y, out.Z/2))
	})
}

// headAndJaw returns the joints that were chosen for those roles, or else those that are found from the snout.
func (f *figure) headAndJaw(snout patch, limb []bool, c choices) (head, jaw int) {
	head, jaw = f.skull(snout, limb)
	if c.head != open {
		head, jaw = c.head, f.jaw(c.head, limb)
	}
	if c.jaw != open {
		jaw = c.jaw
	}
	return head, jaw
}

// skull finds the head and its jaw, given the tip of the snout. The tip may be on the jaw, a tongue or a nose.
func (f *figure) skull(snout patch, limb []bool) (head, jaw int) {
	head = snout.joint
	for f.parents[head] != none {
		parent, along := f.parents[head], snout.at.Sub(f.at[head])
		_, alongside := f.best(func(p patch) float64 {
			beside := p.at.Sub(f.at[head]).Dot(along) > 0.6*along.Dot(along)
			ofParent := p.joint == parent || f.parents[p.joint] == parent && p.joint != head
			return unless(!beside || !ofParent || limb[p.joint], 0)
		})
		if !alongside {
			break
		}
		head = parent
	}
	// Each jaw may be a chain of its own, which puts the joint that they share further back.
	const maxSteps = 2
	for up, steps := head, 0; up != none && steps <= maxSteps; up, steps = f.parents[up], steps+1 {
		jaw := f.jaw(up, limb)
		if jaw != none && (up == head || !f.under(head, jaw) && f.below[jaw].bounds.Max.Y > snout.at.Y-0.6*f.below[up].bounds.Size().Y) {
			return up, jaw
		}
	}
	return head, none
}

// jaw returns the lowest child of the head that carries a good part of its length and lies across the midline.
func (f *figure) jaw(head int, limb []bool) int {
	jaw, best := none, math.Inf(-1)
	skull := f.below[head]
	for _, j := range f.children[head] {
		part := f.below[j]
		if part.empty() || limb[j] {
			continue
		}
		// A mane or a frill makes the skull seem long and low, so a part that reaches the front is judged against the face.
		face := skull
		if part.bounds.Max.Y > skull.bounds.Max.Y-0.3*part.bounds.Size().Y && part.bounds.Size().Y > 0.15*skull.bounds.Size().Y {
			face = f.ahead(head, part.bounds.Min.Y)
		}
		if size := part.bounds.Size(); math.Hypot(size.Y, min(size.Y, size.Z)) < 0.4*face.bounds.Size().Y {
			continue
		}
		lower := func(than flesh) float64 {
			share := (than.centre().Z - part.centre().Z) / than.bounds.Size().Z
			if f.named(j, "jaw", "mandible") {
				share += 0.1
			}
			return share
		}
		if score := lower(skull); score > best && (score > 0 || lower(face) > 0.1 || f.lifts(head, j)) {
			jaw, best = j, score
		}
	}
	return jaw
}

// ahead returns the skin under a joint that is no further back than y.
func (f *figure) ahead(top int, y float64) flesh {
	under, sum := f.marked([]int{top}), noFlesh()
	for _, p := range f.patches {
		if under[p.joint] && p.at.Y >= y {
			sum = sum.plus(p.flesh())
		}
	}
	return sum
}

// lifts reports whether a joint carries the top of the mouth, while the head itself carries the lower jaw.
func (f *figure) lifts(head, joint int) bool {
	lower, upper := f.own[head].bounds, f.below[joint].bounds
	return !lower.Empty() && upper.Max.Y >= lower.Max.Y && upper.Max.Y-lower.Max.Y < 0.2*upper.Size().Y
}

// backbone finds the pelvis on the line from tail tip to head. It leaves all between that and the head in Spine.
func (f *figure) backbone(rig *asset.Rig, line []int, legs []pair, pelvis int) error {
	hips, height := legs[0].top(f), legs[0].drop(f)
	if pelvis == open {
		pelvis = slices.MinFunc(line, func(a, b int) int {
			// Of joints that are about as near, take the one that the legs hang from.
			far := func(j int) float64 {
				if f.parents[legs[0][0][0]] == j {
					return flat(f.at[j].Sub(hips)).Len() - 0.15*height
				}
				return flat(f.at[j].Sub(hips)).Len()
			}
			return cmp.Compare(far(a), far(b))
		})
	}
	if pelvis == rig.Head {
		return errors.New("found no spine: the joint nearest the hips is also the head (name both in the species file)")
	}
	if !slices.Contains(line, pelvis) {
		return fmt.Errorf("the pelvis, %s, is not on the way from the tail to the head", label(f.joints, pelvis))
	}
	// Some rigs join the tail or the head to the spine through a handle that floats above the back.
	for i := 1; i < len(line)-1; i++ {
		in, out := f.at[line[i]].Sub(f.at[line[i-1]]), f.at[line[i+1]].Sub(f.at[line[i]])
		hub := f.parents[line[i-1]] == line[i] && f.parents[line[i+1]] == line[i]
		if (hub || f.own[line[i]].empty()) && line[i] != pelvis && flat(in).Dot(flat(out)) < 0 {
			line = slices.Delete(line, i, i+1)
		}
	}
	at := slices.Index(line, pelvis)
	rig.Pelvis, rig.Tail, rig.Spine = pelvis, slices.Clone(line[:at]), line[at+1:len(line)-1]
	slices.Reverse(rig.Tail)
	return nil
}

// splitNeck moves the joints that are ahead of the shoulders from the spine to the neck.
func (f *figure) splitNeck(rig *asset.Rig, legs []pair) {
	from, to := f.at[rig.Pelvis].Y, f.at[rig.Head].Y
	shoulders := geom.Lerp(from, to, 0.45)
	if len(legs) == 2 {
		shoulders = legs[1].top(f).Y
	} else if len(rig.Arms) > 0 {
		shoulders = pair(rig.Arms).top(f).Y
	}
	chest := 0
	for chest < len(rig.Spine)-1 && f.at[rig.Spine[chest]].Y < shoulders+0.03*(to-from) {
		chest++
	}
	rig.Spine, rig.Neck = rig.Spine[:chest:chest], rig.Spine[chest:]
}

// rehang returns parents that follow the anatomy, and sets the rig's order by them.
func (f *figure) rehang(rig *asset.Rig, legs []pair) ([]int, error) {
	parents := slices.Clone(f.parents)
	for up := f.parents[rig.Pelvis]; up != none; up = f.parents[up] {
		parents[up] = rig.Pelvis
	}
	parents[rig.Pelvis] = none
	roles := []int{rig.Pelvis}
	hang := func(from int, chain ...int) int {
		for _, j := range chain {
			parents[j], from = from, j
		}
		roles = append(roles, chain...)
		return from
	}
	hang(rig.Pelvis, rig.Tail...)
	chest := hang(rig.Pelvis, rig.Spine...)
	hang(hang(chest, rig.Neck...), rig.Head)
	if rig.Jaw != none {
		hang(rig.Head, rig.Jaw)
	}
	for i, p := range legs {
		girdle := [...]int{rig.Pelvis, chest}[i]
		for _, leg := range p {
			// A bone between the trunk and the hip goes with the trunk.
			for up := f.parents[leg[0]]; up != none && f.below[up].side() != 0 && !slices.Contains(roles, up); up = f.parents[up] {
				parents[up] = girdle
			}
			hang(girdle, leg...)
		}
	}
	for _, arm := range rig.Arms {
		hang(chest, arm...)
	}
	for i, j := range roles {
		if slices.Contains(roles[:i], j) {
			return nil, fmt.Errorf("joint %s would have two roles (check the joints named in the species file)", label(f.joints, j))
		}
	}
	rig.Order = []int{rig.Pelvis}
	for i := 0; i < len(rig.Order); i++ {
		for j, parent := range parents {
			if parent == rig.Order[i] {
				rig.Order = append(rig.Order, j)
			}
		}
	}
	if len(rig.Order) != len(parents) {
		return nil, errors.New("some joints do not lead to the pelvis (check the joints named in the species file)")
	}
	return parents, nil
}
