package commands

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/cmd/internal/cli"
	"github.com/cycad-engine/cycad/cmd/internal/modtest"
	"github.com/cycad-engine/cycad/cmd/internal/session"
	"github.com/cycad-engine/cycad/mods"
	"github.com/cycad-engine/cycad/mods/store"
)

type modCommand struct {
	New  modNewCommand  `cmd:"" help:"Make a working mod, with a level, a test and editor completion."`
	List modListCommand `cmd:"" help:"List the mods that would load, in order."`
	Test modTestCommand `cmd:"" help:"Run a mod's scenario tests, without a window."`
	Pack modPackCommand `cmd:"" help:"Check a mod and make a zip of it."`
}

func (*modCommand) Help() string {
	return `Examples:

	cycad mod new my-mod
	cycad mod list --mod my-mod
	cycad mod test my-mod
	cycad mod pack my-mod`
}

// otherMods is the flag by which a mod command finds dependencies that are not installed.
type otherMods struct {
	Mods []string `name:"mod" sep:"none" placeholder:"PATH" help:"Also load the mod in this folder or zip. May be repeated."`
	session.Program
}

// isModID reports whether an argument is a bare word that names no folder. A file of that name,
// such as a game's own executable, does not hide the mod.
func isModID(target string) bool {
	info, err := os.Stat(target)
	return !strings.ContainsAny(target, `:./\`) && (err != nil || !info.IsDir())
}

// load returns a catalogue and one of its mods, which is given by its path or by its id.
func (o otherMods) load(target string) (*mods.Catalogue, *mods.Mod, error) {
	paths, id := o.Mods, target
	if _, err := os.Stat(target); err == nil && !isModID(target) {
		id, err = store.IDOf(target)
		if err != nil {
			return nil, nil, err
		}
		paths = append([]string{target}, paths...)
	}
	catalogue, err := mods.Load(o.ModOptionsFor(id, paths))
	if err != nil {
		return nil, nil, err
	}
	loaded := catalogue.Mods()
	if i := slices.IndexFunc(loaded, func(m *mods.Mod) bool { return m.ID == id }); i >= 0 {
		return catalogue, loaded[i], nil
	}
	return nil, nil, errors.Join(fmt.Errorf("%s is no folder, zip or installed mod", target), catalogue.Close())
}

type modListCommand struct {
	otherMods
	JSON bool `help:"Print the list as JSON."`
}

func (c *modListCommand) Run(out *cli.Streams) error {
	catalogue, err := mods.Load(c.ModOptions(c.Mods))
	if err != nil {
		return err
	}
	defer catalogue.Close() //nolint:errcheck // nothing was written
	type listed struct {
		ID          string `json:"id"`
		Version     string `json:"version"`
		Path        string `json:"path"`
		Description string `json:"description"`
	}
	var list []listed
	for _, m := range catalogue.Mods() {
		list = append(list, listed{m.ID, m.Version, m.Where("."), m.Description})
	}
	if c.JSON {
		return out.JSON(list)
	}
	for _, m := range list {
		out.Printf("%-16s %-8s %s  %s\n", m.ID, m.Version, m.Path, m.Description)
	}
	if folder := c.ModFolder(); folder != "" {
		fmt.Fprintf(out.Log, "Installed mods go in %s.\n", folder)
	}
	return nil
}

type modTestCommand struct {
	Target string `arg:"" name:"mod-path" optional:"" default:"." help:"The mod's folder or zip, or the id of an installed one."`
	otherMods
	Match string    `placeholder:"TEXT" help:"Run only the scenarios whose names hold this."`
	Seeds cli.Count `placeholder:"N" help:"Run each with this many seeds, in place of its own number."`
	Quick bool      `help:"Leave out the scenarios that are marked slow."`
	Exact bool      `help:"Also check that each run goes the same way across saves and, if only the player's controls drive it, in a replay."`
}

func (c *modTestCommand) Run(out *cli.Streams) error {
	catalogue, m, err := c.load(c.Target)
	if err != nil {
		return err
	}
	defer catalogue.Close() //nolint:errcheck // nothing was written
	ran, failed := 0, 0
	for result := range modtest.Run(catalogue, m, modtest.Options{Match: c.Match, Quick: c.Quick, Seeds: int(c.Seeds), Exact: c.Exact, Log: out.Log, Plugins: c.Plugins()}) {
		ran++
		if result.Err == nil {
			out.Printf("ok    %s (seed %d, %.0f s of play)\n", result.Name, result.Seed, result.Seconds)
			continue
		}
		failed++
		out.Printf("FAIL  %s (seed %d, at %.1f s)\n      %v\n", result.Name, result.Seed, result.Seconds, strings.ReplaceAll(result.Err.Error(), "\n", "\n      "))
	}
	if ran == 0 {
		return fmt.Errorf("found no scenario to run in %s", m.Where("tests"))
	} else if failed > 0 {
		return fmt.Errorf("%d of %d runs failed", failed, ran)
	}
	out.Printf("%d passed\n", ran)
	return nil
}
