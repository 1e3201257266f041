-- Runs a batch under lua5.1. The input is the prelude and then the programs, each after a line with its
-- length. The output is what each program printed, in the same form.
local lines
function print(line) lines[#lines + 1] = line .. "\n" end

local function read(name)
  local length = io.read("*l")
  return length and assert(loadstring(io.read(tonumber(length)), "=" .. name))
end

-- The sandbox calls run from Go, so here too no level above it may have a line.
read("prelude.lua")()
for program in read, "program.lua" do
  lines = {}
  assert(coroutine.resume(coroutine.create(run), program))
  local output = table.concat(lines)
  io.write(#output, "\n", output)
end
