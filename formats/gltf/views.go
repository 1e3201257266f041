package gltf

import (
	"fmt"

	spec "github.com/qmuntal/gltf"

	"github.com/cycad-engine/cycad/formats/internal/meshopt"
)

var meshoptExtensions = []string{"EXT_meshopt_compression", "KHR_meshopt_compression"}

// packedView is a buffer view as meshopt stores it.
type packedView struct {
	Buffer, ByteOffset, ByteLength, ByteStride, Count int
	Mode, Filter                                      string
}

func packingOf(view *spec.BufferView) (packed packedView, ok bool) {
	for _, extension := range meshoptExtensions {
		if loose, ok := view.Extensions[extension]; ok {
			return recast[packedView](loose), true
		}
	}
	return packed, false
}

// checkUnpackedSize adds up what the compressed views state, before any is unpacked.
func (r *reader) checkUnpackedSize() error {
	left := maxFileSize
	for i, view := range r.doc.BufferViews {
		if view == nil {
			continue
		}
		packed, _ := packingOf(view)
		stride := max(packed.ByteStride, 1)
		if packed.Count < 0 || packed.Count > left/stride {
			return fmt.Errorf("buffer view %d: its %d elements take the model over the limit of %d MB unpacked", i, packed.Count, maxFileSize>>20)
		}
		left -= packed.Count * stride
	}
	return nil
}

// view returns the bytes of a buffer view, unpacked, and its stride.
func (r *reader) view(index int) (data []byte, stride int, err error) {
	view, err := item("buffer view", r.doc.BufferViews, index)
	if err != nil {
		return nil, 0, err
	}
	if data, known := r.unpacked[index]; known {
		return data, view.ByteStride, nil
	}
	if packed, ok := packingOf(view); ok {
		data, err = r.unpack(index, packed)
		return data, view.ByteStride, err
	}
	data, err = r.span(index, view)
	return data, view.ByteStride, err
}

func (r *reader) span(index int, view *spec.BufferView) ([]byte, error) {
	buffer, err := item("buffer", r.doc.Buffers, view.Buffer)
	if err != nil {
		return nil, err
	}
	if view.ByteOffset < 0 || view.ByteLength < 0 || view.ByteLength > len(buffer.Data)-view.ByteOffset {
		return nil, fmt.Errorf("buffer view %d does not fit in a buffer of %d bytes", index, len(buffer.Data))
	}
	return buffer.Data[view.ByteOffset:][:view.ByteLength], nil
}

func (r *reader) unpack(index int, v packedView) ([]byte, error) {
	data, err := r.span(index, &spec.BufferView{Buffer: v.Buffer, ByteOffset: v.ByteOffset, ByteLength: v.ByteLength})
	if err != nil {
		return nil, err
	}
	data, err = meshopt.Decode(fmt.Sprint("buffer view ", index), data, v.Mode, v.Filter, v.Count, v.ByteStride)
	if err == nil {
		r.unpacked[index] = data
	}
	return data, err
}
