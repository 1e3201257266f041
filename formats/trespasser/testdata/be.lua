-- Wins the first level of the synthetic campaign.
pilot.walk_to(3, 6.35, { within = 0.1 })
for _, key in ipairs { "KeyTwo", "KeyOne", "KeyTwo" } do
  pilot.use(cycad.find(key))
  pilot.wait(1)
end
pilot.walk_to(5, 6.35)
pilot.walk_to(5, 8.8)
pilot.wait(2)
pilot.walk_to(5, 14, { seconds = 8 })
pilot.wait(6)
pilot.walk_to(5, 19, { seconds = 8 })
