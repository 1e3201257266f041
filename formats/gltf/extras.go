package gltf

import (
	"encoding/json"
	"fmt"
	"image/color"
	"math"

	spec "github.com/qmuntal/gltf"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// detailExtension lists, on a node, the nodes that take its place further away.
	detailExtension = "MSFT_lod"
	unlitExtension  = "KHR_materials_unlit"
	maxDetails      = 16
	// secondDetailBelow is the [asset.Detail.Below] of a second level that states none. Each later one halves it.
	secondDetailBelow = 0.2
)

// extras holds what glTF has no place for, under the key "cycad" of an object's "extras".
type extras[T nodeExtras | materialExtras] struct {
	Cycad T `json:"cycad"`
}

type nodeExtras struct {
	Below  float64 `json:"below,omitempty"`
	Shadow *int    `json:"shadow,omitempty"` // a node
	Sway   float64 `json:"sway,omitempty"`
}

type materialExtras struct {
	// Colour is the mean of a textured surface, in sRGB. A base colour factor would tint the texture.
	Colour   *[4]uint8  `json:"colour,omitempty"`
	Soft     bool       `json:"soft,omitempty"`
	Frames   []int      `json:"frames,omitempty"` // textures
	Interval float64    `json:"interval,omitempty"`
	Scroll   [2]float64 `json:"scroll,omitzero"`
}

type detailNodes struct {
	IDs []int `json:"ids"`
}

// recast gives a type to JSON that was decoded without one. What does not fit is another program's, and is passed over.
func recast[T any](loose any) (typed T) {
	if data, err := json.Marshal(loose); err != nil || json.Unmarshal(data, &typed) != nil {
		var none T
		return none
	}
	return typed
}

// variants is the nodes that stand in for a scene's only mesh.
type variants struct {
	details []int
	nodeExtras
}

func (r *reader) variants(shown []int) (v variants, err error) {
	var meshes []*spec.Node
	for _, i := range shown {
		if r.doc.Nodes[i].Mesh != nil {
			meshes = append(meshes, r.doc.Nodes[i])
		}
	}
	if len(meshes) != 1 {
		return v, nil
	}
	v = variants{recast[detailNodes](meshes[0].Extensions[detailExtension]).IDs, recast[extras[nodeExtras]](meshes[0].Extras).Cycad}
	if len(v.details) > maxDetails {
		return v, fmt.Errorf("%d levels of detail are more than the limit of %d", len(v.details), maxDetails)
	}
	for _, i := range v.nodes() {
		if _, err := item("node", r.doc.Nodes, i); err != nil {
			return v, fmt.Errorf("detail or shadow of %q: %w", meshes[0].Name, err)
		}
	}
	return v, nil
}

func (v variants) nodes() []int {
	if v.Shadow == nil {
		return v.details
	}
	return append([]int{*v.Shadow}, v.details...)
}

func (r *reader) addVariants(model *asset.Model, v variants) (err error) {
	model.Sway = geom.Clamp(v.Sway, 0, 1)
	for level, i := range v.details {
		detail := asset.Detail{Below: recast[extras[nodeExtras]](r.doc.Nodes[i].Extras).Cycad.Below}
		if detail.Below <= 0 {
			detail.Below = math.Ldexp(secondDetailBelow, -level)
		}
		detail.Mesh, err = r.mesh(r.descend([]int{i}))
		if err != nil {
			return err
		}
		model.Details = append(model.Details, detail)
	}
	if v.Shadow != nil {
		model.Shadow, err = r.mesh(r.descend([]int{*v.Shadow}))
	}
	return err
}

func (r *reader) addExtras(s *asset.Surface, m *spec.Material) {
	const fastestScroll, longestInterval = 100, 1e6 // repeats a second, and seconds
	own := recast[extras[materialExtras]](m.Extras).Cycad
	if c := own.Colour; c != nil && s.Texture != nil {
		s.Colour = color.NRGBA{R: c[0], G: c[1], B: c[2], A: c[3]}
	}
	speed := func(v float64) float32 { return float32(geom.Clamp(v, -fastestScroll, fastestScroll)) }
	s.Soft, s.Interval, s.Scroll = own.Soft, geom.Clamp(own.Interval, 0, longestInterval), asset.UV{U: speed(own.Scroll[0]), V: speed(own.Scroll[1])}
	for _, index := range own.Frames {
		frame, err := r.texture(index)
		if err != nil {
			r.warn("material %q is left without its frames: %v", m.Name, err)
			s.Frames = nil
			return
		}
		s.Frames = append(s.Frames, frame)
	}
}
