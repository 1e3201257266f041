package trespasser

import (
	"fmt"
	"math"
	"strconv"

	"github.com/cycad-engine/cycad/formats/trespasser/grf"
)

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
