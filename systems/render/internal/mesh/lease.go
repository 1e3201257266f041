package mesh

import "github.com/cycad-engine/cycad/ecs/asset"

// leaseFrames is how many frames a leased model is kept after it was last asked for, and how often that is checked.
const leaseFrames = 8

// Lease is [Library.Model] for a model that is forgotten once it is no longer asked for.
func (l *Library) Lease(source *asset.Model) {
	l.Model(source)
	l.leases[source] = l.frame
}

// Expire counts a frame, and forgets the models whose leases have run out.
func (l *Library) Expire() {
	l.frame++
	if l.frame%leaseFrames != 0 {
		return
	}
	for source, last := range l.leases {
		if l.frame-last <= leaseFrames {
			continue
		}
		for _, detail := range source.Details {
			delete(l.meshes, detail.Mesh)
		}
		delete(l.meshes, source.Shadow)
		delete(l.models, source)
		delete(l.leases, source)
	}
}
