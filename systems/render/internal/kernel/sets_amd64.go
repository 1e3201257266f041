//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

// vendor returns the first four letters of the name of the processor's maker, from the low byte up.
func vendor() uint32

// amd begins "AuthenticAMD".
const amd = 'A' | 'u'<<8 | 't'<<16 | 'h'<<24

func vectorSets() []*Set {
	switch x := &cpu.X86; {
	case !x.HasAVX2:
		return nil
	case !x.HasAVX512F || !x.HasAVX512BW || !x.HasAVX512DQ || !x.HasAVX512VL:
		return []*Set{avx2()}
	case vendor() == amd: // the only maker on whose processors AVX-512 has been measured, and found quicker
		return []*Set{avx512(), avx2()}
	default:
		return []*Set{avx2(), avx512()}
	}
}
