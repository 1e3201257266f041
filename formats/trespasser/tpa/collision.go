package tpa

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/formats/internal/cursor"
)

const (
	// recordSize is the length of a [Record], in bytes.
	recordSize = 152
	// hitsMask and slideFlag pick a record's flags apart.
	hitsMask, slideFlag = 3, 0x80
	// A level runs from 0 at a tenth of a joule to 1 so many powers of ten higher.
	hitDecades, slideDecades = 3, 4
	// halfPower is in decibels. A sound is at full volume for as far as it would take to lose this much.
	halfPower = 3.0103
	// everywhere, in metres, is the reach of a sound that does not fall off.
	everywhere = 1e4
)

// Record is the sound of one pair of materials.
type Record struct {
	// Materials are identifiers, the smaller first.
	Materials [2]uint32
	// Interval is the least time between hits, in seconds.
	Interval float64
	Hits     []Transfer
	Slide    *Transfer
}

// Transfer turns the level of a contact, from 0 to 1, into a way of playing a sound.
type Transfer struct {
	Sound         uint32
	Volume, Pitch Ramp
	// Attenuation is nominally in decibels a metre.
	Attenuation float64
	// Threshold is the level above which it plays.
	Threshold float64
}

// Ramp is a straight line between bounds.
type Ramp struct{ Max, Min, Slope, Intercept float64 }

func (r Ramp) at(level float64) float64 { return max(r.Min, min(r.Max, r.Slope*level+r.Intercept)) }

// At returns the gain, in decibels, and the playback rate for a level.
func (t Transfer) At(level float64) (gain, rate float64) {
	gain = 40 * (max(0, min(1, t.Volume.at(level))) - 1)
	pitch := max(-1, min(1, t.Pitch.at(level)))
	if pitch < 0 {
		return gain, 1 + 0.75*pitch
	}
	return gain, 1 + 3*pitch
}

// readRecords leaves out those that make no sense.
func (p *Pack) readRecords(table *cursor.Reader, base int) {
	for table.Left() >= recordSize {
		at := base + table.Offset()
		r := cursor.New(p.name, "collision table", table.Bytes(recordSize), at)
		if record := readRecord(r); r.Err() == nil {
			p.Records = append(p.Records, record)
		} else {
			p.Skipped = append(p.Skipped, r.Err())
		}
	}
	for i, record := range p.Records {
		p.records[record.Materials] = &p.Records[i]
	}
}

func readRecord(r *cursor.Reader) (record Record) {
	a, b, flags := r.U32(), r.U32(), r.U32()
	record.Materials, record.Interval = [2]uint32{min(a, b), max(a, b)}, r.Real()
	r.Skip(4)
	for slot, sound := range [...]uint32{r.U32(), r.U32(), r.U32()} {
		const slideSlot, transferSize = 2, 40
		switch {
		case slot < slideSlot && slot < int(flags&hitsMask):
			record.Hits = append(record.Hits, readTransfer(r, sound))
		case slot == slideSlot && flags&slideFlag != 0:
			record.Slide = new(readTransfer(r, sound))
		default:
			r.Skip(transferSize) // an unused slot may hold anything
		}
	}
	return record
}

func readTransfer(r *cursor.Reader, sound uint32) Transfer {
	ramp := func() Ramp { return Ramp{r.Real(), r.Real(), r.Real(), r.Real()} }
	return Transfer{Sound: sound, Volume: ramp(), Pitch: ramp(), Attenuation: r.Real(), Threshold: r.Real()}
}

// Collision implements [asset.CollisionTable]. It leaves out sounds that the pack lacks.
func (p *Pack) Collision(a, b string) *asset.Collision {
	first, second := Identifier(a), Identifier(b)
	record := p.records[[2]uint32{min(first, second), max(first, second)}]
	if record == nil {
		return nil
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.collisions[record] == nil {
		c := &asset.Collision{Interval: record.Interval}
		for _, transfer := range record.Hits {
			if hit := p.collisionSound(transfer, hitDecades); hit != nil {
				c.Hits = append(c.Hits, *hit)
			}
		}
		if record.Slide != nil {
			c.Slide = p.collisionSound(*record.Slide, slideDecades)
		}
		p.collisions[record] = c
	}
	return p.collisions[record]
}

func (p *Pack) collisionSound(t Transfer, decades float64) *asset.CollisionSound {
	sound := p.sound(t.Sound)
	if sound == nil {
		return nil
	}
	respond := func(energy float64) (gain, rate float64, starts bool) {
		level := 0.0
		if energy > 0 {
			level = max(0, min(1, (math.Log10(energy)+1)/decades))
		}
		gain, rate = t.At(level)
		return gain, rate, level > t.Threshold
	}
	return &asset.CollisionSound{Sound: sound, Near: halfPower / max(t.Attenuation, halfPower/everywhere), Respond: respond}
}
