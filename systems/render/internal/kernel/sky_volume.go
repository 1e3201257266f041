package kernel

const (
	// CornerBits is the precision of the sky's light at a corner of a cell.
	CornerBits = 5
	// FullCorner is the most of that light.
	FullCorner = 1<<5 - 1
	// CutBits is the precision of where a wall cuts a cell.
	CutBits = 4
	// FirstCut is the place of the first cut in a word.
	FirstCut = 4 * CornerBits
	// NormalBias is the greatest share of its depth by which a sample is moved off its surface.
	NormalBias = 0.08
	// EyeBias is the same towards the eye.
	EyeBias = 0.5
)

// SkyVolume is how much of the sky's light there is at each point of a box.
type SkyVolume struct {
	// Cells are in columns along Z. Each holds its four lower corners from the low bits up, X changing first, and the cell above holds
	// the rest. Then comes, for each axis, where a wall cuts right across it, or zero. Each side of a wall takes only its own corners.
	Cells []uint32
	// Axes and Offset take a place from the eye into cells. Size is the number of those on each axis that have all their corners.
	Axes         [3][3]float32
	Offset, Size [3]float32
	// StepX and StepY are the cells from one column to the next.
	StepX, StepY int32
	// Bias is the most metres that a sample is moved in each way, to get it clear of slanted walls.
	Bias float32
}

// At returns the light, from 0 to 1, at a place from the eye. Outside the box it is 1.
func (v *SkyVolume) At(p [3]float32) float32 {
	var cell [3]int32
	var part triple
	for k := range cell {
		at := triple(p).dot(v.Axes[k]) + v.Offset[k]
		if !(at > 0 && at < v.Size[k]) {
			return 1
		}
		cell[k], part[k] = int32(at), at-float32(int32(at))
	}
	words := v.Cells[cell[0]*v.StepX+cell[1]*v.StepY+cell[2]:]
	for k := range part {
		if cut := words[0] >> (FirstCut + k*CutBits) % (1 << CutBits); cut != 0 && part[k]*(1<<CutBits) > float32(cut) {
			part[k] = 1
		} else if cut != 0 {
			part[k] = 0
		}
	}
	lerp := func(a, b, t float32) float32 { return a + float32((b-a)*t) }
	floor := func(word uint32) float32 {
		corner := func(i int) float32 { return float32(word >> (i * CornerBits) & FullCorner) }
		return lerp(lerp(corner(0), corner(1), part[0]), lerp(corner(2), corner(3), part[0]), part[1])
	}
	return lerp(floor(words[0]), floor(words[1]), part[2]) * (1.0 / FullCorner)
}

func addSkyVolume(s *Samples, v *SkyVolume) {
	for i := range int(s.Count) {
		kept, lift := 1-atMost(s.W[i]*v.Bias, EyeBias), atMost(s.Depth[i]*NormalBias, v.Bias)
		var p triple
		for k := range p {
			p[k] = float32(s.Position[k][i]*kept) + float32(s.Normal[k][i]*lift)
		}
		s.Sky[i] = atMost(s.Sky[i], v.At(p))
	}
}
