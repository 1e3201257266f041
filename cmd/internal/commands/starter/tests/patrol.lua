test.scenario{
  name = "the guard walks its beat",
  level = "MODID:playground",
  seeds = 2,
  run = function()
    local guard = cycad.find("guard")
    pilot.wait(1)
    assert(guard:behaviour() == "MODID:patrol")
    pilot.wait_until(function() return test.memory(guard).post == 3 end, 60)
  end,
}
