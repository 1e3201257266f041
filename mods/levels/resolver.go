package levels

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/schema"
	"github.com/cycad-engine/cycad/formats/tomlfile"
	"github.com/cycad-engine/cycad/mods/assets"
	"github.com/cycad-engine/cycad/mods/store"
)

// ReadAction reads an action that a script asks for, as if it were typed in the script's file.
// The names of things, triggers and waters are left for the world to check.
func ReadAction(c *store.Store, script store.File, title string, document schema.Document) (asset.Action, error) {
	s := c.SourceOf(tomlfile.FromDocument(title, document), script)
	return readAction(s, nil), s.Err()
}

// readAction reads a [[trigger.do]]. The stage is nil in play.
func readAction(s *store.Source, st *stage) asset.Action {
	if !s.Require(asset.Actions.Key) {
		s.Skip()
	}
	return tomlfile.Decoder{Resolver: resolver{s, st}, InPlay: true}.DecodeVariant(s.Table, asset.Actions)
}

// resolver checks what triggers and actions refer to.
type resolver struct {
	source *store.Source
	// stage is nil in play.
	stage *stage
}

func (r resolver) Name(t *tomlfile.Table, key string, f *schema.Field, typed string) string {
	s := r.source.Within(t)
	switch {
	case f.Names == "level":
		return r.level(s, key, typed)
	case f.Names == "sound":
		return r.asset(s, key, typed, func(name string) error {
			_, err := assets.LoadSound(s.Store, name)
			return err
		})
	case f.Names == "prefab" || f.Names == "species":
		return r.asset(s, key, typed, func(name string) error {
			_, err := assets.PrefabKind(s.Store, name).Find(s.Store, nil, name)
			return err
		})
	case r.stage == nil:
	case asset.NamesThing(f):
		return r.stage.thingNamed(s, key, f.Names, typed)
	case f.Names == "trigger":
		r.stage.checkTrigger(s, key, typed)
	case f.Names == "water":
		r.stage.checkWater(s, key, typed)
	}
	return typed
}

// asset returns the full name of an asset that load finds. A script may leave out "base:", as it may in cycad.spawn.
func (r resolver) asset(s *store.Source, key, typed string, load func(name string) error) string {
	name := s.FullName(key, typed)
	err := load(name)
	if base := store.BaseID + ":" + store.Fold(typed); err != nil && r.stage == nil && !strings.Contains(typed, ":") && load(base) == nil {
		return base
	}
	s.Check(key, err)
	return name
}

// level returns the mod:name of a level, or the name of a file beside the one that is being played.
func (r resolver) level(s *store.Source, key, typed string) string {
	if typed == "" {
		return ""
	}
	if slices.Contains([]string{".toml", ".scn", ".grf"}, store.Fold(path.Ext(typed))) {
		if r.stage == nil {
			return typed // the script need not lie beside the level
		}
		if f, ok := s.File(key); ok {
			_, err := f.Read()
			s.Check(key, err)
		}
		return typed
	}
	name, levels := s.FullName(key, typed), s.Store.Names(store.LevelFolder)
	if !slices.Contains(levels, name) {
		s.Errorf(key, "there is no level %q%s", name, tomlfile.Suggest(name, levels))
	}
	return name
}

func (r resolver) Reference(t *tomlfile.Table, key string, f *schema.Field) any {
	s := r.source.Within(t)
	switch {
	case f.Names == "texture" && r.stage == nil && s.HasTable(key):
		s.Errorf(key, "must name a texture or an image file: a script cannot generate one")
	case f.Names == "texture":
		return assets.ReadTextureAt(s, key)
	default:
		s.Errorf(key, "a %s cannot be given here", f.Names)
	}
	return nil
}

func (r resolver) CheckPlace(p geom.Place) error {
	if r.stage == nil {
		return nil
	}
	return r.stage.level.Terrain.CheckPlace(p)
}

// thingNamed returns the name in play of an object, a creature or the player, which must be of a sort that `names` gives.
func (st *stage) thingNamed(s *store.Source, key, sort, typed string) string {
	name := typed
	object, known := st.objects[name]
	switch {
	case known:
	case store.Fold(typed) == "player":
		name = asset.PlayerName
	default:
		s.Errorf(key, "there is no object or creature named %q%s", name, tomlfile.Suggest(name, append(slices.Sorted(maps.Keys(st.objects)), "player")))
	}
	if sort == "loose thing" && (!known && name == asset.PlayerName || object.Prefab != nil && !object.Prefab.Loose) {
		s.Errorf(key, "%q is not a thing with loose = true", name)
	}
	if sort == "creature" && object.Prefab != nil && object.Prefab.Species == nil {
		s.Errorf(key, "%q is no creature, so it has no health", name)
	}
	return name
}

func (st *stage) checkWater(s *store.Source, key, name string) {
	var names []string
	for _, water := range st.level.Waters {
		names = append(names, water.Name)
	}
	if name != "" && !slices.Contains(names, name) {
		s.Errorf(key, "there is no [[water]] named %q%s", name, tomlfile.Suggest(name, names))
	}
}
