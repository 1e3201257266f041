package script

import (
	"cmp"
	"fmt"
	"image/color"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/schema"
	"github.com/cycad-engine/cycad/formats/tomlfile"
	"github.com/cycad-engine/cycad/mods"
	"github.com/cycad-engine/cycad/mods/levels"
	"github.com/cycad-engine/cycad/systems/render"
	"github.com/cycad-engine/cycad/systems/render/hud"
)

// maxOnScreen bounds the texts and pictures of one program.
const maxOnScreen = 64

// Measures on the screen, in points.
const (
	screenMargin, screenGap      = 16, 4
	defaultTextSize, maxItemSize = 22, hud.Height
)

// anchors are the places on the screen, row by row.
var anchors = []string{"top_left", "top", "top_right", "left", "middle", "right", "bottom_left", "bottom", "bottom_right"}

var plateColour = color.NRGBA{A: 150}

// screenItem is a text or picture that stays on the screen.
type screenItem struct {
	ID string `cbor:"ID"`
	// Text is what it says or, for a picture, the texture as it was named.
	Text    string `cbor:"Text"`
	Picture bool   `cbor:"Picture,omitempty"`
	At      string `cbor:"At"`
	// Offset, if set, takes it out of the stack at its anchor.
	Offset *geom.Vec2  `cbor:"Offset,omitempty"`
	Size   float64     `cbor:"Size"`
	Colour color.NRGBA `cbor:"Colour"`
	Bold   bool        `cbor:"Bold,omitempty"`
	// Bare leaves out the panel behind a text.
	Bare bool `cbor:"Bare,omitempty"`
}

func screenAPI() section {
	const placing = "at?: string, x?: number, y?: number, size?: number"
	return section{"cycad", "The screen", "`at` is one of `" + strings.Join(anchors, "`, `") + "`. Things at one place stack, unless `x` and `y` move them to the right and down from it. " +
		"Those and `size` are in points: every view is 720 points high. A control's name in braces, such as `{jump}`, is shown as its key.", []function{
		{"text", "id: string, text?: string, options?: {" + placing + ", colour?: string, bold?: boolean, plate?: boolean}", "", changes,
			"Shows a text or number until another is given the same id. A `text` of nil takes it away. It has a dark background unless `plate` is false. Without options it keeps those that it had. It is saved.",
			func(c *call) int { return c.show(false, "at", "x", "y", "size", "colour", "bold", "plate") }},
		{"picture", "id: string, texture?: string, options?: {" + placing + "}", "", changes, "Shows a texture or an image file, as `cycad.text` shows a text. `size` is its height.",
			func(c *call) int { return c.show(true, "at", "x", "y", "size") }},
		{"ask", "name: string, text: string, choices: string[]", "", changes,
			"Asks the player a question, after any before it. The window stops the game until it is answered, which sends the event `choice`.", ask},
	}}
}

// show is cycad.text and cycad.picture.
func (c *call) show(picture bool, keys ...string) int {
	const fuel = 30
	c.charge(fuel)
	id := c.text()
	i := slices.IndexFunc(c.screen, func(item screenItem) bool { return item.ID == id })
	if c.absent() {
		c.screen = slices.DeleteFunc(slices.Clone(c.screen), func(item screenItem) bool { return item.ID == id })
		return 0
	}
	item := screenItem{ID: id, Picture: picture, At: anchors[0]}
	if c.peek().Type() == lua.LTNumber && !picture {
		item.Text = c.box.Describe(c.take())
	} else {
		item.Text = c.textUpTo(longestText)
	}
	if picture {
		c.charge(spawnFuel)
		if _, err := c.texture(item.Text); err != nil {
			c.fail("%v", err)
		}
	}
	if o := c.options(keys...); o.table != nil {
		item.style(o)
	} else if i >= 0 && c.screen[i].Picture == picture {
		text := item.Text
		item = c.screen[i]
		item.Text = text
	}
	switch {
	case i >= 0:
		c.screen[i] = item
	case len(c.screen) >= maxOnScreen:
		c.fail("a mod may show at most %d texts and pictures; take one away with nil", maxOnScreen)
	default:
		c.screen = append(c.screen, item)
	}
	return 0
}

func (item *screenItem) style(o options) {
	item.At, item.Size, item.Colour, item.Bold, item.Bare = o.text("at", item.At), o.number("size", 0), o.colour("colour", color.NRGBA{}), o.flag("bold"), o.get("plate", lua.LTBool) == lua.LFalse
	if !slices.Contains(anchors, item.At) {
		o.c.fail("at must be one of %s, not %.40q%s", strings.Join(anchors, ", "), item.At, tomlfile.Suggest(item.At, anchors))
	}
	if item.Size < 0 || item.Size > maxItemSize {
		o.c.fail("size must be from 0 to %d", maxItemSize)
	}
	if o.get("x", lua.LTNumber) != lua.LNil || o.get("y", lua.LTNumber) != lua.LNil {
		item.Offset = new(geom.V2(o.number("x", 0), o.number("y", 0)))
	}
}

// texture finds a texture or an image file, as the action "picture" does.
func (p *program) texture(name string) (*asset.Texture, error) {
	if t := p.textures[name]; t != nil {
		return t, nil
	}
	catalogue, ok := p.world.Catalogue.(*mods.Catalogue)
	if !ok {
		return nil, fmt.Errorf("there is no texture %q, as this game has no mods", name)
	}
	action, err := levels.ReadAction(catalogue.Store, p.home(catalogue), playResolver{}, "argument 2",
		schema.Document{{Key: "action", Value: "picture"}, {Key: "texture", Value: name}})
	shown, _ := action.(asset.ShowPicture)
	if err != nil || shown.Picture == nil {
		return nil, cmp.Or(err, fmt.Errorf("there is no texture %q", name))
	}
	put(&p.textures, name, shown.Picture)
	return shown.Picture, nil
}

// Show adds scripts' texts and pictures to a scene.
func (h *Host) Show(scene *render.Scene) {
	var stacked [9]float64 // the height that is taken at each anchor
	for _, p := range append(slices.Clip(h.programs), h.console) {
		if p == nil {
			continue
		}
		for _, item := range p.screen {
			anchor := max(0, slices.Index(anchors, item.At))
			overlay, height := p.overlay(item)
			overlay.At = geom.V2(float64(anchor%3)/2, float64(anchor/3)/2)
			if item.Offset != nil {
				overlay.Offset = *item.Offset
			} else {
				overlay.Offset = stackOffset(overlay.At, stacked[anchor], height)
				stacked[anchor] += height + screenGap
				if overlay.At.Y == 0.5 && overlay.Offset.Y == 0 {
					stacked[anchor] -= height / 2
				}
			}
			scene.Overlays = append(scene.Overlays, overlay)
		}
	}
}

// stackOffset places something of a height clear of the edges, and beyond what is at its anchor already.
func stackOffset(at geom.Vec2, taken, height float64) geom.Vec2 {
	offset := geom.V2(screenMargin*(1-2*at.X), (screenMargin+taken)*(1-2*at.Y))
	if at.Y == 0.5 && taken > 0 {
		offset.Y = taken + height/2
	}
	return offset
}

// overlay returns how an item looks, and its height in points.
func (p *program) overlay(item screenItem) (overlay hud.Overlay, height float64) {
	if item.Picture {
		texture, err := p.texture(item.Text)
		if err != nil { // an edit has taken it away
			return hud.Overlay{}, 0
		}
		return hud.Overlay{Picture: texture, Size: item.Size}, cmp.Or(item.Size, float64(texture.Height))
	}
	overlay = hud.Overlay{Text: p.withKeys(item.Text), Size: cmp.Or(item.Size, defaultTextSize), Bold: item.Bold, Colour: item.Colour}
	if !item.Bare {
		overlay.Plate = plateColour
	}
	return overlay, hud.TextHeight(overlay.Text, overlay.Size)
}
