package asset

import (
	"cmp"
	"strings"

	"github.com/cycad-engine/cycad/ecs/geom"
)

// Self is what the links and triggers of an [Assembly] call the copy itself.
const Self = "self"

// Assembly is what a prefab holds beside its own components: a small level, in metres from the prefab's origin.
// The assemblies that it holds in turn are already expanded.
type Assembly struct {
	// Level has the parts. Its first object is the prefab's own body, under the name [Self].
	Level
	// Mounts says how each object follows a copy.
	Mounts []Mount
	// Outline is the box by which a copy stands, and Bounds the box round all of it. Both are in the prefab's space.
	Outline, Bounds geom.Bounds
	// Depth is 1, and one more for each assembly within an assembly. Size counts all that a copy adds to a level.
	Depth, Size int
}

// Mount is how one object of an [Assembly] follows a copy.
type Mount struct {
	// Parent is the index of the earlier object that it moves with: the nested copy that it is a part of, or else 0.
	Parent int
	// OnGround stands it on the level's ground, in a copy that stands there. Rotation is then its turn before any slope tilts it.
	OnGround bool
	Rotation geom.Quat
}

// Frame returns the transform that takes the prefab's parts to where a copy is.
func (p *Prefab) Frame(at geom.Transform) geom.Transform {
	at.Scale /= cmp.Or(p.UsualScale, 1)
	return at
}

// PartName returns what a copy of an assembly calls one of its parts, links or triggers.
func PartName(copyName, local string) string {
	switch {
	case local == "" || strings.EqualFold(local, PlayerName):
		return local
	case local == Self:
		return copyName
	}
	return copyName + "/" + local
}
