package geom

// Nearest returns the point of b that is nearest to p, which is p itself if that is inside.
func (b Box) Nearest(p Vec3) Vec3 {
	local := b.Rotation.Inverse().Rotate(p.Sub(b.Centre))
	return b.Centre.Add(b.Rotation.Rotate(local.Min(b.Half).Max(b.Half.Neg())))
}
