package levels

import (
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/schema"
	"github.com/cycad-engine/cycad/formats/tomlfile"
	"github.com/cycad-engine/cycad/mods/assets"
	"github.com/cycad-engine/cycad/mods/store"
)

// World finds what only a game in play has. Its methods note on the table what is wrong.
type World interface {
	Entity(t *tomlfile.Table, key string) ecs.ID
	Model(t *tomlfile.Table, key string) *asset.Model
}

// ReadAction reads an action that a script asks for, as if it were typed in the script's file.
// The names of things, triggers and waters are left for the world to check.
func ReadAction(c *store.Store, script store.File, world World, title string, document schema.Document) (asset.Action, error) {
	s := c.SourceOf(tomlfile.FromDocument(title, document), script)
	return resolver{source: s, world: world}.readAction(s), s.Err()
}

// readAction reads a [[trigger.do]].
func (r resolver) readAction(s *store.Source) asset.Action {
	if !s.Require(asset.Actions.Key) {
		s.Skip()
	}
	action := tomlfile.Decoder{Resolver: r, InPlay: true}.DecodeVariant(s.Table, asset.Actions)
	if spawn, _ := action.(asset.Spawn); spawn.Transform.Scale > assets.UncheckedScale && s.Entry == nil {
		if prefab, err := assets.PrefabKind(s.Store, spawn.Prefab).Find(s.Store, nil, spawn.Prefab); err == nil {
			assets.CheckExtent(s, "scale", prefab, spawn.Transform.Scale)
		}
	}
	return action
}

// resolver checks what triggers and actions refer to.
type resolver struct {
	source *store.Source
	// stage is set for a level's file, and world in play.
	stage *stage
	world World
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
			return checkSpawned(s, name)
		})
	case f.Names == "component":
		return componentNamed(s, key, typed)
	case !asset.NamesThing(f) && f.Names != "trigger" && f.Names != "water":
		return assets.Resolver{Source: s}.Name(t, key, f, typed)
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

// checkSpawned reads a prefab that an action names. An assembly only looks for it, since it may name itself.
func checkSpawned(s *store.Source, name string) error {
	kind := assets.PrefabKind(s.Store, name)
	if s.Entry != nil && s.Store.Has(kind.Folder, name) {
		return nil
	}
	_, err := kind.Find(s.Store, nil, name)
	return err
}

// asset returns the full name of an asset that load finds. A script may leave out "base:", as it may in cycad.spawn.
func (r resolver) asset(s *store.Source, key, typed string, load func(name string) error) string {
	name := s.FullName(key, typed)
	err := load(name)
	if base := store.BaseID + ":" + store.FoldName(typed); err != nil && r.stage == nil && !strings.Contains(typed, ":") && load(base) == nil {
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
	name, levels := s.FullName(key, typed), s.Store.LevelNames()
	if !slices.Contains(levels, name) {
		s.Errorf(key, "there is no level %q%s", name, tomlfile.Suggest(name, levels))
	}
	return name
}

func (r resolver) Reference(t *tomlfile.Table, key string, f *schema.Field) any {
	s := r.source.Within(t)
	switch f.Type {
	case reflect.TypeFor[*asset.Expression]():
		if r.stage != nil {
			return r.stage.readExpression(s, key)
		}
	case reflect.TypeFor[asset.Who]():
		s.Strings(key) // an editor learns from this that it takes a list
		s.DescribeNames(key, "thing", asset.WhoWords...)
		if r.stage != nil && s.Has(key) {
			return r.stage.who(s, key)
		}
	case reflect.TypeFor[schema.Document]():
		return r.componentKeys(s, key)
	case reflect.TypeFor[ecs.ID]():
		if r.world != nil {
			return r.world.Entity(t, key)
		}
		if !s.HasBool(key) { // a name stays one, and is looked up when the action runs
			r.stage.thingNamed(s, key, f.Names, s.String(key, ""))
		}
	case reflect.TypeFor[*asset.Model]():
		if r.world != nil {
			return r.world.Model(t, key)
		}
		return assets.Resolver{Source: s}.Reference(t, key, f)
	default:
		if r.stage != nil || !s.HasTable(key) {
			return assets.Resolver{Source: s}.Reference(t, key, f)
		}
		s.Errorf(key, "must name a %s or a file: a script cannot generate one", f.Names)
	}
	return nil
}

// components lists the components whose keys can be set.
func components(c *store.Store) (names []string, infos []*ecs.ComponentInfo) {
	for _, info := range append(ecs.Components(), assets.ModComponents(c)...) {
		if info.Public() {
			names, infos = append(names, info.Name), append(infos, info)
		}
	}
	return names, infos
}

// componentNamed returns the full name of a component. A mod may leave its id off its own.
func componentNamed(s *store.Source, key, typed string) string {
	names, _ := components(s.Store)
	for _, name := range []string{store.Fold(strings.TrimSpace(typed)), typed, s.FullName(key, typed)} {
		if slices.Contains(names, name) {
			return name
		}
	}
	s.Errorf(key, "%q is not one of %s%s", typed, strings.Join(names, ", "), tomlfile.Suggest(typed, names))
	return typed
}

// componentKeys reads a table of the keys of the component that is named beside it.
func (r resolver) componentKeys(s *store.Source, key string) any {
	const nameKey = "component"
	keys, typed := s.Section(key), s.Strings(nameKey)
	names, infos := components(s.Store)
	if len(typed) != 1 || !slices.Contains(names, componentNamed(s, nameKey, typed[0])) {
		keys.Skip()
		return nil
	}
	component := infos[slices.Index(names, componentNamed(s, nameKey, typed[0]))]
	return tomlfile.Decoder{Resolver: r, InPlay: true}.Resolve(keys.Table, component.Schema)
}

func (r resolver) CheckPlace(p geom.Place) error {
	if r.stage == nil {
		return nil
	}
	return r.stage.level.Terrain.CheckPlace(p)
}
