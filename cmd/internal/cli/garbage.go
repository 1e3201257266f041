package cli

import (
	"os"
	"runtime/debug"
)

// garbagePercent is how far the heap may grow between collections. Most of it is textures and meshes, which
// cost the collector nothing to keep, so Go's usual doubling would waste hundreds of megabytes to save little time.
const garbagePercent = 15

// LimitGarbage makes the process collect often, unless GOGC says otherwise.
func LimitGarbage() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(garbagePercent)
	}
}
