package ecs

import (
	"fmt"
	"slices"
)

// eventPrefix begins the name of each event's part of a save.
const eventPrefix = "event/"

// events attaches each kind of event to a new world. It is filled during package initialisation and only read afterwards.
var events []func(*World)

// Event is a kind of message between systems.
//
// A message lasts until its sender is about to run again, so every other system reads it exactly
// once: in the same tick if it runs later, or else in the next. Between ticks, the messages of
// the tick just run can be read. One sent between ticks lasts through the next tick.
type Event[T any] struct{ index int }

// NewEvent declares an event. Call it only to initialise a package-level variable.
// The name identifies it in saves, and T must be plain data as [Register] describes.
func NewEvent[T any](name string) *Event[T] {
	e := &Event[T]{index: len(events)}
	events = append(events, func(w *World) {
		q := &queueOf[T]{}
		w.queues = append(w.queues, q)
		RegisterFunc(w, eventPrefix+name, func() (queueOf[T], error) { return *q, nil }, q.restore)
	})
	return e
}

// queue is one world's messages of one kind.
type queue interface {
	expire(sender string)
	reset()
}

// queueOf holds messages oldest first.
type queueOf[T any] struct {
	Messages []T      `cbor:"Messages"`
	Senders  []string `cbor:"Senders"`
}

func (q *queueOf[T]) expire(sender string) {
	if !slices.Contains(q.Senders, sender) {
		return
	}
	kept := 0
	for i, from := range q.Senders {
		if from != sender {
			q.Messages[kept], q.Senders[kept] = q.Messages[i], from
			kept++
		}
	}
	q.Messages, q.Senders = q.Messages[:kept], q.Senders[:kept]
}

func (q *queueOf[T]) reset() { *q = queueOf[T]{} }

func (q *queueOf[T]) restore(saved queueOf[T]) error {
	if len(saved.Messages) != len(saved.Senders) {
		return fmt.Errorf("%d messages have %d senders", len(saved.Messages), len(saved.Senders))
	}
	*q = saved
	return nil
}

func (e *Event[T]) queue(w *World) *queueOf[T] {
	q, _ := w.queues[e.index].(*queueOf[T]) // NewEvent put it there
	return q
}

// Send posts a message.
func (e *Event[T]) Send(w *World, message T) {
	q := e.queue(w)
	q.Messages, q.Senders = append(q.Messages, message), append(q.Senders, w.sender())
}

// Read returns the messages sent since the calling system last finished, oldest first.
// The slice holds only until that system finishes again.
func (e *Event[T]) Read(w *World) []T { return e.queue(w).Messages }
