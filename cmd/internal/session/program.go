package session

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/cycad-engine/cycad/formats/safefile"
	"github.com/cycad-engine/cycad/formats/tomlfile"
	"github.com/cycad-engine/cycad/mods"
	"github.com/cycad-engine/cycad/mods/store"
	"github.com/cycad-engine/cycad/systems"
)

// SettingsFile is the name of the settings in [Program.SettingsFolder].
const SettingsFile = "settings.toml"

// Program gives a command the plugins of the program that runs it. Embed it in the command's struct,
// as [Flags] does. The zero value is the built-in game.
type Program struct{ plugins systems.Plugins }

// UsePlugins is called before the command runs.
func (p *Program) UsePlugins(plugins systems.Plugins) { p.plugins = plugins }

// Plugins returns the program's plugins.
func (p Program) Plugins() systems.Plugins {
	if p.plugins == nil {
		return systems.DefaultPlugins()
	}
	return p.plugins
}

// ModOptions returns what loads the program's own mods, the installed ones and those at some paths.
func (p Program) ModOptions(paths []string) mods.Options {
	options := p.Plugins().ModOptions()
	options.Paths, options.UserFolder, options.TrespasserFolder = paths, p.ModFolder(), p.trespasserFolder()
	return options
}

// ModOptionsFor is [Program.ModOptions] for work on one asset, given as mod:name, or on one mod, given by its id.
// It also loads that mod if it is an example that comes with the game.
func (p Program) ModOptionsFor(name string, paths []string) mods.Options {
	id, _, _ := strings.Cut(store.Fold(name), ":")
	options := p.ModOptions(paths)
	options.Extras = []string{id}
	return options
}

// ModFolder returns where the player's mods are installed: $CYCAD_MODS if that is set, or else mods
// in the program's folder. It is empty if the user has no configuration folder.
func (p Program) ModFolder() string {
	if folder, set := os.LookupEnv("CYCAD_MODS"); set {
		return folder
	}
	folder, err := p.folder()
	if err != nil {
		return ""
	}
	return filepath.Join(folder, "mods")
}

// SettingsFolder returns where settings and saves are kept: $CYCAD_CONFIG if that is set, or else the program's folder.
func (p Program) SettingsFolder() (string, error) {
	if folder := os.Getenv("CYCAD_CONFIG"); folder != "" {
		return folder, nil
	}
	return p.folder()
}

// trespasserFolder returns that setting, or nothing. What is wrong with the settings is reported when the window reads them all.
func (p Program) trespasserFolder() string {
	folder, err := p.SettingsFolder()
	if err != nil {
		return ""
	}
	path := filepath.Join(folder, SettingsFile)
	text, err := safefile.ReadPath(path, tomlfile.MaxSize)
	if err != nil {
		return ""
	}
	settings, err := tomlfile.Parse(path, text)
	if err != nil {
		return ""
	}
	return settings.Verbatim("trespasser_folder", "")
}

func (p Program) folder() (string, error) {
	configuration, err := os.UserConfigDir()
	if err != nil {
		return "", err
	}
	return filepath.Join(configuration, p.Plugins().About().Folder), nil
}
