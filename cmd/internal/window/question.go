package window

import (
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/script"
)

// Questions returns a layer that puts mods' questions to a player who has no menus, as in the editor.
// The arrow keys and Enter answer, and the game runs on.
func Questions(play *Play, scripts *script.Host) Layer {
	const widthShare = 0.6
	chosen := 0
	return Layer{
		Input: func(*Window) bool {
			question, open := scripts.Question()
			if !open || play.choice != 0 || Key(ebiten.KeyEscape).Pressed() {
				return false
			}
			count := len(question.Choices)
			switch {
			case Key(ebiten.KeyArrowDown).Pressed():
				chosen = (chosen + 1) % count
			case Key(ebiten.KeyArrowUp).Pressed():
				chosen = (chosen + count - 1) % count
			case Key(ebiten.KeyEnter).Pressed():
				play.Choose(chosen%count + 1)
				chosen = 0
			}
			return true
		},
		Draw: func(target *ebiten.Image) {
			question, open := scripts.Question()
			if !open {
				return
			}
			lines := []string{play.Bindings.Fill(question.Text), ""}
			for i, choice := range question.Choices {
				mark := "   "
				if i == chosen {
					mark = "› "
				}
				lines = append(lines, mark+choice)
			}
			size := extent(target)
			Label{Text: strings.Join(lines, "\n"), Size: proseSize(target), Width: widthShare * size.X, Anchor: geom.V2(0.5, 0.5)}.Draw(target, size.Scale(0.5))
		},
	}
}
