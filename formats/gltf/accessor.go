package gltf

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	spec "github.com/qmuntal/gltf"

	"github.com/cycad-engine/cycad/ecs/geom"
)

// table is the numbers of an accessor, element after element.
type table struct {
	values []float64
	width  int
}

func (t table) len() int { return len(t.values) / max(t.width, 1) }

func (t table) row(i int) []float64 { return t.values[i*t.width:][:t.width] }

func (t table) vec3(i int) geom.Vec3 {
	v := t.row(i)
	return geom.V3(v[0], v[1], v[2])
}

// table reads an accessor whose elements have one of the given widths.
// The library's own accessor readers trust offsets and counts, so they are not used.
func (r *reader) table(index int, widths ...int) (table, error) {
	accessor, err := item("accessor", r.doc.Accessors, index)
	if err != nil {
		return table{}, err
	}
	t, err := r.readAccessor(accessor, widths)
	if err != nil {
		return table{}, fmt.Errorf("accessor %d: %w", index, err)
	}
	return t, nil
}

func (r *reader) readAccessor(a *spec.Accessor, widths []int) (t table, err error) {
	t.width = a.Type.Components()
	if !slices.Contains(widths, t.width) {
		return t, fmt.Errorf("has %d numbers to an element, not %d", t.width, widths[0])
	}
	if a.Count < 0 || a.Count > (maxNumbers-r.numbers)/t.width {
		return t, fmt.Errorf("a count of %d is beyond the limit of %d numbers to a model", a.Count, maxNumbers)
	}
	r.numbers += a.Count * t.width
	switch {
	case a.BufferView != nil:
		t.values, err = r.readRun(run{*a.BufferView, a.ByteOffset, a.Count, t.width, a.ComponentType, a.Normalized})
	case a.Count > maxUnbacked:
		err = fmt.Errorf("has %d elements and no buffer view", a.Count)
	default:
		t.values = make([]float64, a.Count*t.width)
	}
	if err == nil && a.Sparse != nil {
		err = r.applySparse(a, t)
	}
	return t, err
}

// maxUnbacked is the most elements in an accessor that starts as zeros.
const maxUnbacked = 1 << 20

func (r *reader) applySparse(a *spec.Accessor, t table) error {
	s := a.Sparse
	if s.Count > a.Count {
		return fmt.Errorf("replaces %d of its %d elements", s.Count, a.Count)
	}
	places, err := r.readRun(run{s.Indices.BufferView, s.Indices.ByteOffset, s.Count, 1, s.Indices.ComponentType, false})
	if err != nil {
		return err
	}
	values, err := r.readRun(run{s.Values.BufferView, s.Values.ByteOffset, s.Count, t.width, a.ComponentType, a.Normalized})
	if err != nil {
		return err
	}
	for i, place := range places {
		if place < 0 || int(place) >= a.Count {
			return fmt.Errorf("replaces element %.0f of %d", place, a.Count)
		}
		copy(t.row(int(place)), values[i*t.width:])
	}
	return nil
}

// run is a series of elements in a buffer view.
type run struct {
	view, offset, count, width int
	component                  spec.ComponentType
	normalised                 bool
}

func (r *reader) readRun(run run) ([]float64, error) {
	data, stride, err := r.view(run.view)
	if err != nil {
		return nil, err
	}
	size := run.component.ByteSize()
	element := size * run.width
	if stride == 0 {
		stride = element
	}
	if stride < element || stride > math.MaxUint8 {
		return nil, fmt.Errorf("a stride of %d bytes does not suit elements of %d", stride, element)
	}
	if run.count < 0 || run.offset < 0 || run.offset > len(data) || (run.count-1)*stride+element > len(data)-run.offset {
		return nil, fmt.Errorf("%d elements from byte %d do not fit in a view of %d bytes", run.count, run.offset, len(data))
	}
	values := make([]float64, run.count*run.width)
	for i := range values {
		v, full := number(data[run.offset+i/run.width*stride+i%run.width*size:], run.component)
		if !(math.Abs(v) <= math.MaxUint32) {
			return nil, fmt.Errorf("element %d holds %g", i/run.width, v)
		}
		if run.normalised {
			v = max(v/full, -1)
		}
		values[i] = v
	}
	return values, nil
}

// number decodes one component, and gives the value that stands for 1 when it is normalised.
func number(b []byte, kind spec.ComponentType) (v, full float64) {
	switch kind {
	case spec.ComponentByte:
		return float64(int8(b[0])), math.MaxInt8
	case spec.ComponentUbyte:
		return float64(b[0]), math.MaxUint8
	case spec.ComponentShort:
		return float64(int16(binary.LittleEndian.Uint16(b))), math.MaxInt16
	case spec.ComponentUshort:
		return float64(binary.LittleEndian.Uint16(b)), math.MaxUint16
	case spec.ComponentUint:
		return float64(binary.LittleEndian.Uint32(b)), math.MaxUint32
	default:
		return float64(math.Float32frombits(binary.LittleEndian.Uint32(b))), 1
	}
}
