package kernel

const (
	// SubtexelBits is the precision of texture filtering. A weight must fit a signed byte.
	SubtexelBits = 6
	// Subtexels is the number of steps in a texel.
	Subtexels = 1 << SubtexelBits
	// FullFog is the amount of fog that hides everything.
	FullFog = 1<<15 - 1
	// FogSteps is the number of straight pieces in the fog's curve.
	FogSteps = 8
	// GroundSize is the side, in texels, of each level of the ground's picture.
	GroundSize = 1024
	// NoFog keeps the fog off a material.
	NoFog = 1<<32 - 1
	// GroundStride is the length of a level's rows. Filtering needs one more column; a cache line
	// more keeps neighbouring rows from competing for the same place in the cache.
	GroundStride = GroundSize + 16
	// GroundArea is the texels from one level to the next.
	GroundArea = GroundStride * (GroundSize + 1)
)

// Level is one size of a picture in [Shading].Texels. Its sides are powers of two.
//
// A picture of colours has one more column and row, copies of the first, so that filtering never
// has to wrap. A mask has one bit for each texel, from the top bit down, set where it is solid.
type Level struct {
	ScaleU, ScaleV float32 // subtexels in one repeat
	LastX, LastY   uint16
	StepX, StepY   uint16    // 1, and the length of a row
	Base, Stride   uint32    // the first texel, and StepY again
	_              [2]uint32 // pad to 32 bytes
}

// NewLevel describes a picture whose rows are stride texels long.
func NewLevel(base, width, height, stride int) Level {
	return Level{
		ScaleU: float32(width * Subtexels), ScaleV: float32(height * Subtexels),
		LastX: uint16(width - 1), LastY: uint16(height - 1), StepX: 1, StepY: uint16(stride),
		Base: uint32(base), Stride: uint32(stride),
	}
}

// offset returns the place in the level of the texel that holds a position in subtexels.
func (l *Level) offset(u, v int32) uint32 {
	return uint32(u>>SubtexelBits)&uint32(l.LastX) + uint32(v>>SubtexelBits)&uint32(l.LastY)*l.Stride
}

// Sample returns the filtered colour at a position in subtexels.
func (l *Level) Sample(texels []uint32, u, v int32) uint32 {
	u, v = u-Subtexels/2, v-Subtexels/2
	c := filter(texels, l.Base+l.offset(u, v), l.Stride, u, v) >> 8 & 0x00FF00FF00FF00FF
	return uint32(c | c>>24)
}

// Solid reports whether a mask is set at a place in repeats.
func (l *Level) Solid(texels []uint32, u, v float32) bool {
	bit := l.offset(int32(u*l.ScaleU), int32(v*l.ScaleV))
	return texels[l.Base+bit/32]<<(bit%32)>>31 != 0
}

// filter blends four texels. It returns red, blue, green and alpha, times 256, in 16 bits each.
func filter(texels []uint32, at, stride uint32, u, v int32) uint64 {
	upper := across(pair(texels, at), u)
	return upper*Subtexels + (across(pair(texels, at+stride), u)-upper)*uint64(v&(Subtexels-1))
}

// pair returns a texel with the next above it.
func pair(texels []uint32, at uint32) uint64 {
	both := texels[uint(at) : uint(at)+2]
	return uint64(both[0]) | uint64(both[1])<<32
}

// across blends a pair of texels, to ten bits a channel.
// The upper half of each product is the blend of two channels.
func across(pair uint64, u int32) uint64 {
	const even = 0x00FF00FF00FF00FF
	f := uint64(u & (Subtexels - 1))
	weights := (Subtexels-f)<<32 | f
	return (pair&even*weights>>32 | pair>>8&even*weights&^0xFFFFFFFF) >> 4 & 0x03FF03FF03FF03FF
}

// Material is a picture and the way to shade it.
type Material struct {
	// Fogless is zero, or [NoFog].
	Fogless uint32
	// First is the index of the finest Level.
	First uint32
	// Coarsest is the number of levels after the first.
	Coarsest int32
	// SizeU and SizeV turn a step in u and v between pixels into the texels that choose a level.
	SizeU, SizeV float32
	// Edge is the sky's height, in metres, over the sine of the angle at which it starts to fade.
	Edge float32
	_    [2]uint32 // pad to 32 bytes
}

// groundID is set in the id of a pixel that shows the terrain.
const groundID = signBit

// Ground is the terrain's picture, which is already lit. Each of its levels covers twice the
// distance round the eye that the one before does.
//
// A pixel's depth alone says where on the picture it is, so all the terrain in a block is shaded
// together, whatever triangles it shows. In place of a face, its id holds a negative float: the
// steepest step in its triangle's W from one pixel to the next, which chooses the level.
type Ground struct {
	// U and V are the texels of the finest level that a pixel's ray crosses in a metre of depth,
	// by the pixel's place on the screen.
	U, V Ramp
	// EyeU and EyeV are the eye's place in subtexels.
	EyeU, EyeV int32
	// First is the first texel, and Coarsest the number of levels after the first.
	First    uint32
	Coarsest int32
	// Stretch turns the metres that a pixel covers into the texels that choose a level.
	Stretch float32
	// Reach is two over the texels that a level reaches from the eye.
	Reach float32
}

// Shading is what all tiles of a pass share.
type Shading struct {
	Texels    []uint32
	Levels    []Level
	Materials []Material
	Ground    Ground
	// Step i of the fog's curve is FogBase[i] + FogSlope[i]*t, where t is the depth times FogScale.
	FogBase, FogSlope [FogSteps]float32
	FogScale          float32
	// FogColour is red, green, blue and alpha, times FullLight.
	FogColour [4]int16
	// A pixel's alpha is its texel's, under a light of ShareScale times the red light plus ShareBase.
	ShareScale, ShareBase float32
	// Columns and Rows are the blocks to shade, from the first.
	Columns, Rows uint32
	// Sparse says that pixels whose id is zero need no colour.
	Sparse bool
}
