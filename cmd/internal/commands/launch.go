package commands

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/cycad-engine/cycad/cmd/internal/cli"
	"github.com/cycad-engine/cycad/cmd/internal/launcher"
	"github.com/cycad-engine/cycad/cmd/internal/session"
	"github.com/cycad-engine/cycad/cmd/internal/ui"
	"github.com/cycad-engine/cycad/cmd/internal/window"
	"github.com/cycad-engine/cycad/systems"
)

// runProcess runs the process's command line and returns the exit status. If that is one that a desktop gives, it keeps a log.
func runProcess(plugins systems.Plugins, arguments []string) int {
	about, out := plugins.About(), &cli.Streams{Result: os.Stdout, Log: os.Stderr}
	if launcher.Watching() {
		if message, failed := launcher.Watch(about.Folder); failed {
			alert(about.Title+" has stopped", message)
		}
		return 0
	}
	var program session.Program
	program.UsePlugins(plugins)
	if path, dropped := droppedOnIcon(arguments); dropped {
		arguments = launcher.Arguments(path, "play", program.ModOptions(nil))
	} else if len(arguments) > 0 && !launcher.Launched() {
		return runProgram(plugins, arguments, out)
	}
	folder, err := program.SettingsFolder()
	if err != nil {
		folder = filepath.Join(os.TempDir(), about.Folder)
	}
	run := launcher.Begin(folder, fmt.Sprintf("%s %s %q", about.Title, cli.Version(), arguments), os.Stderr, launcher.Unattended())
	out.Log = run
	status := runProgram(plugins, arguments, out)
	run.End(status)
	return status
}

// droppedOnIcon returns the file that a desktop has started the program with. It always gives the whole path, which no command's name is.
func droppedOnIcon(arguments []string) (path string, dropped bool) {
	if len(arguments) != 1 || !filepath.IsAbs(arguments[0]) {
		return "", false
	}
	_, err := os.Stat(arguments[0])
	return arguments[0], err == nil
}

func alert(title, message string) {
	if !launcher.Alert(title, message) {
		const width, height = 900, 540
		_ = window.Run(context.Background(), window.Options{Title: title, Width: width, Height: height}, ui.Alert(title, message)) // there is still the log
	}
}

// openInNewWindow returns what opens a dropped file in a window of its own, with the mods at some paths.
// A level is given to the command that is named.
func openInNewWindow(program session.Program, modPaths []string, forLevel string, out *cli.Streams) func(path string) {
	return func(path string) {
		arguments := launcher.Arguments(path, forLevel, program.ModOptions(nil))
		for _, mod := range modPaths {
			if !slices.Contains(arguments, mod) {
				arguments = append(arguments, "--mod", mod)
			}
		}
		if err := launcher.Launch(arguments...); err != nil {
			out.Warnf("%s was not opened: %v", path, err)
		}
	}
}
