// Package human generates the player's body: a skinned woman whose right hand has five
// jointed fingers, and whose forearm bears the heart that shows the health.
package human

import (
	"sync"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// Avatar returns the generated player. All callers share its models, so none may change them.
func Avatar() asset.Avatar { return avatar() }

var avatar = sync.OnceValue(func() asset.Avatar {
	joints := skeleton()
	seen := &asset.Mesh{}
	hand := armCage(joints).subdivided().subdivided()
	addSkin(seen, hand, joints)
	addNails(seen, hand, joints)
	sleeveCage().subdivided().addTo(seen, plain("shirt", shirtColour))
	for _, p := range clothedPieces() {
		p.cage.subdivided().addTo(seen, p.surface)
	}

	// The figure is only ever a shadow, for which the bare cages are fine enough.
	whole, shade := &asset.Mesh{}, plain("figure", shirtColour)
	for _, c := range []*cage{armCage(joints), sleeveCage(), headCage().subdivided()} {
		c.addTo(whole, shade)
	}
	for _, p := range clothedPieces() {
		p.cage.addTo(whole, shade)
	}
	return asset.Avatar{
		Body: &asset.PlayerBody{
			Model: skinned("body", seen, joints), Palm: geom.At(inHand(0, 62, -13)), Eye: eye, ForearmTattoo: true,
		},
		Figure: skinned("figure", whole, joints),
		Vitals: asset.HumanVitals(),
	}
})

func skinned(name string, mesh *asset.Mesh, joints []asset.Joint) *asset.Model {
	model := asset.NewModel(name, mesh)
	model.Joints = joints
	return model
}
