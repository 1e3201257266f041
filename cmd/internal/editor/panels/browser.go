package panels

import (
	"fmt"
	"image"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"

	"github.com/cycad-engine/cycad/cmd/internal/editor"
	"github.com/cycad-engine/cycad/cmd/internal/ui"
)

const (
	// captionSize is that of the letters under a thumbnail, and captionHeight of each of their two lines, in pixels.
	captionSize, captionHeight = 11, 13
)

// browser shows the assets that the tool in hand can use.
type browser struct {
	screen *Screen
	search field
	list   *list
	assets []editor.Asset
	// listed is what the assets were found by.
	listed     search
	thumbnails map[editor.Asset]*ebiten.Image
}

type search struct {
	library *editor.Library
	query   string
	kinds   [3]editor.AssetKind
}

func newBrowser(s *Screen) *browser {
	b := &browser{screen: s, list: newList(0, image.Pt(editor.ThumbnailSize+2*gap, editor.ThumbnailSize+2*captionHeight+2*gap))}
	b.search = textField("Search all mods (Ctrl+F)", func(string) {})
	b.list.drawCell, b.list.click, b.list.empty = b.drawAsset, b.choose, "No match"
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
	now := search{library: e.Library, query: b.search.GetText()} // which finds only prefabs
	if e.Tools.Tool == editor.Paint {
		now.kinds = [3]editor.AssetKind{editor.TextureAsset, editor.TextureAsset, editor.TextureAsset}
	} else if e.Tools.Tool != editor.Scatter {
		now.kinds = [3]editor.AssetKind{editor.PrefabAsset, editor.SpeciesAsset, editor.ModelAsset}
	}
	if now.library != b.listed.library {
		b.thumbnails = map[editor.Asset]*ebiten.Image{}
	} else if (now.kinds[0] == editor.TextureAsset) != (b.listed.kinds[0] == editor.TextureAsset) {
		now.query = ""
		b.search.SetText("")
	}
	if now != b.listed {
		b.listed, b.assets = now, now.library.Search(now.query, now.kinds[:]...)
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

func (b *browser) choose(i int, _ image.Point) {
	tools, a := b.screen.editor.Tools, b.assets[i]
	b.screen.editor.Status.Show(a.Name)
	if a.Kind == editor.TextureAsset {
		tools.Texture = a
		return
	}
	tools.Asset = a
	if tools.Tool != editor.Scatter {
		tools.Use(editor.Place)
	}
}

func (b *browser) drawAsset(target *ebiten.Image, i int, box image.Rectangle, _ bool) {
	e, a := b.screen.editor, b.assets[i]
	letters := lettering(ui.Regular, captionSize).Aligned(text.AlignCenter)
	corner := box.Min.Add(image.Pt((box.Dx()-editor.ThumbnailSize)/2, gap))
	frame := image.Rect(0, 0, editor.ThumbnailSize, editor.ThumbnailSize).Add(corner)
	if a == e.Tools.Texture || a == e.Tools.Asset && (e.Tools.Tool == editor.Place || e.Tools.Tool == editor.Scatter) {
		ui.Fill(target, box, chosenShade)
		ui.Fill(target, frame.Inset(-2), ui.Amber)
	}
	if picture := b.thumbnails[a]; picture == nil {
		ui.Fill(target, frame, ui.Moss)
	} else {
		options := &ebiten.DrawImageOptions{}
		options.GeoM.Translate(float64(corner.X), float64(corner.Y))
		target.DrawImage(picture, options)
	}
	source, _, named := strings.Cut(a.Name, ":")
	if !named {
		source = "file"
	}
	line := image.Rect(box.Min.X+1, frame.Max.Y+2, box.Max.X-1, frame.Max.Y+2+captionHeight)
	letters.Write(target, a.Short(), line)
	letters.In(dim).Write(target, source, line.Add(image.Pt(0, captionHeight-1)))
}
