package trespasser

import (
	"iter"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/trespasser/grf"
)

// minScale keeps a placement's transform invertible.
const minScale = 1e-4

// placed is a placement, with the names that it refers to resolved.
type placed struct {
	name  string
	class string
	// props are the master's properties. Only animals read their own, from stored.
	props  *grf.Group
	stored *grf.Placement
	// placed is where the .grf puts it, whatever the scene says.
	placed geom.Transform
	// master is the thing that this is a copy of, or else itself.
	master *placed
	// meshOwner is the thing whose mesh, materials, details and joints it uses.
	meshOwner *placed
	textures  *textureSet

	// Once objects are imported, these are its index in the level's Objects and its prefab,
	// which a copy shares with its master unless it is an animal. Other things have noObject and nil.
	object int
	prefab *asset.Prefab
}

const noObject = -1

func (im *importer) addThing(p *grf.Placement, textures *textureSet) {
	if im.named[p.Name] != nil {
		im.warnf("there is more than one %q; only the first is kept", p.Name)
		return
	}
	t := &placed{name: p.Name, stored: p, placed: p.Transform(), textures: textures, object: noObject}
	if t.placed.Scale < minScale {
		im.warnf("%q has a scale of %g; %g is used instead", p.Name, p.Scale, minScale)
		t.placed.Scale = minScale
	}
	im.things, im.named[p.Name] = append(im.things, t), t
}

func (im *importer) linkThings() {
	for _, t := range im.things {
		t.master = im.named[masterName(t.name)]
		if t.master == nil || !entersWorld(t) || !entersWorld(t.master) {
			t.master = t
		}
		t.props, t.class = t.master.stored.Properties, t.master.stored.Class()
		// The game copies these as it does scenery, which loses all that they do.
		if t.master != t && (t.is("CEntityWater") || t.isTrigger() && !t.is("CLocationTrigger")) {
			t.class = "CInstance"
		}
	}
	for _, t := range im.things {
		t.meshOwner = t.master
		if owner := im.referent(t, "Mesh"); owner != nil {
			t.meshOwner = owner.master
		}
	}
}

// entersWorld reports whether a placement, by its own class, can be a master or a copy.
func entersWorld(t *placed) bool {
	own := placed{class: t.stored.Class()}
	return !own.is("CMagnet", "MasterMagnet", "AI Command", "Player Settings", "CParticles", "Settings", "CSky", "CMuzzleFlash")
}

// masterName turns "Rock-12" into "Rock-00". A name without such an ending is its own master's.
func masterName(name string) string {
	const shortestSuffix = 2
	dash := strings.LastIndexByte(name[:max(0, len(name)-shortestSuffix)], '-')
	if dash < 0 {
		return name
	}
	return name[:dash] + "-00"
}

// moves reports whether the level calls the thing moveable, solid or not.
func (t *placed) moves() bool { return t.props.Bool("Moveable", false) }

// isHelper reports whether the thing only serves others, as a box, joint, marker or simpler mesh.
func (t *placed) isHelper() bool { return strings.HasPrefix(t.name, "$") }

// is reports whether the thing has one of the classes, in any letter case.
func (t *placed) is(classes ...string) bool {
	return slices.ContainsFunc(classes, func(class string) bool { return strings.EqualFold(class, t.class) })
}

// local returns where a helper, modelled beside this thing's master, lies in the master's mesh space.
func (t *placed) local(helper *placed) geom.Transform {
	return t.master.placed.Inverse().Mul(helper.placed)
}

// ofClass yields the things that have one of the classes and are not helpers, in file order.
func (im *importer) ofClass(classes ...string) iter.Seq[*placed] {
	return func(yield func(*placed) bool) {
		for _, t := range im.things {
			if !t.isHelper() && t.is(classes...) && !yield(t) {
				return
			}
		}
	}
}

// first returns the first thing of a class, or nil.
func (im *importer) first(class string) *placed {
	for t := range im.ofClass(class) {
		return t
	}
	return nil
}

// referent returns the thing that a string property names, or nil.
func (im *importer) referent(t *placed, property string) *placed {
	name, ok := grf.Get[string](t.props, property)
	if !ok {
		return nil
	}
	return im.lookUp(t, name)
}

// lookUp returns a thing that another names, or warns and returns nil.
func (im *importer) lookUp(by *placed, name string) *placed {
	found := im.named[name]
	if found == nil {
		im.warnf("%q refers to %q, which does not exist", by.master.name, name)
	}
	return found
}

// actions returns a trigger's actions. One that lists none is its own action.
func (t *placed) actions() []*grf.Group {
	if listed := grf.List[*grf.Group](t.props, "Action"); len(listed) > 0 {
		return listed
	}
	return []*grf.Group{t.props}
}

// add puts components into the thing's prefab, and so into that of every copy that shares it.
func (t *placed) add(components ...asset.Component) {
	t.prefab.Components = t.prefab.Components.With(components...)
}
