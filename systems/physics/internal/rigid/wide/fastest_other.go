//go:build !amd64 || purego

package wide

// Fastest returns nil, as there are no kernels for this processor.
func Fastest() *Kernels { return nil }
