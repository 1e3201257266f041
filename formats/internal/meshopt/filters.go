package meshopt

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/bits"
)

// unfilter turns the compact forms of directions, rotations, floats and colours back into glTF's, in place.
func unfilter(data []byte, filter string, stride int) error {
	switch fourNumbers := stride == 4 || stride == 8; {
	case filter == "" || filter == "NONE":
	case filter == "EXPONENTIAL" && stride%4 == 0:
		for i := 0; i < len(data); i += 4 {
			v := int32(binary.LittleEndian.Uint32(data[i:]))
			binary.LittleEndian.PutUint32(data[i:], math.Float32bits(float32(math.Ldexp(float64(v<<8>>8), int(v>>24)))))
		}
	case filter == "OCTAHEDRAL" && fourNumbers:
		eachElement(data, stride/4, direction)
	case filter == "QUATERNION" && stride == 8:
		eachElement(data, 2, rotation)
	case filter == "COLOR" && fourNumbers:
		eachElement(data, stride/4, colour)
	default:
		return fmt.Errorf("meshopt has no filter %q for elements of %d bytes", filter, stride)
	}
	return nil
}

// eachElement converts elements of four signed numbers of size bytes each. Full is the greatest such number.
func eachElement(data []byte, size int, convert func(v [4]int, full float64) [4]float64) {
	for ; len(data) > 0; data = data[4*size:] {
		var v [4]int
		for i := range v {
			v[i] = int(int8(data[i*size+size-1]))
			if size == 2 {
				v[i] = v[i]<<8 | int(data[2*i])
			}
		}
		for i, value := range convert(v, float64(int(1)<<(8*size-1)-1)) {
			for b := range size {
				data[i*size+b] = byte(int(math.Round(value)) >> (8 * b))
			}
		}
	}
}

func direction(v [4]int, full float64) [4]float64 {
	x, y := float64(v[0]), float64(v[1])
	z := float64(v[2]) - math.Abs(x) - math.Abs(y)
	fold := max(0, -z)
	x, y = x-math.Copysign(fold, x), y-math.Copysign(fold, y)
	scale := full / max(1, math.Sqrt(x*x+y*y+z*z))
	return [4]float64{x * scale, y * scale, z * scale, float64(v[3])}
}

// rotation restores a quaternion from its three smallest parts. The fourth number holds their scale, and which is missing.
func rotation(v [4]int, full float64) (q [4]float64) {
	scale, missing, rest := 1/(math.Sqrt2*float64(v[3]|3)), v[3]&3, 1.0
	for i := range 3 {
		part := float64(v[i]) * scale
		q[(missing+1+i)%4], rest = part*full, rest-part*part
	}
	q[missing] = math.Sqrt(max(0, rest)) * full
	return q
}

// colour restores RGBA from YCoCg and alpha, whose highest set bit gives the precision.
func colour(v [4]int, full float64) [4]float64 {
	white := 2*int(full) + 1
	y, co, cg, alpha := v[0]&white, v[1], v[2], v[3]&white
	top := max(1, 1<<bits.Len(uint(alpha))-1)
	scale := float64(white) / float64(top)
	return [4]float64{float64(y+co-cg) * scale, float64(y+cg) * scale, float64(y-co-cg) * scale, float64(alpha<<1&top|alpha&1) * scale}
}
