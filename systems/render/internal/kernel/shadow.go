package kernel

// MaskSteps is the number of steps in which a shadow's mask is filtered across one texel.
const MaskSteps = 16

// Ray gives a coordinate of the point that a pixel shows:
// Eye + depth*(Origin + Right*column + Down*row).
type Ray struct{ Eye, Origin, Right, Down float32 }

func (r *Ray) at(x, y, depth float32) float32 {
	return float32((r.Origin+float32(r.Down*y)+float32(r.Right*x))*depth) + r.Eye
}

// Shadow is a moving thing's shadow over part of one tile.
type Shadow struct {
	// Mask is a square picture of the thing from the sun. A texel's low 16 bits are its cover and
	// that of its neighbours to the right, below, and both, in four bits each. The high 16 are
	// how far from the sun the back of the thing is, so that it never shades itself.
	Mask []uint32
	Size int32
	// U and V give the place on the mask, in MaskSteps, and Fall the distance from the sun.
	U, V, Fall Ray
	// Farthest is one over the greatest depth that the shadow reaches.
	Farthest float32
	// End is the Fall at which the shadow stops.
	End float32
	// Tint is the share of sunlight in red, green and blue, against red's, out of 65535.
	Tint [4]uint16
	Blocks
}

func applyShadow(t *Tile, s *Shadow) {
	limit := float32(s.Size * MaskSteps)
	for y := int(s.Y0) * BlockHeight; y < int(s.Y1+1)*BlockHeight; y++ {
		for x := int(s.X0) * BlockWidth; x < int(s.X1+1)*BlockWidth; x++ {
			i := PixelIndex(x, y)
			if !(t.Depth[i] > s.Farthest) {
				continue
			}
			fx, fy, depth := float32(x), float32(y), 1/t.Depth[i]
			u, v, fall := s.U.at(fx, fy, depth), s.V.at(fx, fy, depth), s.Fall.at(fx, fy, depth)
			if !(u > 0 && v > 0 && u < limit && v < limit && fall < s.End) {
				continue
			}
			iu, iv := uint32(u), uint32(v)
			if texel := s.Mask[iv/MaskSteps*uint32(s.Size)+iu/MaskSteps]; fall > float32(texel>>16) {
				t.Colours[i] = s.shade(t.Colours[i], cover(texel, iu%MaskSteps, iv%MaskSteps))
			}
		}
	}
}

// cover filters a mask's texel, to a value below 4096.
func cover(texel, fu, fv uint32) uint32 {
	rows := texel&0x0F0F*(MaskSteps-fu) + texel>>4&0x0F0F*fu
	return rows&0xFF*(MaskSteps-fv) + rows>>8*fv
}

func (s *Shadow) shade(colour, cover uint32) uint32 {
	loss := colour >> 24 * cover >> 4
	result := (colour>>24 - loss>>8) << 24
	for c, tint := range s.Tint[:3] {
		value := colour >> (8 * c) & 0xFF
		result |= (value - value*(loss*uint32(tint)>>16)>>16) << (8 * c)
	}
	return result
}
