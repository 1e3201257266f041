// Cycad plays, draws, simulates and describes levels. See "cycad --help" and docs/commands.md.
package main

import "github.com/cycad-engine/cycad/cmd"

func main() { cmd.Main(cmd.Options{}) }
