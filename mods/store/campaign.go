package store

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/formats/tomlfile"
)

// maxCampaigns bounds a mod's campaigns, and maxCampaignLevels the levels of one.
const maxCampaigns, maxCampaignLevels = 32, 500

// Campaign is a series of levels that are played as one game.
type Campaign struct {
	// Name is mod:name, and so is each of Levels.
	Name, Title, Description string
	Levels                   []string
	// Credits follow its ending. A line that begins with # is a heading.
	Credits string

	// file and line are where its levels are typed.
	file string
	line int
}

// After returns the level that follows one, or nothing.
func (c *Campaign) After(level string) string {
	if i := slices.Index(c.Levels, level); i >= 0 && i+1 < len(c.Levels) {
		return c.Levels[i+1]
	}
	return ""
}

// Has reports whether a level is in the campaign, which may be nil.
func (c *Campaign) Has(level string) bool { return c != nil && slices.Contains(c.Levels, level) }

// Campaigns returns those of some mods, in order.
func Campaigns(mods []*Mod) (all []*Campaign) {
	for _, m := range mods {
		all = append(all, m.Campaigns...)
	}
	return all
}

// CheckCampaigns reports each level of the mod's campaigns that is not among those that there are.
func (m *Mod) CheckCampaigns(levels []string) (problems []error) {
	for _, c := range m.Campaigns {
		for _, level := range c.Levels {
			if !slices.Contains(levels, level) {
				problems = append(problems, fmt.Errorf("%s:%d: campaign.levels: there is no level %.200q%s", c.file, c.line, level, tomlfile.Suggest(level, levels)))
			}
		}
	}
	return problems
}

func (m *Mod) readCampaigns(manifest *tomlfile.Table) {
	for _, t := range manifest.TablesUpTo("campaign", maxCampaigns) {
		t.Require("name", "levels")
		name := Fold(t.String("name", "_"))
		c := &Campaign{Name: m.ID + ":" + name, Title: t.String("title", Title(name)), Description: t.String("description", ""), Credits: t.String("credits", "")}
		if !NamePattern.MatchString(name) {
			t.Errorf("name", "%q may hold only letters, digits, _ and -", name)
		} else if slices.ContainsFunc(m.Campaigns, func(other *Campaign) bool { return other.Name == c.Name }) {
			t.Errorf("name", "there is another campaign called %q", name)
		}
		c.readLevels(t, m)
		m.Campaigns = append(m.Campaigns, c)
	}
}

func (c *Campaign) readLevels(t *tomlfile.Table, m *Mod) {
	c.file, c.line = t.Where("levels")
	typed := t.Strings("levels")
	if t.Has("levels") && (len(typed) == 0 || len(typed) > maxCampaignLevels) {
		t.Errorf("levels", "there must be from 1 to %d", maxCampaignLevels)
		return
	}
	for _, level := range typed {
		level = FoldName(level)
		if !strings.Contains(level, ":") {
			level = m.ID + ":" + level
		}
		if owner, _, _ := strings.Cut(level, ":"); owner != m.ID && m.Dependency(owner) == nil {
			t.Errorf("levels", "%q is of a mod that is not among those that this one depends on", level)
		} else if c.Has(level) {
			t.Errorf("levels", "%q is listed twice", level)
		}
		c.Levels = append(c.Levels, level)
	}
}
