package render

import (
	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
	"github.com/cycad-engine/cycad/systems/render/internal/lamp"
)

// sunSheets is the number of sheets of texels that are kept for each size of sun map: 20 MB in all. With fewer, a
// turn on the spot among buildings draws maps again. The cache has more only if one view needs more.
const sunSheets = 40

// sunMapCache lends shadow maps to sites. When it is full, it takes back the one that has been longest out of view.
type sunMapCache []sunMapLoan

type sunMapLoan struct {
	shadows *lamp.SunMap
	site    *sunSite // nil if the map is free
}

// lastUsed returns a frame's number, or zero for a map that is free.
func (l *sunMapLoan) lastUsed() int {
	if l.site == nil {
		return 0
	}
	return l.site.seen
}

// claim gives a site in view a map of the side that it needs.
func (c *sunMapCache) claim(site *sunSite) {
	if site.shadows != nil && site.shadows.Side == site.side {
		return
	}
	var oldest *sunMapLoan
	alike := 0
	for i := range *c {
		loan := &(*c)[i]
		if loan.site == site {
			loan.site = nil
		}
		if loan.shadows.Side == site.side {
			alike++
			if oldest == nil || loan.lastUsed() < oldest.lastUsed() {
				oldest = loan
			}
		}
	}
	full := alike*site.side >= sunSheets*kernel.MapSide
	if oldest == nil || oldest.site != nil && (!full || oldest.site.seen == site.seen) {
		oldest = c.grow(site.side)
	}
	if oldest.site != nil {
		oldest.site.shadows = nil
	}
	oldest.site, site.shadows = site, oldest.shadows
}

// grow adds a sheet of maps, and returns one of them.
func (c *sunMapCache) grow(side int) *sunMapLoan {
	maps := lamp.NewSunMaps(side)
	for i := range maps {
		*c = append(*c, sunMapLoan{shadows: &maps[i]})
	}
	return &(*c)[len(*c)-1]
}
