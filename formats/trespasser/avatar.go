package trespasser

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/trespasser/grf"
	"github.com/cycad-engine/cycad/formats/trespasser/scn"
)

// The player's joints that move, as the game numbers them.
const (
	shoulderJoint, elbowJoint, wristJoint, knuckleJoint = 10, 11, 12, 13
	playerJoints                                        = 20
)

// palmReach is how far the palm lies beyond the wrist, in metres.
const palmReach = 0.09

// importVitals gives the animals and the player their health, and the player a body and a voice.
func (im *importer) importVitals() {
	for t := range im.ofClass("CAnimal") {
		if ecs.Creatures.In(t.prefab) != nil {
			vitals := im.vitals(t, t.name)
			if vitals.Points <= 0 {
				vitals = asset.HumanVitals()
			}
			t.add(ecs.Vitals.With(vitals))
		}
	}
	im.level.Start.NoSwim = true // Anne walks on the bottom, and its levels count on that
	avatar := &im.level.Start.Avatar
	avatar.Sprays, avatar.Lines = im.sprays(), im.lines()
	player := im.first("Player")
	if player == nil {
		return
	}
	avatar.Vitals = im.vitals(player, scn.PlayerName)
	body, err := im.playerBody(player)
	if err != nil {
		im.warnf("the body of %q cannot be used: %v", player.name, err)
	}
	avatar.Body = body
}

func (im *importer) vitals(t *placed, savedAs string) asset.Vitals {
	// The game takes ten points a second for each unit of a box's Damage, and a strike touches for about a fifth of one.
	const damageUnit, minPoints = 2, 1e-3
	own := func(name string, absent float64) float64 {
		return figure(t.stored.Properties, name, figure(t.props, name, absent))
	}
	points := own("HitPoints", 100)
	v := asset.Vitals{
		Points: max(minPoints, own("MaxHitPoints", points)), Regeneration: own("Regeneration", 1),
		Team: t.stored.Properties.Int("Team", t.props.Int("Team", 0)),
	}
	if im.scene != nil {
		if saved, err := im.scene.Creature(savedAs); im.sceneOK(err) && saved != nil {
			points = saved.HitPoints
		}
	}
	v.Wounds = geom.Clamp(v.Points-points, 0, v.Points)
	for part, key := range [asset.BodyPartCount]string{asset.Body: "Body", asset.Head: "Head", asset.Tail: "Tail"} {
		box := im.named[t.props.Text(key, t.meshOwner.props.Text(key, ""))]
		if box != nil {
			v.Parts[part] = asset.PartVitals{
				Armour: 1 - figure(box.props, "Armour", 1),
				Damage: damageUnit * figure(box.props, "DamagePerSecond", figure(box.props, "Damage", 1)),
			}
		}
	}
	return v
}

// playerBody returns the player's chest and arm, in metres, with a model for each shape of the hand.
func (im *importer) playerBody(player *placed) (*asset.PlayerBody, error) {
	owner := player.meshOwner
	still := im.model(owner)
	if still == nil || len(still.Details) == 0 {
		return nil, errors.New("it has no mesh")
	}
	source := im.source(still.Details[0].Mesh)
	toMetres := geom.Transform{Rotation: geom.IdentityQuat(), Scale: owner.placed.Scale}.Mul(source.frame)
	joints, bindings, err := im.playerSkeleton(owner, toMetres)
	if err != nil {
		return nil, err
	}
	shaped := func(points []geom.Vec3, scale float64) *asset.Model {
		m := *source.Mesh
		m.Positions, m.Normals, m.Bindings = nil, slices.Clone(m.Normals), nil
		for _, point := range source.points {
			m.Positions, m.Bindings = append(m.Positions, toMetres.Apply(points[point].Scale(scale)).F32()), append(m.Bindings, bindings[point])
		}
		(&mesh{Mesh: &m, owner: owner, points: source.points}).smooth()
		return &asset.Model{Name: owner.name, Details: []asset.Detail{{Mesh: &m}}, Joints: joints}
	}
	for _, part := range source.Parts {
		part.Surface.Soft = true
	}
	own := owner.stored.Mesh.Points
	body := &asset.PlayerBody{
		Model: shaped(own, 1), Eye: geom.V3(0, 0.13, 0.6),
		Palm: geom.At(joints[len(joints)-1].Bind.Position.Add(geom.V3(0, palmReach, 0))),
	}
	body.Shapes = []asset.HandShape{{Name: shapeName(0), Model: body.Model}}
	for i, name := range grf.List[string](player.props, "A") {
		if pose := im.lookUp(player, name); pose != nil && len(pose.stored.Mesh.Points) == len(own) {
			model := shaped(pose.stored.Mesh.Points, pose.placed.Scale/owner.placed.Scale)
			body.Shapes = append(body.Shapes, asset.HandShape{Name: shapeName(i + 1), Model: model})
		}
	}
	return body, nil
}

// playerSkeleton returns the pelvis, shoulder, elbow and wrist, and the binding of each stored point to them.
// The rest of the game's joints never move apart from these.
func (im *importer) playerSkeleton(owner *placed, toMetres geom.Transform) ([]asset.Joint, []asset.Binding, error) {
	if count := owner.props.Int("NumJoints", 0); count != playerJoints {
		return nil, nil, fmt.Errorf("it has %d joints, and not %d", count, playerJoints)
	}
	ours := func(joint uint16) uint16 {
		if joint < shoulderJoint || joint > knuckleJoint {
			return 0
		}
		return 1 + min(joint, wristJoint) - shoulderJoint
	}
	joints := []asset.Joint{{Name: "pelvis", Parent: asset.NoJoint, Bind: geom.Identity()}}
	bindings := slices.Repeat([]asset.Binding{between(0, 0, 1)}, len(owner.stored.Mesh.Points))
	for j := range playerJoints + geom.Clamp(owner.props.Int("NumDoubleJoints", 0), 0, playerJoints) {
		marker := im.named[jointName(owner, j)]
		if marker == nil {
			return nil, nil, fmt.Errorf("its joint %q does not exist", jointName(owner, j))
		}
		if name, moves := map[int]string{shoulderJoint: "shoulder", elbowJoint: "elbow", wristJoint: "wrist"}[j]; moves {
			joints = append(joints, asset.Joint{Name: name, Parent: len(joints) - 1, Bind: geom.At(toMetres.Apply(owner.local(marker).Position))})
		}
		binding := between(j, j, 1)
		if j >= playerJoints {
			binding = doubleJoint(marker.props)
		}
		binding.Joints[0], binding.Joints[1] = ours(binding.Joints[0]), ours(binding.Joints[1])
		for _, point := range grf.List[int](marker.props, "A") {
			if point < 0 || point >= len(bindings) {
				return nil, nil, fmt.Errorf("its joint %q moves point %d of %d", marker.name, point, len(bindings))
			}
			bindings[point] = binding
		}
	}
	return joints, bindings, nil
}

// lines returns the samples that the level has for each of the player's lines.
func (im *importer) lines() map[string][]string {
	lines := map[string][]string{}
	add := func(key string, group *grf.Group) {
		if samples := sampleNames(group); len(samples) > 0 {
			lines[key] = samples
		}
	}
	for t := range im.ofClass("Player Settings") {
		count, found := t.props.Group("Ammo"), t.props.Group("AmmoPickup")
		const maxCounted = 35
		for n := range maxCounted + 1 {
			add("count-"+strconv.Itoa(n), count.Group(fmt.Sprintf("A%02d", n)))
			add("found-"+strconv.Itoa(n), found.Group(fmt.Sprintf("A%02d", n)))
		}
		add("count-half", count.Group("AmmoHalfFull"))
		add("count-low", count.Group("AmmoAlmostEmpty"))
		add("found-low", found.Group("AmmoAlmostEmpty"))
		add("found-half", found.Group("AmmoHalfFull"))
		add("found-most", found.Group("AmmoFull"))
		add("found-full", found.Group("AmmoReallyFull"))
		add("hurt", cryAt(t.props.Group("Ouch"), 0.75))
		add("hurt-badly", cryAt(t.props.Group("Ouch"), 0.25))
		add("death", cryAt(t.props.Group("Ouch"), 0))
		add("fall", cryAt(t.props.Group("Fall"), 0.5))
		add("fall-death", cryAt(t.props.Group("Fall"), 0))
	}
	return lines
}

func sampleNames(group *grf.Group) []string { return grf.List[string](group, "A") }

// cryAt returns the cries for a share of health left: those with the lowest share that is not below it.
// A group that states none is the last resort.
func cryAt(cries *grf.Group, health float64) *grf.Group {
	const lastResort = math.MaxFloat32
	var best *grf.Group
	for name := range cries.All() {
		group, ok := grf.Get[*grf.Group](cries, name)
		if ok && group.Real("Damage", lastResort) >= health && (best == nil || group.Real("Damage", lastResort) < best.Real("Damage", lastResort)) {
			best = group
		}
	}
	return best
}
