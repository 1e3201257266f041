package levels

import (
	"runtime"
	"sync"

	"github.com/cycad-engine/cycad/mods/assets"
	"github.com/cycad-engine/cycad/mods/store"
)

// prefetch starts making the assets that a level names on the other cores, and returns a function
// that waits for the work to stop. The catalogue keeps each result, errors too, for when it is needed.
func prefetch(s *store.Source) (wait func()) {
	c, seen := s.Store, map[string]bool{}
	var jobs []func()
	add := func(section *store.Source, key string, fetch func(name string)) {
		if section.HasTable(key) {
			return
		}
		for _, typed := range section.Strings(key) {
			if name := section.FullName(key, typed); !seen[key+name] {
				seen[key+name] = true
				jobs = append(jobs, func() { fetch(name) })
			}
		}
	}
	for _, section := range s.Sections("ground") {
		add(section, "texture", func(name string) { _, _ = assets.Textures.Find(c, nil, name) })
	}
	for _, list := range [][2]string{{"creature", "species"}, {"object", "prefab"}, {"scatter", "prefab"}} {
		for _, section := range s.Sections(list[0]) {
			add(section, list[1], func(name string) { _, _ = assets.PrefabKind(c, name).Find(c, nil, name) })
		}
	}
	jobs = append(jobs, func() { _, _ = assets.Textures.Find(c, nil, defaultSky) })
	queue := make(chan func(), len(jobs))
	for _, job := range jobs {
		queue <- job
	}
	close(queue)
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for job := range queue {
				job()
			}
		})
	}
	return workers.Wait
}
