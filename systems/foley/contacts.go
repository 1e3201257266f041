package foley

import (
	"cmp"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/foley/internal/synth"
)

const (
	// A contact is a blow from the first closing speed if it is new, and from the second if it is not.
	// Both are in metres a second, and above what gravity adds in a tick, so that what rests is silent.
	newBlow, furtherBlow = 0.25, 0.45
	// minRub is the speed, in metres a second, from which a contact scrapes or rolls, and minTurn that
	// from which a hinge creaks, in radians a second.
	minRub, minTurn = 0.12, 0.06
	// maxRollingSlip is the share of its rolling speed by which a thing can slip and still be heard to roll.
	maxRollingSlip = 0.25
	// maxBlows is how many are sounded in one tick, and maxRubs how many contacts at once: the loudest.
	maxBlows, maxRubs = 8, 12
	// blowTicks is how long a blow hides weaker ones between the same two things.
	blowTicks = 4
	// rubTicks is how long a rub outlasts its contact, unheard, in case that comes back after a hop.
	rubTicks = 6
	// defaultGround is the material of terrain that names none.
	defaultGround = "base:dirt"
)

// pair identifies a contact between two things, or a link.
type pair struct {
	a, b   ecs.ID
	link   ecs.LinkID
	motion synth.Motion
}

// struck remembers a blow.
type struck struct {
	pair
	tick   int64
	energy float64
}

// candidate is a blow that may be sounded.
type candidate struct {
	contact ecs.Contact
	blow    synth.Blow
	heard   float64 // its amplitude at the ear
}

// rub is a lasting contact that is being sounded, by synthesis or by a recording.
type rub struct {
	pair
	*emitter
	friction *synth.Friction
	tick     int64 // in which it was last driven
	level    float64
}

type contacts struct {
	recent     []struck
	candidates []candidate
	rubs       []*rub
	// lastRecorded holds the time at which each recorded pair of materials last hit.
	lastRecorded map[*asset.Collision]float64
}

func (l *Listener) hearContacts() {
	w, c := l.world, &l.contacts
	c.recent = slices.DeleteFunc(c.recent, func(s struck) bool { return w.Tick()-s.tick >= blowTicks })
	c.candidates = c.candidates[:0]
	for _, contact := range ecs.Contacts.Read(w) {
		if contact.Closing >= furtherBlow || contact.Began && contact.Closing >= newBlow {
			l.consider(contact)
		}
		l.hearRubbing(contact)
	}
	for _, motion := range ecs.LinkMotions.Read(w) {
		l.hearLink(motion)
	}
	for _, broken := range ecs.LinkBreaks.Read(w) {
		const snapSpeed = 4 // metres a second
		l.knock(broken.A, broken.Point, snapSpeed)
	}
	slices.SortStableFunc(c.candidates, func(a, b candidate) int { return cmp.Compare(b.heard, a.heard) })
	for _, loud := range c.candidates[:min(maxBlows, len(c.candidates))] {
		l.strike(loud)
	}
	c.rubs = slices.DeleteFunc(c.rubs, func(r *rub) bool {
		if r.tick < w.Tick() && r.friction != nil {
			r.friction.Drive(0, 0)
		}
		over := w.Tick()-r.tick > rubTicks || !r.playing()
		if over {
			r.stop()
		}
		return over
	})
	for _, s := range ecs.Splashes.Read(w) {
		energy := s.Mass * s.Speed * s.Speed / 2
		if !l.playRecorded(l.ownMaterial(s.ID), w.Level.Soundscape.Water, emitterAt(s.Point, s.ID), energy) {
			l.splash(emitterAt(s.Point, s.ID), s.Size, synth.SplashLevel(energy))
		}
	}
}

func (l *Listener) splash(e emitter, size, level float64) {
	if l.audible(&e, level) {
		l.play(e, level, synth.Splash(l.rng, size, level))
	}
}

// body describes the part of a thing that is touched at a point.
func (l *Listener) body(id ecs.ID, part int, material string, point geom.Vec3) synth.Body {
	w := l.world
	if id == ecs.None {
		return synth.Body{Material: l.material(cmp.Or(material, defaultGround)), Where: l.anywhere()}
	}
	if walker := ecs.Walkers.Get(w, id); walker != nil {
		side := 0.08 * math.Cbrt(walker.Mass)
		if part == ecs.HandPart {
			side /= 3
		}
		return synth.Body{Material: l.material(cmp.Or(walker.Material, "flesh")), Size: geom.V3(side, side, side), Where: l.anywhere()}
	}
	b := synth.Body{Material: l.material(material), Where: l.anywhere(), Held: ecs.Bodies.Get(w, id) == nil}
	shape, at := ecs.Colliders.Get(w, id), ecs.Transforms.Get(w, id)
	if shape == nil || part < 0 || part >= len(shape.Boxes) {
		return b
	}
	box := shape.Boxes[part].Box.Transformed(*at)
	local := box.Rotation.Inverse().Rotate(point.Sub(box.Centre))
	along := func(offset, half float64) float64 { return bounded(0.5+offset/(2*half), 0, 1) }
	b.Size, b.Where = box.Half.Scale(2), geom.V3(along(local.X, box.Half.X), along(local.Y, box.Half.Y), along(local.Z, box.Half.Z))
	return b
}

func (l *Listener) anywhere() geom.Vec3 {
	return geom.V3(l.rng.Float64(), l.rng.Float64(), l.rng.Float64())
}

// ownMaterial returns the name of what most of a thing is made of.
func (l *Listener) ownMaterial(id ecs.ID) string {
	if shape := ecs.Colliders.Get(l.world, id); shape != nil && len(shape.Boxes) > 0 {
		return shape.MaterialOf(0)
	}
	return ""
}

func (l *Listener) consider(contact ecs.Contact) {
	key := pair{a: contact.A, b: contact.B}
	if slices.ContainsFunc(l.contacts.recent, func(s struck) bool { return s.pair == key && contact.Energy < 2*s.energy }) {
		return
	}
	blow := synth.Blow{
		A:       l.body(contact.A, contact.PartA, contact.MaterialA, contact.Point),
		B:       l.body(contact.B, contact.PartB, contact.MaterialB, contact.Point),
		Impulse: contact.Impulse, Speed: contact.Closing,
	}
	e := emitterAt(contact.Point, contact.A)
	if heard := blow.Level() * l.attenuation(&e); heard >= minAudible {
		l.contacts.candidates = append(l.contacts.candidates, candidate{contact, blow, heard})
	}
}

// knock considers a blow of a thing on its own kind, as of a door on its stop.
func (l *Listener) knock(id ecs.ID, point geom.Vec3, speed float64) {
	if body := ecs.Bodies.Get(l.world, id); body != nil {
		material, impulse := l.ownMaterial(id), body.ScaledMass*speed/2
		l.consider(ecs.Contact{
			A: id, B: id, MaterialA: material, MaterialB: material, Point: point, Impulse: impulse, Closing: speed, Energy: impulse * speed / 2,
		})
	}
}

func (l *Listener) strike(c candidate) {
	contact := c.contact
	l.contacts.recent = append(l.contacts.recent, struck{pair{a: contact.A, b: contact.B}, l.world.Tick(), contact.Energy})
	e := emitterAt(contact.Point, contact.A)
	e.delay = l.rng.Float64() * ecs.TickSeconds // or a clatter would buzz at the rate of the ticks
	if !l.playRecorded(contact.MaterialA, contact.MaterialB, e, contact.Energy) {
		l.play(e, c.blow.Level(), synth.Impact(l.rng, c.blow))
	}
}

func (l *Listener) hearRubbing(contact ecs.Contact) {
	w := l.world
	// A walker's sides brush past things in silence; its hand does not.
	if ecs.Walkers.Get(w, contact.A) != nil && contact.PartA != ecs.HandPart || ecs.Walkers.Get(w, contact.B) != nil && contact.PartB != ecs.HandPart {
		return
	}
	key, speed := pair{a: contact.A, b: contact.B, motion: synth.Sliding}, contact.Sliding
	if rolling := rollingSpeed(w, &contact); speed < max(minRub, maxRollingSlip*rolling) {
		key.motion, speed = synth.Rolling, rolling
	}
	if !(speed >= minRub) {
		return
	}
	load := contact.Impulse / ecs.TickSeconds
	e := emitterAt(contact.Point, contact.A)
	if recorded := l.recorded(contact.MaterialA, contact.MaterialB); recorded != nil && recorded.Slide != nil {
		if key.motion == synth.Sliding {
			l.slideRecorded(key, e, recorded.Slide, contact.Impulse*speed)
		}
		return
	}
	a := l.body(contact.A, contact.PartA, contact.MaterialA, contact.Point)
	b := l.body(contact.B, contact.PartB, contact.MaterialB, contact.Point)
	l.rub(key, e, a, b, synth.FrictionLevel(a, b, load, speed-minRub/2), speed)
}

// rollingSpeed returns how fast a contact travels over the thing that turns faster, by their turning against each other.
func rollingSpeed(w *ecs.World, contact *ecs.Contact) float64 {
	spinOf := func(id ecs.ID) geom.Vec3 {
		if body := ecs.Bodies.Get(w, id); body != nil {
			return body.Spin
		}
		return geom.Vec3{}
	}
	roller, part, spinA, spinB := contact.A, contact.PartA, spinOf(contact.A), spinOf(contact.B)
	if spinB.Len() > spinA.Len() {
		roller, part = contact.B, contact.PartB
	}
	shape := ecs.Colliders.Get(w, roller)
	if shape == nil || part < 0 || part >= len(shape.Boxes) {
		return 0
	}
	centre := ecs.Transforms.Get(w, roller).Apply(shape.Boxes[part].Box.Centre)
	return spinA.Sub(spinB).Cross(contact.Normal).Len() * math.Abs(centre.Sub(contact.Point).Dot(contact.Normal))
}

func (l *Listener) hearLink(m ecs.LinkMotion) {
	// A hinge's pin is small and tight, so it rubs much the same whatever hangs on it.
	const pinLoad, doorWidth = 400, 1.0 // newtons, metres
	if m.Slam*doorWidth >= newBlow {
		l.knock(m.ID, m.Point, m.Slam*doorWidth)
	}
	key, speed := pair{link: m.Link, motion: synth.Creaking}, math.Abs(m.Speed)
	if m.Kind == asset.Slide {
		key.motion = synth.Rolling
	}
	if speed >= minTurn {
		body := l.body(m.ID, 0, l.ownMaterial(m.ID), m.Point)
		l.rub(key, emitterAt(m.Point, m.ID), body, body, synth.FrictionLevel(body, body, pinLoad, min(speed, 1.5)), speed)
	}
}

// findRub returns the sound of a contact, if it has one, and notes that the contact goes on.
func (l *Listener) findRub(key pair, at geom.Vec3) *rub {
	for _, r := range l.contacts.rubs {
		if r.pair == key {
			if r.tick < l.world.Tick() {
				r.level = 0
			}
			r.at, r.tick = at, l.world.Tick()
			return r
		}
	}
	return nil
}

// roomForRub stops the faintest rub, if there are too many and it is much fainter than a new one.
func (l *Listener) roomForRub(heard float64) bool {
	c := &l.contacts
	if len(c.rubs) < maxRubs {
		return heard >= minAudible
	}
	loudness := func(r *rub) float64 { return r.level * l.attenuation(r.emitter) }
	weakest := slices.MinFunc(c.rubs, func(a, b *rub) int { return cmp.Compare(loudness(a), loudness(b)) })
	if heard < 2*loudness(weakest) {
		return false
	}
	weakest.stop()
	c.rubs = slices.DeleteFunc(c.rubs, func(r *rub) bool { return r == weakest })
	return true
}

func (l *Listener) rub(key pair, e emitter, a, b synth.Body, level, speed float64) {
	r := l.findRub(key, e.at)
	if r == nil {
		if !l.roomForRub(level * l.attenuation(&e)) {
			return
		}
		friction := synth.NewFriction(l.rng, key.motion, a, b)
		r = &rub{pair: key, emitter: l.play(e, level, friction), friction: friction, tick: l.world.Tick()}
		l.contacts.rubs = append(l.contacts.rubs, r)
	}
	if r.friction != nil && level > r.level { // of several boxes that touch, the loudest is heard
		r.level = level
		r.friction.Drive(level, speed)
	}
}
