-- The minds of all built-in animals. They use only the API that every mod has.
--
-- Five times a second, ai/appraise.lua sums up an animal's situation in its memory. Each behaviour
-- scores itself from that summary, in these bands:
--
--   0.05 to 0.35  idling: wander, graze, drink, rest, herd; then duties: patrol, guard
--   0.35 to 0.6   curiosity and caution: investigate, watch, stalk, search
--   0.6 to 0.85   hunting and feeding: flank, attack, snap, feed, spit, rush, tear
--   0.85 to 1     survival and orders: defend, flee, retreat, stay_near, stay_away
--
-- Fliers and swimmers have behaviours of their own in the same bands, and share only the duties and orders.

require "ai.appraise"
require "ai.idle"
require "ai.hunt"
require "ai.defend"
require "ai.survive"
require "ai.duty"
require "ai.spit"
require "ai.fly"
require "ai.swim"
require "ai.listen"
require "ai.tear"
require "ai.exports"
