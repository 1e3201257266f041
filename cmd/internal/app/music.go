package app

import "github.com/cycad-engine/cycad/systems/foley"

// music returns the piece that goes with the menus, if any. It fades while a level loads.
func (a *App) music() string {
	switch {
	case a.loading != nil:
		return ""
	case a.game.screen.Backdrop:
		return foley.TitleMusic
	case a.ending != nil:
		return foley.EndingMusic
	}
	return ""
}
