local function attackers() return test.storage().alive or {} end

--- Shoots the next wave with the gun that was last supplied.
local function fight(number)
  pilot.wait(0.5)
  if cycad.player:held() then pilot.drop() end
  pilot.take("supply " .. number - 1)
  pilot.wait_until(function() return test.storage().number == number end, 6)
  for _, animal in ipairs(attackers()) do
    while animal:alive() do
      pilot.wait_until(function() return animal:distance(cycad.player) < 12 end, 40)
      assert(pilot.fire(animal), "out of rounds")
    end
  end
end

test.scenario{ name = "the player shoots a wave, scores, and chooses a supply", level = "tests/arena.toml", seeds = 3, difficulty = "easy", options = { rest = 5 }, run = function()
  fight(1)
  pilot.choose("A rifle")
  pilot.wait(0.5)
  assert(test.text("score") == "Score 5" and test.text("wave"):match("^Wave 2 in %d$"))
  assert(cycad.find("supply 1").prefab == "base:rifle")
end }

local function kill_wave()
  pilot.wait_until(function() return #attackers() > 0 end, 6)
  local count = #attackers()
  for _, animal in ipairs(attackers()) do animal:hurt(9999, cycad.player) end
  pilot.wait(0.5)
  return count
end

test.scenario{ name = "the last wave wins", level = "tests/arena.toml", difficulty = "hard", options = { rest = 5 }, run = function()
  for _ = 1, 3 do kill_wave() end
  assert(cycad.outcome() == "won" and test.storage().score == 7 * 40)
end }

test.scenario{ name = "endless waves grow", level = "tests/arena.toml", options = { rest = 5, endless = true }, run = function()
  for _ = 1, 3 do kill_wave() end
  assert(kill_wave() == 2 and cycad.outcome() == "playing")
end }

test.scenario{ name = "on the valley, the first wave finds the player", level = "waves:valley", seeds = 3, difficulty = "easy", options = { rest = 5 }, run = function()
  pilot.wait(5.5)
  local raptor = attackers()[1]
  pilot.wait_until(function() return raptor:distance(cycad.player) < 10 end, 40)
end }
