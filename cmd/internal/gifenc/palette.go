package gifenc

import (
	"cmp"
	"slices"
)

const (
	maxEntries = 256
	// binShift drops the low bits of each channel. Colours that are then equal always share an entry.
	binShift = 1
)

// palette is the colours of one frame. Its first entry is the transparent one.
type palette struct {
	colours []colour
	found   map[colour]uint8 // by bin
}

func binOf(c colour) colour { return colour{c[0] >> binShift, c[1] >> binShift, c[2] >> binShift} }

// cluster is some pixels that may share an entry.
type cluster struct {
	pixels []colour
	mean   colour
	// widest is the channel in which they differ most, and spread the sum of their squared distances in it.
	widest int
	spread int64
}

func newCluster(pixels []colour) cluster {
	c, count := cluster{pixels: pixels}, int64(len(pixels))
	for channel, weight := range weights {
		var sum, spread int64
		for _, pixel := range pixels {
			sum += int64(pixel[channel])
		}
		c.mean[channel] = int32((sum + count/2) / count)
		for _, pixel := range pixels {
			off := pixel[channel] - c.mean[channel]
			spread += int64(weight * off * off)
		}
		if spread > c.spread {
			c.widest, c.spread = channel, spread
		}
	}
	return c
}

// split parts a cluster that has some spread at its mean.
func (c cluster) split() (low, high cluster) {
	limit := c.mean[c.widest]
	if !slices.ContainsFunc(c.pixels, func(pixel colour) bool { return pixel[c.widest] > limit }) {
		limit-- // the mean was rounded up to the greatest
	}
	lows := 0
	for i, pixel := range c.pixels {
		if pixel[c.widest] <= limit {
			c.pixels[i], c.pixels[lows] = c.pixels[lows], pixel
			lows++
		}
	}
	return newCluster(c.pixels[:lows]), newCluster(c.pixels[lows:])
}

// newPalette suits a palette to some pixels, by splitting the worst cluster again and again. It reorders them.
func newPalette(pixels []colour) *palette {
	p := &palette{colours: make([]colour, transparent+1), found: map[colour]uint8{}}
	if len(pixels) == 0 {
		return p
	}
	clusters := []cluster{newCluster(pixels)}
	bySpread := func(a, b cluster) int { return cmp.Compare(a.spread, b.spread) }
	for last := 0; len(p.colours)+len(clusters) < maxEntries && clusters[last].spread > 0; last++ {
		low, high := clusters[last].split()
		clusters = append(clusters[:last], low, high)
		slices.SortStableFunc(clusters, bySpread)
	}
	for _, c := range clusters {
		p.colours = append(p.colours, c.mean)
	}
	return p
}

// nearest returns the entry that best stands for a colour. The palette must have been made from some pixels.
func (p *palette) nearest(to colour) uint8 {
	best, known := p.found[binOf(to)]
	if known {
		return best
	}
	best = transparent + 1
	least := to.distance(p.colours[best])
	for entry := int(best) + 1; entry < len(p.colours); entry++ {
		if distance := to.distance(p.colours[entry]); distance < least {
			best, least = uint8(entry), distance
		}
	}
	p.found[binOf(to)] = best
	return best
}
