package trespasser

import (
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// A magnet's Friction, from 0 to 10, times dampingUnit is the rate per second at which it slows a thing.
	dampingUnit    = 0.4
	defaultDamping = 5
	// A magnet's Drive times driveUnit is its torque in newton metres. It turns a thing no faster than driveSpeed, in radians a second.
	driveUnit  = 10.0
	driveSpeed = 3.0
	// minBreakStrength is the square of the least force, in newtons, that breaks a magnet.
	minBreakStrength = 100_000
	// maxMagnetValue keeps a damaged number within what physics accepts.
	maxMagnetValue = 1e8
)

// importMagnets turns magnets into links. Those that mark where the hand holds a thing are not joints.
func (im *importer) importMagnets() {
	for t := range im.ofClass("CInstance", "CGun", "CEntityAttached", "CSocket") {
		if isLoose(t) && t.props.Bool("Frozen", false) {
			im.addLink(t.name, t, nil, asset.Coupling{Pivot: im.placeOf(t).Position})
		}
	}
	for magnet := range im.ofClass("CMagnet") {
		if magnet.props.Bool("HandPickup", false) || magnet.props.Bool("ShoulderHold", false) {
			continue
		}
		held, other := im.magnetEnds(magnet)
		if held == nil {
			continue
		}
		local := held.placed.Unapply(magnet.placed.Position)
		im.addLink(magnet.name, held, other, im.coupling(magnet, held, local, other != nil))
		if other != nil || held.master != held || !magnet.props.Bool("Instance", false) {
			continue
		}
		for _, copied := range im.things {
			if copied.master == held && copied != held && isLoose(copied) {
				im.addLink(magnet.name+" on "+copied.name, copied, nil, im.coupling(magnet, copied, local, false))
			}
		}
	}
}

func isLoose(t *placed) bool {
	return t != nil && t.object != noObject && ecs.Bodies.In(t.prefab) != nil
}

func (im *importer) placeOf(t *placed) geom.Transform { return im.level.Objects[t.object].Transform }

func (im *importer) addLink(name string, held, other *placed, coupling asset.Coupling) {
	link := asset.Link{Name: name, Object: held.object, Other: asset.ToWorld, Coupling: coupling}
	if other != nil {
		link.Other = other.object
	}
	im.level.Links = append(im.level.Links, link)
}

// magnetEnds returns the loose things that a magnet joins. Other is nil for the world, and both are if it holds nothing.
func (im *importer) magnetEnds(magnet *placed) (held, other *placed) {
	candidates := []*placed{im.referent(magnet, "MasterObject"), im.referent(magnet, "SlaveObject")}
	if magnet.props.Text("MasterObject", "")+magnet.props.Text("SlaveObject", "") == "" {
		candidates = im.overlapping(magnet)
	}
	for _, t := range candidates {
		switch {
		case !isLoose(t) || t == held:
		case held == nil:
			held = t
		case other == nil:
			other = t
		}
	}
	return held, other
}

// overlapping returns the loose things that have a box within reach of a magnet's own.
func (im *importer) overlapping(magnet *placed) (found []*placed) {
	half := magnet.box().Half.Scale(magnet.placed.Scale)
	for _, t := range im.things {
		if !isLoose(t) {
			continue
		}
		for _, collider := range ecs.BoxesOf(t.prefab) {
			box := collider.Box.Transformed(t.placed)
			turn := box.Rotation.Inverse().Mul(magnet.placed.Rotation)
			box.Half = box.Half.Add(geom.Box{Rotation: turn, Half: half}.Bounds().Max)
			if box.Contains(magnet.placed.Position) {
				found = append(found, t)
				break
			}
		}
	}
	return found
}

// coupling returns what a magnet does at a point of a thing's mesh. Between two things it is always a weld.
// The game reads limits and springs but never applies them, so neither does this.
func (im *importer) coupling(magnet, held *placed, local geom.Vec3, welds bool) asset.Coupling {
	props, place := magnet.props, im.placeOf(held)
	number := func(name string) float64 { return geom.Clamp(props.Real(name, 0), -maxMagnetValue, maxMagnetValue) }
	c := asset.Coupling{Pivot: place.Apply(local)}
	if props.Bool("Breakable", false) {
		c.BreakForce = math.Sqrt(max(number("BreakStrength"), minBreakStrength))
	}
	if welds {
		return c
	}
	// The axes are those of the thing's first box. The magnet's own rotation means nothing.
	axes := place.Rotation.Mul(ecs.BoxesOf(held.prefab)[0].Box.Rotation).Mat3()
	for i, axis := range [3]geom.Vec3{axes.X, axes.Y, axes.Z} {
		switch letter := "XYZ"[i : i+1]; {
		case props.Bool(letter+"Free", false) && (c.Kind == asset.Hinge || c.Kind == asset.Ball):
			c.Kind = asset.Ball
		case props.Bool(letter+"Free", false):
			c.Kind, c.Axis = asset.Hinge, axis
		case props.Bool(letter+"TFree", false) && c.Kind == asset.Weld:
			c.Kind, c.Axis = asset.Slide, axis
		}
	}
	c.Damping = dampingUnit * min(number("Friction"), maxFriction)
	if c.Damping <= 0 {
		c.Damping = dampingUnit * defaultDamping
	}
	if drive := number("Drive"); drive != 0 && c.Kind == asset.Hinge {
		c.Motor = asset.Motor{Speed: math.Copysign(driveSpeed, drive), Force: driveUnit * math.Abs(drive)}
	}
	return c
}
