//go:build !amd64 || purego

package kernel

// Fastest returns the quickest kernels that this processor can run.
func Fastest() *Set { return Portable() }
