test.scenario{ name = "a wounded raptor comes on from 100 m", run = function()
  local raptor = cycad.spawn("raptor", 0, -100)
  pilot.wait(0.5)
  assert(raptor:sees(cycad.player))
  raptor:hurt(raptor:health() * 0.9, cycad.player)
  pilot.wait(1)
  assert(raptor:behaviour() == "base:attack")
end }
