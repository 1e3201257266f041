package kernel

import "math"

const (
	// CanvasSize is the side, in texels, of the squares of ground that are baked.
	CanvasSize   = 64
	canvasTexels = CanvasSize * CanvasSize
	// LayerContrast is how sharply one layer of ground gives way to the next.
	LayerContrast = 2.5
	// MinCover is that below which no texel of a layer shows.
	MinCover = 0.125
	// LayerRelief is how much a texel's height counts in deciding between them.
	LayerRelief = 3.0
)

// Field is a value for each texel of a canvas, row by row.
type Field [canvasTexels]float32

// Canvas is a square of ground that is being baked.
type Canvas struct {
	Colours [canvasTexels]uint32
	// Cover is that of the layer being painted, from 0 to 1.
	Cover Field
	// Height is the ground's, in metres. Sun and Sky are its shares of the two lights.
	Height, Sun, Sky Field
}

func lerp(out, from, to *[CanvasSize]float32, t float32) {
	for i, v := range from {
		out[i] = v + float32((to[i]-v)*t)
	}
}

// Gradient is a value that varies evenly over a canvas.
type Gradient struct{ Origin, East, North float32 }

func (r *Gradient) at(x, y float32) float32 { return r.Origin + float32(r.North*y) + float32(r.East*x) }

// Brush paints a picture on some rows of a canvas, wherever none of its edges is negative.
type Brush struct {
	Level      Level
	U, V       Gradient // subtexels
	Rise       float32  // added to V for each metre of height
	Edges      [3]Gradient
	First, End int32 // rows
	// Layered blends by the canvas's Cover and takes alpha as relief. Otherwise alpha is opacity.
	Layered bool
}

func paint(c *Canvas, b *Brush, texels []uint32) {
	for i := int(b.First) * CanvasSize; i < int(b.End)*CanvasSize; i++ {
		x, y := float32(i%CanvasSize), float32(i/CanvasSize)
		if b.Edges[0].at(x, y) < 0 || b.Edges[1].at(x, y) < 0 || b.Edges[2].at(x, y) < 0 || (b.Layered && c.Cover[i] <= 0) {
			continue
		}
		texel := b.Level.Sample(texels, int32(b.U.at(x, y)), int32(b.V.at(x, y)+float32(b.Rise*c.Height[i])))
		weight := texel>>24 + texel>>31
		if cover := c.Cover[i]; b.Layered {
			relief := float32(float32(weight)*(LayerRelief/256)) - LayerRelief/2
			lifted := cover + float32(relief*cover*(1-cover))
			weight = uint32(atMost(atLeast(float32(lifted*(256*LayerContrast))+(128-128*LayerContrast), 0), 256))
		}
		c.Colours[i] = Mix(c.Colours[i], texel, weight)
	}
}

// ShadowMap is a picture from the sun, to be laid on a canvas. It holds for each of its
// texels the height of the highest thing there.
type ShadowMap struct {
	Heights []float32
	Width   int32
	// U and V give the place on the picture of a point at height zero; DriftU and DriftV are
	// added for each metre. The result is held within LastU and LastV.
	U, V           Gradient
	DriftU, DriftV float32
	LastU, LastV   float32
	// Bias is how far above the ground a thing must be to shade it.
	Bias float32
}

func bakeShadow(c *Canvas, p *ShadowMap) {
	for i, height := range &c.Height {
		x, y := float32(i%CanvasSize), float32(i/CanvasSize)
		u := atMost(atLeast(p.U.at(x, y)+float32(p.DriftU*height), 0), p.LastU)
		v := atMost(atLeast(p.V.at(x, y)+float32(p.DriftV*height), 0), p.LastV)
		column, row, ground := int32(u), int32(v), height+p.Bias
		fu, fv := u-float32(column), v-float32(row)
		across := func(pair []float32) (lit float32) {
			if pair[0] < ground {
				lit = 1 - fu
			}
			if pair[1] < ground {
				lit += fu
			}
			return lit
		}
		upper, lower := across(p.Heights[row*p.Width+column:]), across(p.Heights[(row+1)*p.Width+column:])
		c.Sun[i] *= upper + float32((lower-upper)*fv)
	}
}

// ImpostorSize is the side of an [Impostor]'s picture.
const ImpostorSize = 32

// Impostor is the outline of a plant, to be laid on part of a canvas.
type Impostor struct {
	// Cover is how much of the sun each texel hides, from 0 to 1.
	Cover *[ImpostorSize * ImpostorSize]float32
	// U, V, DriftU and DriftV are as a [ShadowMap]'s.
	U, V           Gradient
	DriftU, DriftV float32
	First, End     int32 // rows
	Left, Right    int32 // columns: two multiples of Lanes, of which the second is greater and left out
}

func bakeImpostor(c *Canvas, s *Impostor) {
	for row := s.First; row < s.End; row++ {
		for column := s.Left; column < s.Right; column++ {
			x, y, i := float32(column), float32(row), row*CanvasSize+column
			u, v := uint32(int32(s.U.at(x, y)+float32(s.DriftU*c.Height[i]))), uint32(int32(s.V.at(x, y)+float32(s.DriftV*c.Height[i])))
			if u|v < ImpostorSize {
				c.Sun[i] *= 1 - s.Cover[v*ImpostorSize+u]
			}
		}
	}
}

// Lights are the red, green and blue of the two lights, where 1 shows a texel's own colour.
type Lights struct{ Sun, Sky [3]float32 }

func light(c *Canvas, l *Lights, out []uint32) {
	for i, colour := range &c.Colours {
		sun, sky := c.Sun[i], c.Sky[i]
		strength := func(k int) float32 { return float32(l.Sun[k]*sun) + float32(l.Sky[k]*sky) }
		lit := func(k int) uint32 { return toByte(float32(colour>>(8*k)&0xFF)*strength(k)) << (8 * k) }
		share := float32(l.Sun[0]*sun) * math.MaxUint8 / (strength(0) + MinW)
		out[i] = lit(0) | lit(1) | lit(2) | toByte(share)<<24
	}
}

func toByte(v float32) uint32 { return uint32(clampToByte(int32(v))) }
