package commands

import (
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/cmd/internal/cli"
	"github.com/cycad-engine/cycad/formats/trespasser"
	"github.com/cycad-engine/cycad/formats/trespasser/grf"
	"github.com/cycad-engine/cycad/formats/trespasser/groff"
	"github.com/cycad-engine/cycad/formats/trespasser/lzss"
	"github.com/cycad-engine/cycad/formats/trespasser/pid"
	"github.com/cycad-engine/cycad/formats/trespasser/wtd"
)

// inspectTrespasserLevel lists every placement as it is stored, helpers and triggers included.
func inspectTrespasserLevel(c *inspectCommand, out *cli.Streams) (description, error) {
	stored, err := trespasser.Read(trespasser.Locate(c.File))
	if err != nil {
		return nil, err
	}
	for _, warning := range stored.Warnings() {
		out.Warnf("%s", warning)
	}
	d := levelDescription{Kind: "level", Objects: []objectDescription{}, groundHeights: c.measure(nil)}
	if stored.Scene != nil {
		d.Files = append(d.Files, describeContainer(stored.Scene.Container, stored.Scene.Version, c.Tables))
	}
	for _, file := range stored.Files {
		d.Files = append(d.Files, describeContainer(file.Container, grf.Version, c.Tables))
		for _, p := range file.Placements {
			object := objectDescription{Name: p.Name, Class: p.Class(), Position: placeOf(p.Position), Scale: p.Scale, Triangles: p.Mesh.Triangles()}
			if c.Tables {
				object.Properties = describeProperties(p.Properties, new(maxProperties))
			}
			d.Objects = append(d.Objects, object)
		}
	}
	if len(c.Heights) > 0 {
		level, err := trespasser.Load(trespasser.Locate(c.File))
		if err != nil {
			return nil, err
		}
		d.groundHeights = c.measure(level.Terrain)
	}
	return d, nil
}

// properties holds booleans, numbers, strings and more properties.
type properties map[string]any

// maxProperties bounds what is listed of one object, since groups that share members can multiply.
const maxProperties = 10000

func describeProperties(g *grf.Group, room *int) properties {
	described := properties{}
	for name, value := range g.All() {
		*room--
		if *room < 0 {
			break
		}
		if inner, nested := value.(*grf.Group); nested {
			value = describeProperties(inner, room)
		}
		described[name] = value
	}
	return described
}

func (p properties) text() string {
	if len(p) == 0 {
		return ""
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(p) // it holds only plain, finite values
	return "\t" + strings.TrimSpace(text.String())
}

type containerDescription struct {
	Name            string               `json:"name"`
	Version         int                  `json:"version"`
	Packed          bool                 `json:"packed"`
	Size            int                  `json:"size"`
	SectionCount    int                  `json:"section_count"`
	SymbolCount     int                  `json:"symbol_count"`
	RelocationCount int                  `json:"relocation_count"`
	Sections        []sectionDescription `json:"sections,omitempty"`
	Symbols         map[uint32]string    `json:"symbols,omitempty"`
	Relocations     []relocation         `json:"relocations,omitempty"`
}

type sectionDescription struct {
	Name   string `json:"name"`
	Handle uint32 `json:"handle"`
	Kind   uint32 `json:"kind"`
	Offset int    `json:"offset"`
	Size   int    `json:"size"`
}

type relocation struct {
	Section uint32 `json:"section"`
	ID      uint32 `json:"id"`
	Offset  uint32 `json:"offset"`
	Flags   uint32 `json:"flags"`
}

func describeContainer(f *groff.File, version int, tables bool) containerDescription {
	d := containerDescription{
		Name: f.Name, Version: version, Packed: f.Packed, Size: f.Size,
		SectionCount: len(f.Sections), SymbolCount: len(f.Symbols), Symbols: f.Symbols,
	}
	for _, s := range f.Sections {
		d.Sections = append(d.Sections, sectionDescription{s.Name, s.Handle, uint32(s.Kind), s.Offset, len(s.Data)})
		for _, r := range s.Relocations {
			d.Relocations = append(d.Relocations, relocation{s.Handle, r.ID, r.Offset, r.Flags})
		}
	}
	d.RelocationCount = len(d.Relocations)
	if !tables {
		d.Sections, d.Symbols, d.Relocations = nil, nil, nil
	}
	return d
}

func (d containerDescription) printSummary(out *cli.Streams) {
	packed := ""
	if d.Packed {
		packed = " once expanded"
	}
	out.Printf("%s: version %d, %d bytes%s, %d sections, %d symbols, %d relocations\n",
		d.Name, d.Version, d.Size, packed, d.SectionCount, d.SymbolCount, d.RelocationCount)
}

func (d containerDescription) printTables(out *cli.Streams) {
	printTable(out, "section of "+d.Name+"\thandle\tkind\toffset\tsize", d.Sections, func(s sectionDescription) string {
		return fmt.Sprintf("%s\t%#x\t%#x\t%d\t%d", s.Name, s.Handle, s.Kind, s.Offset, s.Size)
	})
	printTable(out, "symbol of "+d.Name+"\ttext", slices.Sorted(maps.Keys(d.Symbols)), func(handle uint32) string {
		return fmt.Sprintf("%#x\t%q", handle, d.Symbols[handle])
	})
	printTable(out, "relocation in section\tid\toffset\tflags", d.Relocations, func(r relocation) string {
		return fmt.Sprintf("%#x\t%d\t%d\t%#x", r.Section, r.ID, r.Offset, r.Flags)
	})
}

type terrainDescription struct {
	Kind      string        `json:"kind"`
	Nodes     int           `json:"nodes"`
	Vertices  int           `json:"vertices"`
	Triangles int           `json:"triangles"`
	Min       reportedPlace `json:"min"`
	Max       reportedPlace `json:"max"`
	groundHeights
}

func inspectTerrain(c *inspectCommand, _ *cli.Streams) (description, error) {
	file, err := parseFile(c.File, wtd.Parse)
	if err != nil {
		return nil, err
	}
	t := file.Terrain()
	return terrainDescription{"terrain", file.Nodes, len(t.Positions), len(t.Triangles), placeOf(t.Bounds.Min), placeOf(t.Bounds.Max), c.measure(t)}, nil
}

func (d terrainDescription) print(out *cli.Streams) {
	out.Printf("terrain of %d nodes, %d vertices and %d triangles, from %s to %s\n", d.Nodes, d.Vertices, d.Triangles, d.Min, d.Max)
	d.groundHeights.print(out)
}

type directoryDescription struct {
	Kind     string              `json:"kind"`
	Palettes int                 `json:"palettes"`
	Mips     int                 `json:"mips"`
	SwapSize int64               `json:"swap_size"` // the least that its swap file can have
	Textures []rasterDescription `json:"textures"`
}

type rasterDescription struct {
	ID          string `json:"id"`
	Width       int    `json:"width"`
	Height      int    `json:"height"`
	Bits        int    `json:"bits"`
	Average     string `json:"average,omitempty"`
	Transparent bool   `json:"transparent"`
	Bump        bool   `json:"bump"`
	Occluder    bool   `json:"occluder"`
}

func inspectTextureDirectory(c *inspectCommand, _ *cli.Streams) (description, error) {
	directory, err := parseFile(c.File, pid.Parse)
	if err != nil {
		return nil, err
	}
	d := directoryDescription{Kind: "texture directory", Palettes: len(directory.Palettes), Textures: []rasterDescription{}}
	for _, r := range directory.Rasters {
		d.SwapSize = max(d.SwapSize, r.End())
		if r.Mip != 0 {
			d.Mips++
			continue
		}
		average := ""
		if r.Average.A != 0 {
			average = fmt.Sprintf("#%02x%02x%02x", r.Average.R, r.Average.G, r.Average.B)
		}
		d.Textures = append(d.Textures, rasterDescription{fmt.Sprintf("%08X", r.ID), r.Width, r.Height, r.Bits, average, r.Transparent, r.Bump, r.Occluder})
	}
	return d, nil
}

func (d directoryDescription) print(out *cli.Streams) {
	out.Printf("directory of %d textures, %d smaller copies and %d palettes, for a swap file of %d bytes\n", len(d.Textures), d.Mips, d.Palettes, d.SwapSize)
	printTable(out, "id\tsize\tbits\taverage\ttransparent\tbump\toccluder", d.Textures, func(r rasterDescription) string {
		return fmt.Sprintf("%s\t%dx%d\t%d\t%s\t%t\t%t\t%t", r.ID, r.Width, r.Height, r.Bits, r.Average, r.Transparent, r.Bump, r.Occluder)
	})
}

type swapDescription struct {
	Kind     string `json:"kind"`
	Size     int    `json:"size"`
	Expanded int    `json:"expanded"`
}

// inspectSwap describes a file of texture pixels, which has no structure without its directory.
func inspectSwap(c *inspectCommand, _ *cli.Streams) (description, error) {
	return parseFile(c.File, func(name string, data []byte) (_ description, err error) {
		expanded := data
		switch strings.ToLower(filepath.Ext(name)) {
		case ".spz":
			expanded, err = lzss.ExpandSPZ(name, data)
		case ".spp":
			expanded, err = lzss.ExpandSZDD(name, data)
		}
		if err == nil && len(expanded) == 0 {
			err = fmt.Errorf("%s: offset 0: the file is empty", name)
		}
		return swapDescription{"texture pixels", len(data), len(expanded)}, err
	})
}

func (d swapDescription) print(out *cli.Streams) {
	out.Printf("%d bytes of texture pixels, stored in %d; the .pid file beside it lists the textures\n", d.Expanded, d.Size)
}
