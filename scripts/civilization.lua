-- Civilisations rise, spread, fight and fall on a random map. Each module declares its own part of
-- the spec's actions and tests.

require("civilization.rules")     -- options, and the tables of biomes, buildings and units
require("civilization.world")     -- the state and its invariants
require("civilization.life")      -- the map, founding and death
require("civilization.orders")    -- production, expanding, building and recruiting
require("civilization.units")     -- moving, fighting and conquest
require("civilization.report")    -- statistics, leaders and the end
require("civilization.view")      -- the map in a terminal
require("civilization.look")      -- and in a browser
require("civilization.lookahead") -- the default bot
