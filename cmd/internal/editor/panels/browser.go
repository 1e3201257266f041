package panels

import (
	"cmp"
	"fmt"
	"image"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"

	"github.com/cycad-engine/cycad/cmd/internal/editor"
	"github.com/cycad-engine/cycad/cmd/internal/ui"
	"github.com/cycad-engine/cycad/cmd/internal/window"
	"github.com/cycad-engine/cycad/mods"
)

const (
	// captionSize is that of the letters under a thumbnail, and captionHeight of each of their two lines, in points.
	captionSize, captionHeight = 11, 13
)

// browser shows the assets that the tool in hand can use.
type browser struct {
	screen *Screen
	search field
	list   *list
	assets []editor.Asset
	// shelf is the kind that is chosen among the shelves, or nothing for all.
	shelf   string
	shelves *list
	// listed is what the assets were found by.
	listed     search
	thumbnails map[editor.Asset]*ebiten.Image
}

type search struct {
	library *editor.Library
	query   string
	shelf   string
	first   editor.AssetKind
}

func newBrowser(s *Screen) *browser {
	b := &browser{screen: s, list: newList(0, image.Pt(px(editor.ThumbnailSize)+px(2*gap), px(editor.ThumbnailSize)+px(2*captionHeight)+px(2*gap)))}
	b.search = textField("Search all mods (Ctrl+F)", func(string) {})
	b.list.drawCell, b.list.click, b.list.empty = b.drawAsset, b.choose, "No match"
	b.shelves = b.newShelves()
	return b
}

func (b *browser) title() string {
	if b.screen.editor.Tools.Tool == editor.Paint {
		return fmt.Sprintf("Textures (%d)", len(b.assets))
	}
	return fmt.Sprintf("Assets (%d)", len(b.assets))
}

// refresh follows the tool and the search, and reports whether any picture has arrived.
func (b *browser) refresh() (arrived bool) {
	e := b.screen.editor
	kinds := e.Tools.AssetKinds()
	now := search{library: e.Library, query: b.search.GetText(), shelf: b.shelf, first: kinds[0]}
	if now.library != b.listed.library {
		b.thumbnails = map[editor.Asset]*ebiten.Image{}
	} else if (now.first == editor.TextureAsset) != (b.listed.first == editor.TextureAsset) {
		now.query, now.shelf, b.shelf = "", "", ""
		b.search.SetText("")
	}
	if now != b.listed {
		b.listed, b.assets = now, now.library.Search(now.query, now.shelf, kinds...)
		b.list.count, b.list.scroll = len(b.assets), 0
	}
	first, end := b.list.inView()
	for i, picture := range now.library.Thumbnails(b.assets[first:end]) {
		if a := b.assets[first+i]; picture != nil && b.thumbnails[a] == nil {
			b.thumbnails[a], arrived = ebiten.NewImageFromImage(picture), true
		}
	}
	return arrived
}

func (b *browser) choose(i int, _ image.Point) { b.screen.editor.Tools.Choose(b.assets[i]) }

// newShelves returns the tabs that narrow the assets to one kind.
func (b *browser) newShelves() *list {
	const columns = 4
	shelves := append([]string{""}, mods.Kinds...)
	l := newList((len(shelves)+columns-1)/columns*px(rowHeight), image.Pt((px(browserWidth)-px(barWidth))/columns, px(rowHeight)))
	l.count, l.click = len(shelves), func(i int, _ image.Point) { b.shelf = shelves[i] }
	l.drawCell = func(target *ebiten.Image, i int, box image.Rectangle, _ bool) {
		letters := lettering(ui.Regular, letterSize-1).Aligned(text.AlignCenter).In(ui.Faint)
		if shelves[i] == b.shelf {
			ui.Fill(target, box, chosenShade)
			letters = letters.In(ui.Amber)
		}
		letters.Write(target, cmp.Or(shelves[i], "all"), box)
	}
	return l
}

// help names the asset under the pointer in full.
func (b *browser) help() string {
	if i := b.list.pointed(); i >= 0 && i < len(b.assets) {
		label := b.screen.editor.Library.Label(b.assets[i])
		return fmt.Sprintf("%s: %s (%s)", label.Title, b.assets[i].Name, cmp.Or(label.Kind, b.assets[i].Kind.String()))
	}
	return ""
}

func (b *browser) drawAsset(target *ebiten.Image, i int, box image.Rectangle, _ bool) {
	e, a := b.screen.editor, b.assets[i]
	letters := lettering(ui.Regular, captionSize).Aligned(text.AlignCenter)
	corner := box.Min.Add(image.Pt((box.Dx()-px(editor.ThumbnailSize))/2, px(gap)))
	frame := image.Rect(0, 0, px(editor.ThumbnailSize), px(editor.ThumbnailSize)).Add(corner)
	if e.Tools.TakesAsset() && a == e.Tools.Chosen() {
		ui.Fill(target, box, chosenShade)
		ui.Fill(target, frame.Inset(-px(2)), ui.Amber)
	}
	if picture := b.thumbnails[a]; picture == nil {
		ui.Fill(target, frame, ui.Moss)
	} else {
		options := &ebiten.DrawImageOptions{Filter: ebiten.FilterLinear}
		options.GeoM.Scale(window.Density(), window.Density())
		options.GeoM.Translate(float64(corner.X), float64(corner.Y))
		target.DrawImage(picture, options)
	}
	source, _, named := strings.Cut(a.Name, ":")
	if !named {
		source = "file"
	}
	line := image.Rect(box.Min.X+1, frame.Max.Y+px(2), box.Max.X-1, frame.Max.Y+px(2+captionHeight))
	letters.Write(target, e.Library.Label(a).Title, line)
	letters.In(dim).Write(target, source, line.Add(image.Pt(0, px(captionHeight-1))))
}
