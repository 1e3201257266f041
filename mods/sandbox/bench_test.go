package sandbox_test

import (
	"testing"

	"github.com/cycad-engine/cycad/mods/sandbox"
)

// BenchmarkConstructs times 200 turns of each construct that the rewriter or the library touches.
func BenchmarkConstructs(b *testing.B) {
	const setUp = "local list, record = {}, {a = 1, b = 2, c = 3, d = 4} for i = 1, 200 do list[i] = i end "
	for _, construct := range []struct{ name, body string }{
		{"read", "local list, sum = list, 0 for i = 1, #list do sum = sum + list[i] end"},
		{"write", "local list = list for i = 1, 200 do list[i] = list[i] + 1 end"},
		{"append", "local t = {} for i = 1, 200 do t[#t + 1] = i end"},
		{"ipairs", "local sum = 0 for _, v in ipairs(list) do sum = sum + v end"},
		{"pairs", "local sum = 0 for i = 1, 50 do for _, v in pairs(record) do sum = sum + v end end"},
		{"logic", "local x for i = 1, 200 do x = record.e or i end"},
		{"modulo", "local x for i = 1, 200 do x = i % 7 end"},
		{"constructor", "local x for i = 1, 200 do x = {i, i, name = i} end"},
	} {
		b.Run(construct.name, func(b *testing.B) {
			s := newState()
			run(s, setUp+"function work() "+construct.body+" end")
			work := s.L.GetGlobal("work")
			for b.Loop() {
				if _, _, err := s.Call(sandbox.CallFuel, work); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
