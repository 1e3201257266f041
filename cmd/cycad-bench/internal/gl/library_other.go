//go:build !linux && !darwin

package gl

import "errors"

func openLibrary() (uintptr, error) {
	return 0, errors.New("the comparison runs only on Linux and macOS")
}
