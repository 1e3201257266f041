package kernel

import (
	"math/bits"
	"slices"
)

const (
	// Cavity is how much, out of 256, a bump's slope darkens it under any light, so that it shows under a torch at the eye too.
	Cavity = 90
	// LeanBits is the precision of the light's parts along a bump map.
	LeanBits = 6
	// Visible has the bits of a colour that is light enough to show bumps.
	Visible = 0xF0F0F0
)

// Facet lays a second picture on a face.
type Facet struct {
	// First is the picture's finest level, and Count the number of those, or zero if the face has none.
	First, Count uint32
	// Stretch is the texels of the finest level in a pixel, at a depth of one metre.
	Stretch float32
	// Right and Up are unit vectors in the world, along the picture.
	Right, Up [3]float32
}

// Maps is the bump maps of one tile, or its emissive maps.
type Maps struct {
	// Scratch is working space for the assembly, which is quickest at the start of a cache line.
	Scratch [4][tilePixels + 2*Lanes]uint32
	// Facets has an entry for each face. Only those from First to Last are read, and First is above zero.
	Facets      []Facet
	First, Last int32
	// A map shows Strength, less Fade for each metre of depth, held between 0 and 1.
	Strength, Fade float32
	// Bumps are lit from Sky, from Sun for each step of a pixel's alpha, and from Lamps times the way to those.
	Sky, Sun [3]float32
	Lamps    float32
}

// eachTexel visits the pixels whose faces have a map, with its texel and how much that shows. It may pass over blocks that are nearly black.
func (m *Maps) eachTexel(t *Tile, faces []Face, s *Shading, evenBlack bool, visit func(pixel int, facet *Facet, texel uint32, strength float32)) {
	for first := 0; first < tilePixels; first += Lanes {
		ids := (*[Lanes]uint32)(t.IDs[first:])
		if !evenBlack && !slices.ContainsFunc(t.Colours[first:][:Lanes], func(c uint32) bool { return c&Visible != 0 }) {
			continue
		}
		for left := uint8(1<<Lanes - 1); left != 0; {
			leader := bits.TrailingZeros8(left)
			id, lanes := int32(ids[leader]), showing(ids, ids[leader])
			left &^= lanes
			if id < m.First || id > m.Last || m.Facets[id].Count == 0 {
				continue
			}
			facet, o, d, r := &m.Facets[id], &faces[id].Origin, &faces[id].Down, &faces[id].Right
			coarser := (int64(magnitude(facet.Stretch))-2*int64(magnitude(t.Depth[first+leader])))>>exponentShift + exponentBias
			level := &s.Levels[facet.First+uint32(max(0, min(coarser, int64(facet.Count-1))))]
			for ; lanes != 0; lanes &= lanes - 1 {
				i := first + bits.TrailingZeros8(lanes)
				x, y, depth := stripX[i%rowPixels], stripY[i%rowPixels]+float32(i/rowPixels*BlockHeight), 1/t.Depth[i]
				texel := level.Sample(s.Texels, int32(at(o.U, d.U, r.U, x, y)*depth*level.ScaleU), int32(at(o.V, d.V, r.V, x, y)*depth*level.ScaleV))
				visit(i, facet, texel, atMost(atLeast(m.Strength-float32(depth*m.Fade), 0), 1))
			}
		}
	}
}

func applyBumps(t *Tile, faces []Face, m *Maps, s *Shading, g *Gains) {
	m.eachTexel(t, faces, s, false, func(pixel int, facet *Facet, texel uint32, strength float32) {
		colour, i := t.Colours[pixel], g.sample(pixel)
		var toLight triple
		for k := range toLight {
			toLight[k] = float32(g.Toward[k][i]*m.Lamps) + float32(float32(colour>>24)*m.Sun[k]) + m.Sky[k]
		}
		channel := func(c int, zero int32) int32 { return int32(texel>>(8*c)&0xFF) - zero }
		along := func(axis triple) int32 { return int32(int16(int32(toLight.dot(axis) * (strength * (1 << LeanBits))))) }
		lean, cavity := channel(0, 128)*along(facet.Right)+channel(1, 128)*along(facet.Up), channel(2, 255)*int32(strength*256)*Cavity
		light := uint8(max(0, min(FullLight+lean>>LeanBits+cavity>>16, MaxLight)))
		t.Colours[pixel] = pack(applyLight((uint64(colour)|uint64(colour)<<24)&lowBytes, &[4]uint8{light, light, light, FullLight}) >> 8 & lowBytes)
	})
}

func applyGlow(t *Tile, faces []Face, m *Maps, s *Shading) {
	m.eachTexel(t, faces, s, true, func(pixel int, _ *Facet, texel uint32, strength float32) {
		colour, weight := t.Colours[pixel], uint32(strength*256)
		for shift := 0; shift < 24; shift += 8 {
			colour = colour&^(0xFF<<shift) | min(colour>>shift&0xFF+texel>>shift&0xFF*weight>>8, 0xFF)<<shift
		}
		t.Colours[pixel] = colour
	})
}
