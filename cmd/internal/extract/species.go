package extract

import (
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/tomlfile"
)

// kinds gives each of a level's creatures the prefab of its species. An imported animal has one of
// its own, so those that differ only in health and mind are gathered.
func kinds(creatures []*asset.Object) map[*asset.Object]*asset.Prefab {
	var known []*asset.Prefab
	of := map[*asset.Object]*asset.Prefab{}
	for _, o := range creatures {
		i := slices.IndexFunc(known, func(p *asset.Prefab) bool { return sameKind(p, o.Prefab) })
		if i < 0 {
			prefab, species := *o.Prefab, *o.Prefab.Species
			prefab.Species, species.Mind = &species, inborn(species.Mind)
			species.Vitals.Wounds = 0
			i, known = len(known), append(known, &prefab)
		}
		// A creature can add to these, but not take away.
		shared, own := &known[i].Species.Mind, o.Prefab.Species.Mind
		keepShared(shared.Drives, own.Drives)
		keepShared(shared.Traits, own.Traits)
		keepShared(shared.PlayerOpinion, own.PlayerOpinion)
		shared.Never = slices.DeleteFunc(shared.Never, func(name string) bool { return !slices.Contains(own.Never, name) })
		of[o] = known[i]
	}
	return of
}

// inborn returns a copy of a mind without what ties it to one level.
func inborn(m asset.Mind) asset.Mind {
	m.Drives, m.Traits, m.PlayerOpinion, m.Never = maps.Clone(m.Drives), maps.Clone(m.Traits), maps.Clone(m.PlayerOpinion), slices.Clone(m.Never)
	m.WakeRange, m.SleepRange, m.StayNear, m.StayAway = 0, 0, asset.Leash{}, asset.Leash{}
	return m
}

func keepShared(shared, own map[string]float64) {
	maps.DeleteFunc(shared, func(key string, _ float64) bool {
		_, has := own[key]
		return !has
	})
}

func sameKind(a, b *asset.Prefab) bool {
	const alike = 1e-5 // copies of one animal differ by the rounding of their scales
	near := func(x, y float64) bool { return math.Abs(x-y) <= alike*math.Abs(x) }
	x, y := a.Species.Build, b.Species.Build
	return a.Species.Name == b.Species.Name && a.Drawing == b.Drawing && a.DamageScale == b.DamageScale && reflect.DeepEqual(a.Species.Voice, b.Species.Voice) &&
		near(x.Length, y.Length) && near(x.RunSpeed, y.RunSpeed) && x.Rig != nil && y.Rig != nil && near(x.Rig.Gape, y.Rig.Gape)
}

func (w *writer) placeCreatures(t *table, creatures []*asset.Object) {
	kindOf := kinds(creatures)
	for _, o := range creatures {
		item, own, usual := t.item("creature"), o.Prefab.Species, kindOf[o].Species
		item.text("name", o.Name)
		item.text("species", w.prefab(kindOf[o]))
		if w.place(item, o, 1); own.Vitals != usual.Vitals {
			setVitals(item.section("vitals"), own.Vitals, usual.Vitals)
		}
		setMind(item.section("mind"), own.Mind, usual.Mind)
	}
}

// species sets what makes a prefab an animal. Its model is already rigged, so the rigger is told what it found before.
func (w *writer) species(t *table, p *asset.Prefab) {
	const heaviest, fastest = 1e6, 60
	b, build := p.Species.Build, t.section("build")
	build.number("length", b.Length, 0, tomlfile.Reach)
	build.number("mass", b.Mass, 0.01, heaviest)
	build.number("walk_speed", b.WalkSpeed, 0.01, fastest)
	build.number("run_speed", b.RunSpeed, 0.01, fastest)
	build.number("turn_rate", geom.Degrees(b.TurnRate), 1, 1440)
	if b.Rig != nil {
		setRig(t.section("rig"), b.Rig, p.Model.Joints)
	}
	setAllVitals(t.section("vitals"), p.Species.Vitals)
	if mind := p.Species.Mind; !reflect.DeepEqual(mind, asset.Mind{}) {
		setMind(t.section("mind"), mind, asset.Mind{Sight: unset, FieldOfView: unset, Hearing: unset, Smell: unset, Memory: unset})
	}
	voice := t.section("voice")
	voice.text("foot", p.Species.Voice.Foot)
	w.recordingLists(voice.section("sounds"), p.Species.Voice.Samples)
}

// unset stands for a usual value that is not known, so that the key is always written.
const unset = -math.MaxFloat32

func setRig(t *table, rig *asset.Rig, joints []asset.Joint) {
	name := func(joint int) string {
		if joint == asset.NoJoint {
			return "none"
		}
		if own := joints[joint].Name; own != "" && slices.IndexFunc(joints, func(j asset.Joint) bool { return j.Name == own }) == joint {
			return own
		}
		return fmt.Sprint("#", joint)
	}
	t.vector("up", geom.Vec3{Z: 1})
	t.vector("forward", geom.Vec3{Y: 1})
	t.flag("centred", true, false)
	t.text("pelvis", name(rig.Pelvis))
	t.text("head", name(rig.Head))
	t.text("jaw", name(rig.Jaw))
	if len(rig.Tail) > 0 {
		t.text("tail_tip", name(rig.Tail[len(rig.Tail)-1]))
	}
	t.unless("gape", geom.Degrees(math.Abs(rig.Gape)), 0, 1, 120)
	for _, leg := range rig.Legs {
		var names []string
		for _, joint := range [...]int{leg.Hip, leg.Knee, leg.Ankle, leg.Foot} {
			if joint != asset.NoJoint {
				names = append(names, name(joint))
			}
		}
		t.item("leg").texts("joints", names)
	}
}

// setAllVitals sets vitals that inherit nothing, unless they are the zero value.
func setAllVitals(t *table, v asset.Vitals) {
	if part := (asset.PartVitals{Armour: unset, Damage: unset}); v.Points > 0 {
		setVitals(t, v, asset.Vitals{Points: unset, Regeneration: unset, Parts: [...]asset.PartVitals{part, part, part}})
	}
}

func setVitals(t *table, v, usual asset.Vitals) {
	const minPoints = 0.001
	t.unless("points", v.Points, usual.Points, minPoints, maxPoints)
	t.amount("wounds", v.Wounds, min(v.Points, maxPoints))
	t.unless("regeneration", v.Regeneration, usual.Regeneration, 0, maxPoints)
	t.unless("team", float64(v.Team), float64(usual.Team), 0, math.MaxInt32)
	armour, damage := t.section("armour"), t.section("damage")
	for i, part := range v.Parts {
		armour.unless(asset.BodyPart(i).String(), part.Armour, usual.Parts[i].Armour, -100, 1)
		damage.unless(asset.BodyPart(i).String(), part.Damage, usual.Parts[i].Damage, 0, maxPoints)
	}
}

func setMind(t *table, m, usual asset.Mind) {
	if m.Carnivore != usual.Carnivore {
		t.text("diet", map[bool]string{true: "meat", false: "plants"}[m.Carnivore])
	}
	t.flag("solitary", m.Solitary, usual.Solitary)
	t.unless("sight", m.Sight, usual.Sight, 0, 1000)
	t.unless("field_of_view", geom.Degrees(m.FieldOfView), geom.Degrees(usual.FieldOfView), 0, 360)
	t.unless("hearing", m.Hearing, usual.Hearing, 0, 100)
	t.unless("smell", m.Smell, usual.Smell, 0, 100)
	t.unless("memory", m.Memory, usual.Memory, 1, 3600)
	t.amount("wake_range", m.WakeRange, tomlfile.Reach)
	t.amount("sleep_range", m.SleepRange, tomlfile.Reach)
	t.unless("max_slope", geom.Degrees(m.MaxSlope), geom.Degrees(usual.MaxSlope), 0, 80)
	t.texts("never", slices.DeleteFunc(slices.Clone(m.Never), func(name string) bool { return slices.Contains(usual.Never, name) }))
	t.section("drives").numbers(m.Drives, usual.Drives, 0, 1)
	t.section("traits").numbers(m.Traits, usual.Traits, -tomlfile.Limit, tomlfile.Limit)
	t.section("player_opinion").numbers(m.PlayerOpinion, usual.PlayerOpinion, 0, 1)
	near, away := m.StayNear, m.StayAway
	near.Stop, away.Stop = min(near.Stop, near.Start), max(away.Stop, away.Start)
	setLeash(t.section("stay_near"), near)
	setLeash(t.section("stay_away"), away)
}

// setLeash writes even one without a target, which a trigger may give it later.
func setLeash(t *table, l asset.Leash) {
	if l != (asset.Leash{}) {
		t.text("target", l.Target)
		t.number("start", l.Start, 0, tomlfile.Reach)
		t.number("stop", l.Stop, 0, tomlfile.Reach)
	}
}
