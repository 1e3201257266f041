package kernel

const (
	// SubtexelBits is the precision of texture filtering. A weight must fit a signed byte.
	SubtexelBits = 6
	// Subtexels is the number of steps in a texel.
	Subtexels = 1 << SubtexelBits
	// FullFog is the amount of fog that hides everything.
	FullFog = 256
	// FogSteps is the number of straight pieces in the fog's curve.
	FogSteps = 8
	// GroundSize is the side, in texels, of each level of the ground's picture.
	GroundSize = 1024
	// NoFog keeps the fog off a material.
	NoFog = 1<<32 - 1
	// GroundStrip is the texels from one strip of a level to the next.
	GroundStrip = StripStride * (GroundSize + 1)
	// GroundArea is those from one level to the next.
	GroundArea = GroundStrip * GroundSize / StripWidth
)

// eachChannel has a one in each 16 bits.
const eachChannel = 0x0001_0001_0001_0001

// lowBytes masks every other channel of a pair of texels. The compiler would load a constant afresh for each use.
var lowBytes uint64 = 0xFF * eachChannel

// shares has, for each subtexel, the weight of the left texel above that of the right. They add up to 128.
var shares = func() (all [Subtexels]uint64) {
	for i := range all {
		right := uint64(2*i + 1)
		all[i] = (2*Subtexels-right)<<32 | right
	}
	return all
}()

// pair returns a texel with the next above it.
func pair(texels []uint32, at uint32) uint64 {
	both := texels[uint(at) : uint(at)+2]
	return uint64(both[0]) | uint64(both[1])<<32
}

// filter blends two pairs of texels. It returns red, blue, green and alpha in 16 bits each.
// The upper half of each product is the weighted sum of two channels.
func filter(upper, lower uint64, u, v int32) uint64 {
	both := shares[u&(Subtexels-1)]
	below := both * uint64(v&(Subtexels-1)) >> SubtexelBits & 0xFF_0000_00FF
	sum := (upper&lowBytes*(both-below)+lower&lowBytes*below)>>32 | (upper>>8&lowBytes*(both-below)+lower>>8&lowBytes*below)>>32<<32
	return (sum + Subtexels*eachChannel) >> (SubtexelBits + 1) & lowBytes
}

// pack returns what filter gives as a byte a channel.
func pack(texel uint64) uint32 { return uint32(texel | texel>>24) }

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
	Edge   float32
	Finish Finish
	// Maps, unless it is zero, names its bump map and emissive map in the atlas.
	Maps uint32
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
	// U and V are the spans that a pixel's ray crosses in a metre of depth, by the pixel's place on the screen.
	// The finest level reaches two spans from the eye.
	U, V Gradient
	// Span is in subtexels of the finest level.
	Span float32
	// EyeU and EyeV are the eye's place in subtexels.
	EyeU, EyeV int32
	// First is the first texel, and Coarsest the number of levels after the first.
	First    uint32
	Coarsest int32
	// Stretch turns the metres that a pixel covers into the texels that choose a level.
	Stretch float32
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
	// FogColour is red, green, blue and alpha, each up to 255.
	FogColour [4]uint16
	// A pixel's alpha is its texel's, under a light of ShareScale times the red light plus ShareBase.
	ShareScale, ShareBase float32
	// Columns and Rows are the blocks to shade, from the first. An odd number of columns may be rounded up.
	Columns, Rows uint32
	// Sparse says that pixels whose id is zero need no colour.
	Sparse bool
}
