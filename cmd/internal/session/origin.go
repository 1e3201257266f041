package session

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/savefile"
	"github.com/cycad-engine/cycad/mods"
)

// originOf describes a game for its files. The digests are part of the format: changing how they
// are made would turn every earlier save away.
func originOf(source string, level *asset.Level, loaded []*mods.Mod, seed uint64) savefile.Origin {
	var names []byte
	places := appendPlace(nil, level.Start.Position)
	for _, object := range level.Objects {
		names = append(append(names, object.Name...), 0)
		places = appendPlace(places, object.Transform.Position)
	}
	if level.Terrain != nil {
		for _, vertex := range level.Terrain.Positions {
			places = appendPlace(places, vertex.F64())
		}
	}
	origin := savefile.Origin{Source: source, Level: level.Name, Roster: digest(names), Layout: digest(places), Seed: seed}
	for _, mod := range loaded {
		origin.Mods = append(origin.Mods, savefile.Mod{ID: mod.ID, Version: mod.Version})
	}
	return origin
}

// appendPlace rounds to centimetres, since processors differ in a generator's last bits.
func appendPlace(places []byte, place geom.Vec3) []byte {
	for _, metres := range [...]float64{place.X, place.Y, place.Z} {
		places = binary.AppendVarint(places, int64(math.Round(100*metres)))
	}
	return places
}

func digest(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:16])
}

// admit refuses a file from another game, and notes the differences that it can run with.
// Where the level lies does not matter, so files can be moved and shared.
func (s *Session) admit(file start) error {
	then, now := file.Origin, s.origin
	switch {
	case !strings.EqualFold(then.Level, now.Level) && then.Source != now.Source:
		return fmt.Errorf("it belongs to the level %q (%q), not to %q", then.Level, then.Source, now.Level)
	case then.Seed != now.Seed:
		return fmt.Errorf("it was made with --seed %d, not %d", then.Seed, now.Seed)
	}
	for _, mod := range then.Mods {
		switch i := indexOfMod(now.Mods, mod.ID); {
		case i < 0 && file.replayed:
			return fmt.Errorf("it needs the mod %q (version %q); add it with --mod", mod.ID, mod.Version)
		case i < 0:
			s.differ(file, "it was made with the mod %q (version %q), which is not loaded", mod.ID, mod.Version)
		case now.Mods[i].Version != mod.Version:
			s.differ(file, "it was made with version %q of the mod %q, which is now at %q", mod.Version, mod.ID, now.Mods[i].Version)
		}
	}
	if file.replayed && then.Roster != now.Roster {
		return fmt.Errorf("it belongs to a level %q (%q) with other objects than this one has", then.Level, then.Source)
	}
	for _, mod := range now.Mods {
		if indexOfMod(then.Mods, mod.ID) < 0 {
			s.differ(file, "it was made without the mod %q", mod.ID)
		}
	}
	if then.Roster == now.Roster && then.Layout != now.Layout {
		s.differ(file, "it was made before the level's ground was changed or its things were moved")
	}
	return nil
}

// noteChanges says what became of the things that the level no longer has as the file does.
func (s *Session) noteChanges(file start, changes ecs.Changes) {
	const maxNamed = 8
	note := func(what string, names []string) {
		var listed []string
		for _, name := range names[:min(len(names), maxNamed)] {
			listed = append(listed, strconv.Quote(name))
		}
		if len(names) > maxNamed {
			listed = append(listed, fmt.Sprintf("and %d more", len(names)-maxNamed))
		}
		if len(listed) > 0 {
			s.differ(file, "%s: %s", what, strings.Join(listed, ", "))
		}
	}
	note("left out, as the level and its mods no longer have them", changes.Dropped)
	note("new in the level, and added", changes.Added)
	note("changed in shape, and made anew where they were", changes.Remade)
	note("moved in the level, and put in their new places", changes.Moved)
}

func (s *Session) differ(file start, format string, values ...any) {
	difference := fmt.Sprintf(format, values...)
	s.Differences = append(s.Differences, difference)
	s.out.Warnf("%s: %s", file.path, difference)
}

func indexOfMod(list []savefile.Mod, id string) int {
	return slices.IndexFunc(list, func(mod savefile.Mod) bool { return mod.ID == id })
}

// Origin says which level and mods the game runs on.
func (s *Session) Origin() savefile.Origin { return s.origin }
