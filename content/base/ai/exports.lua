-- What the built-in minds know of an animal, for other mods: local base = cycad.import("base").

local function present(thing) return thing and thing:exists() and thing or nil end

cycad.export{
  --- Returns what an animal most wants to attack, and the seconds since it last noticed that.
  prey = function(animal)
    local prey = present(animal.memory.prey)
    return prey, prey and animal.memory.prey_age
  end,

  --- Returns what an animal most fears, and how much, from 0 to 1.
  threat = function(animal)
    local threat = present(animal.memory.threat)
    return threat, threat and animal.memory.alarm
  end,

  --- Returns the one that an animal's group follows, which may be itself, and how many kin are about.
  leader = function(animal) return present(animal.memory.leader) or animal, animal.memory.kin or 0 end,

  --- Returns the x and y of the place that an animal roams round.
  home = function(animal)
    local memory = animal.memory
    if memory.home_x then return memory.home_x, memory.home_y end
    local x, y = animal:position()
    return x, y
  end,

  --- Gives an animal another place to roam round.
  set_home = function(animal, x, y)
    assert(type(x) == "number" and type(y) == "number", "x and y must be numbers")
    animal.memory.home_x, animal.memory.home_y = x, y
  end,
}
