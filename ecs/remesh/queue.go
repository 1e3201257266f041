package remesh

// Queue is a binary heap that hands out the item of least cost first. Unlike container/heap it does not
// allocate for each item, which matters to the millions that a mesh puts through it.
type Queue[T any] struct{ entries []queued[T] }

type queued[T any] struct {
	cost float32
	item T
}

// Len returns how many items are waiting.
func (q *Queue[T]) Len() int { return len(q.entries) }

// Push adds an item.
func (q *Queue[T]) Push(cost float32, item T) {
	q.entries = append(q.entries, queued[T]{})
	i := len(q.entries) - 1
	for ; i > 0 && q.entries[(i-1)/2].cost > cost; i = (i - 1) / 2 {
		q.entries[i] = q.entries[(i-1)/2]
	}
	q.entries[i] = queued[T]{cost, item}
}

// Pop removes the cheapest item. The queue must not be empty.
func (q *Queue[T]) Pop() (cost float32, item T) {
	first, end := q.entries[0], len(q.entries)-1
	last, i := q.entries[end], 0
	for child := 1; child < end; i, child = child, 2*child+1 {
		if child+1 < end && q.entries[child+1].cost < q.entries[child].cost {
			child++
		}
		if q.entries[child].cost >= last.cost {
			break
		}
		q.entries[i] = q.entries[child]
	}
	q.entries[i] = last
	q.entries = q.entries[:end]
	return first.cost, first.item
}
