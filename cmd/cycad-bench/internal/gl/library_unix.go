//go:build linux || darwin

package gl

import (
	"runtime"

	"github.com/ebitengine/purego"
)

func openLibrary() (uintptr, error) {
	name := "libOSMesa.so.8"
	if runtime.GOOS == "darwin" {
		name = "libOSMesa.8.dylib"
	}
	return purego.Dlopen(name, purego.RTLD_NOW|purego.RTLD_LOCAL)
}
