package commands

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/cycad-engine/cycad/cmd/internal/cli"
	"github.com/cycad-engine/cycad/cmd/internal/session"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/formats/model"
	"github.com/cycad-engine/cycad/formats/safefile"
	"github.com/cycad-engine/cycad/formats/trespasser"
	"github.com/cycad-engine/cycad/mods"
)

type inspectCommand struct {
	File    string                    `arg:"" help:"A file that Cycad reads, a folder that holds one level, or a name such as base:valley."`
	Heights cli.List[cli.GroundPoint] `name:"height" placeholder:"X,Y" help:"Give the height of the ground here. May be repeated."`
	Tables  bool                      `help:"Also list what the file is made of: sections, symbols, relocations, properties."`
	JSON    bool                      `help:"Print the description as JSON."`
	session.Flags
}

func (*inspectCommand) Help() string {
	return `The kind of file is told by its ending: ` + strings.Join(slices.Sorted(maps.Keys(inspectors)), " ") + `

Examples:

	cycad inspect base:valley --height 0,0
	cycad inspect demo.scn --json
	cycad inspect demo.grf --tables
	cycad inspect pv.wtd --height 764.9,326.9 --height 0,0`
}

// description is what inspect prints: as it is in JSON, or else by its method.
// Other programs read the JSON, so fields are added but never changed.
type description interface{ print(out *cli.Streams) }

// inspector describes the file that the command names.
type inspector func(c *inspectCommand, out *cli.Streams) (description, error)

func (c *inspectCommand) Run(out *cli.Streams) error {
	inspect, err := c.choose()
	if err != nil {
		return err
	}
	d, err := inspect(c, out)
	if err != nil {
		return err
	}
	if _, hasGround := d.(interface{ ground() }); len(c.Heights) > 0 && !hasGround {
		return fmt.Errorf("%s: --height needs a level or a terrain", c.File)
	}
	if c.JSON {
		return out.JSON(d)
	}
	d.print(out)
	return nil
}

// choose returns the inspector for the file. For a folder with a Trespasser level, it turns to that level's file.
func (c *inspectCommand) choose() (inspector, error) {
	info, err := os.Stat(c.File)
	if err != nil {
		return inspectLevel, nil //nolint:nilerr // it may be a name; if not, opening it says what is wrong
	}
	if info.IsDir() {
		name, err := trespasser.Find(os.DirFS(c.File), ".")
		if errors.Is(err, trespasser.ErrNoLevel) {
			return inspectLevel, nil
		} else if err != nil {
			return nil, fmt.Errorf("%s: %w", c.File, err)
		}
		c.File = filepath.Join(c.File, name)
	} else if !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not an ordinary file", c.File)
	}
	known := c.inspectors()
	if inspect := known[strings.ToLower(filepath.Ext(c.File))]; inspect != nil {
		return inspect, nil
	}
	if err := model.Unread(c.File); err != nil {
		return nil, err
	}
	return nil, fmt.Errorf("%s: inspect knows files that end in %s", c.File, strings.Join(slices.Sorted(maps.Keys(known)), " "))
}

// inspectors returns the built-in ones, and those for the files that plugins read.
func (c *inspectCommand) inspectors() map[string]inspector {
	known, options := maps.Clone(inspectors), c.Plugins().ModOptions()
	for ending := range options.ModelLoaders {
		known[mods.Ending(ending)] = inspectModel
	}
	for ending := range options.LevelLoaders {
		known[mods.Ending(ending)] = inspectLevel
	}
	return known
}

// folder returns the folder that holds the file, and the file's name in it.
func (c *inspectCommand) folder() (fs.FS, string) {
	return os.DirFS(filepath.Dir(c.File)), filepath.Base(c.File)
}

// parseFile reads a whole file and parses it.
func parseFile[T any](path string, parse func(name string, data []byte) (T, error)) (none T, err error) {
	const largest = 512 << 20
	data, err := safefile.ReadPath(path, largest)
	if err != nil {
		return none, err
	}
	return parse(path, data)
}

// groundHeights is the answer to --height, in the order asked, with nil off the terrain.
type groundHeights struct {
	Heights []*float64 `json:"heights"`

	asked []cli.GroundPoint
}

func (groundHeights) ground() {}

func (c *inspectCommand) measure(terrain *asset.Terrain) groundHeights {
	g := groundHeights{Heights: make([]*float64, len(c.Heights)), asked: c.Heights}
	for i, p := range c.Heights {
		if height, ok := terrain.Height(p.Vec2); ok {
			g.Heights[i] = &height
		}
	}
	return g
}

func (g groundHeights) print(out *cli.Streams) {
	for i, p := range g.asked {
		if g.Heights[i] == nil {
			out.Printf("height at %g,%g: off the terrain\n", p.X, p.Y)
		} else {
			out.Printf("height at %g,%g: %.4f\n", p.X, p.Y, *g.Heights[i])
		}
	}
}

// printTable prints a heading and rows whose cells are parted by tabs, or nothing if there are no rows.
func printTable[T any](out *cli.Streams, heading string, rows []T, format func(T) string) {
	if len(rows) == 0 {
		return
	}
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprintln(table, heading)
	for _, row := range rows {
		_, _ = fmt.Fprintln(table, format(row))
	}
	_ = table.Flush() // a strings.Builder does not fail
	out.Printf("\n%s", text.String())
}
