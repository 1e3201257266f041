package kernel

// Joint takes a vertex from the bind pose to the present one.
type Joint struct {
	// Rows are those of its rotation.
	Rows   [3][3]float32
	Offset [3]float32
	Scale  float32
	_      [3]float32 // pad to 64 bytes
}

// Influence is how much one joint moves each vertex of a block. Every block has a run of at least one.
type Influence struct {
	Weights [Lanes]float32
	Joint   uint32
	// Last is not zero for that which ends the run.
	Last uint32
}

func skin(joints []Joint, influences []Influence, blocks, out []VertexBlock) {
	for i := range blocks {
		in, to := &blocks[i], &out[i]
		var places, normals [3][Lanes]float32
		for last := false; !last; influences = influences[1:] {
			f := &influences[0]
			j := &joints[f.Joint]
			for lane, weight := range &f.Weights {
				for axis := 0; axis < len(j.Rows) && weight != 0; axis++ {
					row := &j.Rows[axis]
					turn := func(x, y, z float32) float32 { return float32(row[0]*x) + float32(row[1]*y) + float32(row[2]*z) }
					places[axis][lane] += float32((float32(turn(in.X[lane], in.Y[lane], in.Z[lane])*j.Scale) + j.Offset[axis]) * weight)
					normals[axis][lane] += float32(turn(in.NX[lane], in.NY[lane], in.NZ[lane]) * weight)
				}
			}
			last = f.Last != 0
		}
		*to = *in
		to.X, to.Y, to.Z, to.NX, to.NY, to.NZ = places[0], places[1], places[2], normals[0], normals[1], normals[2]
	}
}
