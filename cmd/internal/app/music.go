package app

import "github.com/cycad-engine/cycad/systems/foley"

// music returns the piece that goes with the menus, if any. It fades while a level loads.
func (a *App) music() string {
	if a.game.screen.Backdrop && a.loading == nil {
		return foley.TitleMusic
	}
	return ""
}
