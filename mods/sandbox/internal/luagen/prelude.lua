-- What generated programs call. It runs unchanged in the sandbox and under lua5.1.
local Object = {}

local function show(value, depth)
  local kind = type(value)
  if kind == "number" then return value ~= value and "nan" or string.format("%.17g", value) end
  if kind == "string" then return '"' .. value .. '"' end
  if kind == "function" then return kind end
  if kind ~= "table" then return tostring(value) end
  if depth == 0 then return kind end
  local entries = {}
  for k, v in pairs(value) do
    entries[#entries + 1] = show(k == 0 and 0 or k, 0) .. "=" .. show(v, depth - 1)
  end
  table.sort(entries)
  return "{" .. table.concat(entries, ",") .. "}"
end

-- say prints its arguments and returns them.
function say(...)
  local words = { ... }
  for i = 1, select("#", ...) do words[i] = show(words[i], 2) end
  print(table.concat(words, " "))
  return ...
end

-- Messages are compared by their place and their kind, since the sandbox's name no variables.
local kinds = {
  "attempt to index", "attempt to call", "attempt to perform arithmetic", "attempt to concatenate",
  "attempt to get length", "attempt to compare", "bad argument #%d", "invalid option",
}

local function outcome(ok, ...)
  local thrown = ...
  if not ok and type(thrown) == "string" then
    for _, kind in ipairs(kinds) do
      local start = thrown:match("^.-" .. kind)
      if start then return say(false, start) end
    end
  end
  say(ok, ...)
end

function try(f, ...) outcome(pcall(f, ...)) end
function fail(message, level) error(message, level) end
function id(...) return ... end
function nothing() end
function three() return 1, nil, "three" end
function finite(n) return n - n == 0 and n or 1 end
function whole(n) return math.floor(finite(n) % 19) % 19 - 9 end
function near(n) return string.format("%.9f", n) end
function hasBorder(t) return t[#t + 1] == nil and (#t == 0 or t[#t] ~= nil) end
function step(limit, i) if i < limit then return i + 1, "step" end end

function upto(limit)
  local i = 0
  return function(...)
    i = i + 1
    if i <= limit then return i, ... end
  end
end

local function refuse() error("refused", 2) end
strict = setmetatable({}, { __index = refuse, __newindex = refuse, __mod = refuse, __add = refuse, __concat = refuse })

function new(value) return setmetatable({ value = value }, Object) end
local function plain(v) return type(v) == "table" and rawget(v, "value") or tonumber(v) or 0 end
local function plus(self, n) return self.value + n + 0 end
for event, weight in pairs { __add = 2, __sub = 3, __mul = 4, __div = 5, __mod = 6, __pow = 7 } do
  Object[event] = function(a, b)
    say(event, type(a), type(b))
    return new(plain(a) * weight + plain(b) + 0)
  end
end
function Object.__unm(a) return new(1 - a.value) end
function Object.__concat(a, b) return type(a) .. "+" .. type(b) end
function Object.__eq(a, b) return say(a.value == b.value and "same") end
function Object.__lt(a, b) return say(a.value < b.value, "lt") end
function Object.__le(a, b) return say(a.value <= b.value or nil, "le") end
function Object.__call(self, n, ...) return self.value - n + 0, ... end
function Object.__tostring() return "object" end
function Object.__index(_, key) return key == "plus" and plus or type(key), "dropped" end
function Object.__newindex(_, key, value) say("__newindex", key, value) end

-- keep stores a closure, to be called twice when the program has ended.
local kept
function keep(f) kept[#kept + 1] = f end

function f0(n, ...) return n + 1, ... end

function run(program)
  n1, n2, n3, s1, s2, a1, a2, a3 = 1, 2, 0.75, "Ab c", "12", false, nil, 7
  l1, l2, m1, m2, o1, o2 = { 1, 2, 3 }, {}, { x = 1, 10 }, {}, new(1), new(2)
  f1, f2, f3, kept = f0, f0, f0, {}
  try(program, "first", nil, 3)
  for i = 1, math.min(#kept, 8) do
    try(kept[i])
    try(kept[i], i)
  end
end
