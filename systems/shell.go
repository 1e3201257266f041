package systems

import (
	"cmp"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/formats/model"
	"github.com/cycad-engine/cycad/mods"
	"github.com/cycad-engine/cycad/systems/script"
)

// This file holds what plugins add to the program round a game: its name, controls, menus, commands and mods.

// About describes a program. Where several plugins set a field, the last one counts.
type About struct {
	// Title names the window and heads the first page, and Tagline goes under it.
	Title, Tagline string
	// FirstLevel is where a new game starts. It also shows behind the title.
	FirstLevel string
	// Folder is a name in the user's configuration folder, for settings, saves and installed mods.
	// It is also the program's name in its help.
	Folder string
}

// Control binds a button to keys. The player can rebind it in the settings, and a replay records it.
type Control struct {
	// Button comes from [ecs.NewButton]. Systems find it in [ecs.Input].
	Button ecs.Buttons
	// Label says what it does, to the player.
	Label string
	// Keys are the defaults: up to two keys or mouse buttons and one gamepad button, such as "F", "Left mouse"
	// and "Pad A". A key that an earlier control has is taken from that one.
	Keys []string
}

// Page is a page of the menus.
type Page struct {
	Title string
	// OnTitle links it from the title page, in place of the pause menu.
	OnTitle bool
	// Rows is called when the page opens, and again after each choice. It must only read the game,
	// which is nil on the title page.
	Rows func(*Game) []Row
}

// Row is a paragraph of a [Page], or a button if it has Press, Level or Do.
type Row struct {
	// Text is what it says, and Detail a button's second, smaller line.
	Text, Detail string
	Heading      bool
	// Press resumes the game with buttons pressed. This is how a menu changes a game so that a replay has it too.
	Press ecs.Buttons
	// Level starts a level.
	Level string
	// Do is for what lies outside the game. Its error is shown to the player.
	Do func() error
}

// Command is a command of the program, beside play, sim and the rest.
type Command struct {
	// Name is the word that runs it, and Help its line in the program's help.
	Name, Help string
	// Run does the work. An error is printed, and gives the exit status 1.
	Run func(Invocation) error
}

// Invocation is one run of a [Command].
type Invocation struct {
	// Args are those after the command's name, unparsed.
	Args []string
	// Result takes what was asked for, and Log takes warnings and progress.
	Result, Log io.Writer
	// Plugins are the program's, and Mods loads its mods with those that the player has installed.
	Plugins Plugins
	Mods    mods.Options
}

// About returns what the plugins say of the program, and Cycad's own values for the rest.
func (list Plugins) About() About {
	about := About{Title: "Cycad", Tagline: "The island is not empty.", FirstLevel: "base:shore", Folder: "cycad"}
	for _, p := range list {
		if p.About.Title != "" {
			about.Title, about.Tagline = p.About.Title, ""
		}
		about.Tagline = cmp.Or(p.About.Tagline, about.Tagline)
		about.FirstLevel = cmp.Or(p.About.FirstLevel, about.FirstLevel)
		about.Folder = cmp.Or(p.About.Folder, about.Folder)
	}
	return about
}

// ModOptions returns what [mods.Load] needs to load the plugins' mods with their loaders.
// Where two plugins read the same ending, the later one counts.
func (list Plugins) ModOptions() mods.Options {
	options := mods.Options{ModelLoaders: map[string]model.Loader{}, LevelLoaders: map[string]mods.LevelLoader{}}
	for _, p := range list {
		options.Embedded = append(options.Embedded, p.Mods...)
		maps.Copy(options.ModelLoaders, p.ModelLoaders)
		maps.Copy(options.LevelLoaders, p.LevelLoaders)
	}
	return options
}

// Controls returns those of all the plugins, in order.
func (list Plugins) Controls() []Control {
	return gather(list, func(p Plugin) []Control { return p.Controls })
}

// Pages returns those of all the plugins, in order.
func (list Plugins) Pages() []Page { return gather(list, func(p Plugin) []Page { return p.Pages }) }

// Commands returns those of all the plugins, in order.
func (list Plugins) Commands() []Command {
	return gather(list, func(p Plugin) []Command { return p.Commands })
}

// Lua returns the functions and events of all the plugins, in order.
func (list Plugins) Lua() []script.Declaration {
	return gather(list, func(p Plugin) []script.Declaration { return p.Lua })
}

// ShowsPointer reports whether any plugin asks for the mouse's pointer.
func (list Plugins) ShowsPointer() bool {
	return slices.ContainsFunc(list, func(p Plugin) bool { return p.ShowPointer })
}

// Tips returns those of all the plugins, as one paragraph.
func (list Plugins) Tips() string {
	return strings.Join(gather(list, func(p Plugin) []string { return strings.Fields(p.Tips) }), " ")
}

func gather[T any](list Plugins, of func(Plugin) []T) (all []T) {
	for _, p := range list {
		all = append(all, of(p)...)
	}
	return all
}
