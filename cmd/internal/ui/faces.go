package ui

import (
	"bytes"
	"slices"

	"github.com/hajimehoshi/ebiten/v2/text/v2"

	"github.com/cycad-engine/cycad/formats/typeset"
)

// faceSources holds fonts in the form that ebitenui's own widgets need. One that cannot be read is nil.
var faceSources = map[*typeset.Font]*text.GoTextFaceSource{}

func faceSource(font *typeset.Font) *text.GoTextFaceSource {
	source, known := faceSources[font]
	if known {
		return source
	}
	if file, index, err := font.File(); err == nil {
		if all, err := text.NewGoTextFaceSourcesFromCollection(bytes.NewReader(file)); err == nil && index < len(all) {
			source = all[index]
		}
	}
	faceSources[font] = source
	return source
}

// fieldFace is the face of a text field, which takes on further fonts as letters are typed that need them.
type fieldFace struct {
	// Face is what the field is given a pointer to.
	Face  text.Face
	size  float64
	fonts []*typeset.Font
}

// newFieldFace returns one with letters of a size, in points.
func (t Theme) newFieldFace(points float64) *fieldFace {
	f := &fieldFace{size: float64(t.Px(points))}
	f.cover("")
	return f
}

// cover makes the face have every letter of a text that any font has.
func (f *fieldFace) cover(typed string) {
	fonts := Regular.Sources(typed)
	if slices.Equal(fonts, f.fonts) {
		return
	}
	var faces []text.Face
	for _, font := range fonts {
		if source := faceSource(font); source != nil {
			faces = append(faces, &text.GoTextFace{Source: source, Size: f.size})
		}
	}
	f.fonts, f.Face = fonts, faces[0]
	if all, err := text.NewMultiFace(faces...); err == nil && len(faces) > 1 {
		f.Face = all
	}
}
