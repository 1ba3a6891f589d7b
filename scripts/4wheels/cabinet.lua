-- The cabinet. It holds no rule: inputs make the game's own moves, and outputs show its state.

local discs = require("4wheels.discs")
local position = require("4wheels.position")

local S = position.state

local TICK_MS, LOCK_OUT_MS = 500, 1000
local LED_CLOCKWISE_OF = { N = "NE", E = "SE", S = "SW", W = "NW" }

trigger { ready = true, play = { "ready" } }

for _, bank in ipairs({ "power", "direction" }) do
  for _, disc in ipairs(discs.DISC) do
    device(bank .. " " .. disc, "switch")
    trigger { device = bank .. " " .. disc, play = { bank, disc } }
  end
end

for _, button in ipairs({ "left button", "right button" }) do
  device(button, "button")
  trigger { device = button, play = { "start" } }
end

device("stick", "joystick")
for _, way in ipairs(discs.STICK) do
  trigger { after = TICK_MS, device = "stick", reading = way, play = { "steer", way } }
end

trigger { after = LOCK_OUT_MS, ready = true, play = { "unlock" } }

for _, window in ipairs(discs.WINDOW) do
  device(window, "led")
  trigger { device = "stick", reading = window, play = { "claim", window } }
end

device("stick press", "button")
trigger { device = "stick press", play = { "confirm" } }

device("countdown", "display", { digits = 1 })
for _, disc in ipairs(discs.DISC) do device("disc " .. disc, "motor", { notches = discs.NOTCHES }) end

outputs(function()
  for _, window in ipairs(S.claimed) do set_led(window, "on") end
  set_display("countdown", position.countdown() or "")
  for _, disc in ipairs(discs.DISC) do
    set_motor("disc " .. disc, position.angle(disc))
    require_switch("power " .. disc, S.disc[disc].on, LED_CLOCKWISE_OF[disc], "slow")
    require_switch("direction " .. disc, not S.disc[disc].clockwise, LED_CLOCKWISE_OF[disc], "fast")
  end
end)
