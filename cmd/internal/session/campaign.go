package session

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"github.com/cycad-engine/cycad/cmd/internal/cli"
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/mods/store"
	"github.com/cycad-engine/cycad/systems"
)

// Leg is the start of one level, in a game that may have several. Only Level is needed.
type Leg struct {
	Level, Campaign string
	// Arrival is what the player brings, if anything.
	Arrival *systems.Arrival
	// Difficulty, Seed and Options, if set, take the place of the flags.
	Difficulty *Difficulty
	Seed       *cli.Seed
	Options    map[string]string
	// AtOnce is set if no menu comes before it.
	AtOnce bool
}

// For returns the setup that starts a leg.
func (setup Setup) For(leg Leg) Setup {
	setup.Level, setup.Campaign, setup.Arrival, setup.Load, setup.Replay = leg.Level, leg.Campaign, leg.Arrival, "", ""
	setup.Difficulty, setup.Seed = cmp.Or(leg.Difficulty, setup.Difficulty), cmp.Or(leg.Seed, setup.Seed)
	if leg.Options != nil {
		setup.Preferred, setup.ModValues = leg.Options, nil
	}
	return setup
}

// Start returns the leg that plays this level again, as it began.
func (s *Session) Start() Leg {
	return Leg{
		Level: s.origin.Source, Campaign: s.origin.Campaign, Arrival: s.Arrival(),
		Difficulty: new(Difficulty(ecs.ProgressOf(s.World).Difficulty)), Seed: new(cli.Seed(s.origin.Seed)), Options: s.origin.Options,
	}
}

// Next returns the level that a won game leads on to: the one that its win names, or else the next of its campaign.
// The player takes things along only within a campaign.
func (s *Session) Next() (leg Leg, leads bool) {
	mission := s.Mission()
	if !mission.Won {
		return Leg{}, false
	}
	leg = s.Start()
	leg.Arrival, leg.AtOnce = nil, mission.AtOnce
	var id string
	switch {
	case mission.NextLevel != "":
		from := s.origin.Source
		if s.levelID != "" && filepath.Ext(mission.NextLevel) == "" { // a name and not a file, so it is one of this mod's
			from = s.levelID
		}
		leg.Level = levelAfter(from, mission.NextLevel)
		id = s.IDOf(leg.Level)
		if id == store.Fold(leg.Level) {
			leg.Level = s.sourceOf(id)
		}
	case s.campaign != nil && s.campaign.After(s.levelID) != "":
		id = s.campaign.After(s.levelID)
		leg.Level = id
	default:
		return Leg{}, false
	}
	if s.campaign.Has(id) {
		leg.Level, leg.Arrival, leg.AtOnce = s.sourceOf(id), s.Departure(), true
	}
	return leg, true
}

// Campaign returns the one that the level is played in, or nil.
func (s *Session) Campaign() *store.Campaign { return s.campaign }

// joinCampaign chooses among those that have the level: the one with a name, or else the first.
func (s *Session) joinCampaign(name string) {
	for _, c := range store.Campaigns(s.Catalogue.Mods()) {
		if c.Has(s.levelID) && (s.campaign == nil || c.Name == name) {
			s.campaign, s.origin.Campaign = c, c.Name
		}
	}
}

// IDOf returns the mod:name of a level, even if it is given as a file of a mod's, or nothing if it has none.
func (s *Session) IDOf(source string) string {
	if _, err := os.Stat(source); err != nil {
		return store.Fold(source)
	}
	folder, inside := store.LevelHome(LevelFile(source))
	if folder == "" {
		return ""
	}
	id, err := store.IDOf(folder)
	if err != nil || store.ModByID(s.Catalogue.Mods(), id) == nil {
		return ""
	}
	return id + ":" + store.LevelName(inside)
}

// sourceOf returns what opens the level with a mod:name. If this one was given as a file, that alone may have loaded its mod,
// and so the mod's others are given as files too.
func (s *Session) sourceOf(id string) string {
	mod, name, _ := strings.Cut(id, ":")
	if store.Fold(s.origin.Source) == s.levelID || !strings.HasPrefix(s.levelID, mod+":") {
		return id
	}
	folder, inside := store.LevelHome(LevelFile(s.origin.Source))
	levels, _, _ := strings.Cut(inside, "/")
	if stored, found := store.StoredName(os.DirFS(folder), levels+"/"+name+".toml"); found {
		return filepath.Join(folder, filepath.FromSlash(stored))
	}
	return id
}
