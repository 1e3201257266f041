-- Runs straight through the valley, the station or the tideworks, unarmed, and dies.
--
--   cycad sim base:valley --pilot content/pilots/reckless.lua
require("base:pilot.route").play { reckless = true }
