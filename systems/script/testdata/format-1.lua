cycad.storage.fresh = true
cycad.storage.book = {}
local book = cycad.storage.book
cycad.timer("once", function(data) print("once", data[1]) end)
cycad.timer("again", function() if cycad.tick() > 10 then print("again") end end)
cycad.every(8 / 60, "again")
cycad.on("start", function()
  cycad.storage.fresh = nil
  book.ticks, book.self, book.raptor, book[5000] = 0, book, cycad.find("r"), "sparse"
  book.raptor.memory.eggs = 7
  cycad.after(12 / 60, "once", { "cargo" })
end)
cycad.on("tick", function(tick)
  book.ticks = book.ticks + 1
  if tick == 20 then print(book.ticks, cycad.storage.fresh, book.self == book, book.raptor, book.raptor.memory.eggs, book[5000]) end
end)
