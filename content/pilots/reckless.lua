-- Runs straight up the valley, unarmed, and dies.
--
--   cycad sim base:valley --pilot content/pilots/reckless.lua
require("base:pilot.route").play { reckless = true }
