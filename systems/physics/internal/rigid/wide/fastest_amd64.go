//go:build !purego

package wide

import "golang.org/x/sys/cpu"

// Fastest returns the kernels, or nil if the processor cannot run them.
func Fastest() *Kernels {
	if !cpu.X86.HasAVX2 {
		return nil
	}
	return &Kernels{warmStartAVX2, pushAVX2, relaxAVX2}
}

//go:noescape
func warmStartAVX2(bundles []Bundle, step *Step[Float])

//go:noescape
func pushAVX2(bundles []Bundle, step *Step[Float])

//go:noescape
func relaxAVX2(bundles []Bundle, step *Step[Float])
