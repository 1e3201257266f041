// Cycad plays, draws, simulates and describes levels. See "cycad --help" and docs/play/commands.md.
package main

import (
	"io"
	"log"

	"github.com/cycad-engine/cycad/cmd"
)

func main() {
	// Cycad logs nothing, but the FLAC library logs a line for each block of a sound at 24 kHz.
	log.SetOutput(io.Discard)
	cmd.Main(cmd.Options{})
}
