package locomotion

import (
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/internal/steering"
)

// yield is how a body has given way to what it touches. It springs back when that is gone.
type yield struct {
	// Hemmed is set while there is anything near.
	Hemmed bool `cbor:"Hemmed"`
	// Walled is set while something that is too tall to step on is near the legs.
	Walled bool `cbor:"Walled"`
	// Bends are the turns added at each joint of the neck, the tail and the arms, about the model's axes. There are none in the open.
	Bends []geom.Quat `cbor:"Bends"`
	// Shift draws the trunk aside or down over the feet, in the model's space.
	Shift geom.Vec3 `cbor:"Shift"`
	// Firm is set while that is the doing of something that cannot be pushed, and Against is the latest thing to do it.
	Firm    bool   `cbor:"Firm"`
	Against ecs.ID `cbor:"Against"`
}

const (
	// maxShift and maxDuck are how far the trunk is drawn aside and down, in hip heights and in leg reaches.
	maxShift, maxDuck = 0.9, 0.4
	// touching is the depth of a contact that is not worth resolving, in hip heights.
	touching = 0.003
)

func (k skeleton) centreOf(p *patch) geom.Vec3 {
	return k.places[p.joint].Add(k.turns[p.joint].Rotate(p.centre))
}

// relax lets a body that has given way spring back for a tick.
func (c *creature) relax() {
	const (
		lag      = 0.6  // beats
		straight = 1e-6 // 1 less the cosine of half a bend that is too small to see
	)
	y := &c.Yield
	if len(y.Bends) == 0 {
		return
	}
	keep, bent := 1-steering.Smoothing(lag*c.beat), false
	for i, q := range y.Bends {
		y.Bends[i] = geom.Quat{X: q.X * keep, Y: q.Y * keep, Z: q.Z * keep, W: geom.Lerp(1, q.W, keep)}.Normalize()
		bent = bent || y.Bends[i].W < 1-straight
	}
	y.Shift, y.Firm, y.Against = y.Shift.Scale(keep), false, ecs.None
	if !bent && y.Shift.Len() < touching*c.body.HipHeight || len(y.Bends) != c.body.hideOf().bends() {
		*y = yield{Hemmed: y.Hemmed, Walled: y.Walled}
	}
}

// keepOut bends the neck, tail and arms of a posed skeleton, and shifts its trunk, to keep its skin out of what is near.
// It reports whether it has moved anything, after which the legs need posing again.
func (c *creature) keepOut(k skeleton) (moved bool) {
	const passes = 3
	y := &c.Yield
	if len(y.Bends) == 0 && !y.Hemmed && !c.nearPlayer() {
		y.Walled = false
		return false
	}
	last := ecs.Poses.Get(c.world, c.id)
	if last == nil || len(last.Joints) != len(k.joints) || c.was.Scale == 0 {
		return false
	}
	c.unbent = append(c.unbent[:0], k.turns[:len(k.joints)]...)
	if len(y.Bends) > 0 {
		for i := range k.hideOf() {
			c.bendChain(k, &k.hide[i])
		}
	}
	for range passes {
		c.findContacts(k, last.Joints)
		if !c.solveContacts(k) {
			break
		}
	}
	c.withdraw(k)
	return len(y.Bends) > 0
}

// withdraw draws the trunk away from a patch that no bending has freed, as when a head is wedged between posts or a chest has come down on a wall.
func (c *creature) withdraw(k skeleton) {
	const tolerated = 0.07 // metres
	var worst *contact
	depth := tolerated / c.at.Scale
	for i := range c.contacts {
		if touch := &c.contacts[i]; touch.firm && touch.depth(k) > depth {
			worst, depth = touch, touch.depth(k)
		}
	}
	if worst != nil {
		c.shiftTrunk(k, k.centreOf(worst.patch).XY().Normalize().At(0).Scale(tolerated/c.at.Scale-depth), worst)
	}
}

func (touch *contact) depth(k skeleton) float64 {
	return touch.offset - k.centreOf(touch.patch).Dot(touch.normal)
}

// solveContacts resolves the contacts by Gauss-Seidel iteration.
// It reports whether anything moved far enough for the contacts to be out of date.
func (c *creature) solveContacts(k skeleton) (stale bool) {
	const (
		sweeps    = 8
		hardFrom  = 5    // the sweep from which the trunk takes most of what is left
		stiffness = 3    // times as much of it in each sweep
		far       = 0.04 // hip heights
		maxStep   = 0.2  // hip heights
	)
	total := 0.0
	for sweep := range sweeps {
		before, give := total, 1.0
		if sweep >= hardFrom {
			give = math.Pow(stiffness, float64(1+sweep-hardFrom))
		}
		for i := range c.contacts {
			touch := &c.contacts[i]
			if depth := touch.depth(k); depth > touching*k.HipHeight {
				c.giveTo(k, touch, min(depth, maxStep*k.HipHeight), give)
				total += depth
			}
		}
		if total == before {
			break
		}
	}
	return total > far*k.HipHeight
}

// giveTo moves a patch out along a contact's normal, by the least turn of the joints before it and shift of the trunk.
// A joint that is end-on to the contact, or at the end of its range, takes little of that.
func (c *creature) giveTo(k skeleton, touch *contact, depth, give float64) {
	const (
		strained = 0.03 // share of its give that a joint has at the end of its range
		recoil   = 8    // times as readily that the trunk draws back from the player, so that the head stays in view
	)
	y, centre := &c.Yield, k.centreOf(touch.patch)
	if len(y.Bends) == 0 {
		y.Bends = slices.Repeat([]geom.Quat{geom.IdentityQuat()}, k.hide.bends())
	}
	lever := k.HipHeight * touch.limb.lever
	if touch.obstacle == ecs.PlayerID && touch.limb == &k.hide[asset.Head] {
		give *= recoil
	}
	if touch.normal.Z < math.Sqrt2/2 { // the trunk cannot rise
		lever *= give
	}
	push := touch.normal.XY().At(min(0, touch.normal.Z)).Scale(lever * lever)
	sum := push.Dot(touch.normal)
	chain, bends := touch.limb.chain, y.Bends[touch.limb.first:]
	chain = chain[:min(len(chain), touch.patch.link+1)]
	c.axes = c.axes[:0]
	for i := range chain {
		l := &chain[i]
		moment := centre.Sub(k.places[l.joint]).Cross(touch.normal)
		axis := moment
		if bend := k.bendAt(l.joint, k.turns); bend.W < l.widest+1e-4 && geom.V3(bend.X, bend.Y, bend.Z).Dot(moment) > 0 {
			axis = moment.Scale(strained)
		}
		c.axes, sum = append(c.axes, axis), sum+axis.Dot(moment)
	}
	// The damping keeps a contact that nothing can move from asking for a wild turn.
	const damping = 0.005 // square hip heights
	share := depth / (sum + damping*k.HipHeight*k.HipHeight)
	for i, axis := range c.axes {
		half := axis.Scale(share / 2)
		bends[i] = geom.Quat{X: half.X, Y: half.Y, Z: half.Z, W: 1}.Mul(bends[i]).Normalize()
	}
	c.shiftTrunk(k, push.Scale(share), touch)
	c.bendChain(k, touch.limb)
}

// shiftTrunk moves the whole skeleton for a contact, as far as it can go.
func (c *creature) shiftTrunk(k skeleton, by geom.Vec3, touch *contact) {
	y := &c.Yield
	shift := y.Shift.Add(by)
	shift = shift.XY().At(0).Limit(maxShift * k.HipHeight).XY().At(max(shift.Z, -maxDuck*k.shortest))
	for j := range k.joints {
		k.places[j] = k.places[j].Add(shift.Sub(y.Shift))
	}
	y.Shift, y.Firm, y.Against = shift, y.Firm || touch.firm, touch.obstacle
}

// bendAt returns how far a joint has turned against its parent, about the model's axes.
func (k skeleton) bendAt(joint int, turns []geom.Quat) geom.Quat {
	return shortWay(turns[joint].Mul(turns[k.joints[joint].Parent].Inverse()))
}

// shortWay returns the form of a rotation that turns by no more than half a circle.
func shortWay(q geom.Quat) geom.Quat {
	if q.W < 0 {
		return geom.Quat{X: -q.X, Y: -q.Y, Z: -q.Z, W: -q.W}
	}
	return q
}

// inRange returns the nearest turn to a joint's own that is within a cone about its parent's, and whether it was so already.
// Widest is the cosine of half the cone's angle.
func (k skeleton) inRange(joint int, widest float64) (turn geom.Quat, was bool) {
	bend := k.bendAt(joint, k.turns)
	if bend.W >= widest-1e-9 {
		return k.turns[joint], true
	}
	axis := geom.V3(bend.X, bend.Y, bend.Z).Normalize().Scale(math.Sqrt(1 - widest*widest))
	return geom.Quat{X: axis.X, Y: axis.Y, Z: axis.Z, W: widest}.Mul(k.turns[k.joints[joint].Parent]), false
}

// bendChain poses a limb again with its bends added, and takes back any part of one that is beyond its joint's range.
func (c *creature) bendChain(k skeleton, part *limb) {
	chain, bends, total := part.chain, c.Yield.Bends[part.first:], geom.IdentityQuat()
	for i := range chain {
		j := chain[i].joint
		k.attach(j)
		k.turns[j] = bends[i].Mul(total).Mul(c.unbent[j])
		if turn, was := k.inRange(j, min(chain[i].widest, k.bendAt(j, c.unbent).W)); !was {
			k.turns[j], bends[i] = turn, shortWay(turn.Mul(total.Mul(c.unbent[j]).Inverse()).Normalize())
		}
		total = bends[i].Mul(total)
	}
	if part == &k.hide[asset.Head] && k.Jaw != asset.NoJoint {
		k.attach(k.Jaw)
		k.turns[k.Jaw] = total.Mul(c.unbent[k.Jaw])
	}
}

// standOff keeps the walker from going on into what the trunk has had to draw back from, and steps it away.
func (c *creature) standOff() {
	const (
		slight, full = 0.06, 0.16 // leg reaches of shift at which it starts to hold back, and does so fully
		retreat      = 1.5        // times the rest of the shift that it steps away in a beat
	)
	y := &c.Yield
	if !y.Firm || !c.walker.Grounded {
		return
	}
	shift := y.Shift.XY().Len() / c.body.shortest
	hold := geom.Smoothstep(slight, full, shift)
	if hold == 0 {
		return
	}
	away := y.Shift.XY().Normalize().Rotate(c.heading)
	w := c.walker
	w.Wish = w.Wish.Add(away.Scale(hold * max(0, -w.Wish.Dot(away))))
	w.Velocity = w.Velocity.AddScaled(away.At(0), hold*max(0, -w.Velocity.Sub(w.Carried).XY().Dot(away)))
	spare := full
	if c.biting() {
		spare += biteLunge // that much only undoes the lunge
	}
	w.Wish = w.Wish.Add(away.Scale(retreat * max(0, shift-spare) * c.body.shortest * c.at.Scale / c.beat))
}
