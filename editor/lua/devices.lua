---@meta _
-- luacheck: ignore
-- The devices of a cabinet.

---@alias turnrun.DeviceKind
---| "button" # Reads `pressed` or `released`.
---| "switch" # Reads `on` or `off`.
---| "joystick" # Reads `centre`, `N`, `NE`, … `NW`.
---| "led" # Set with `set_led`.
---| "display" # Set with `set_display`. It needs `{ digits = … }`.
---| "motor" # Set with `set_motor`. It needs `{ notches = … }`.

---@class (exact) turnrun.DisplaySettings
---@field digits integer How many digits the display has.

---@class (exact) turnrun.MotorSettings
---@field notches integer How many notches make a revolution.

---Declares a device of the cabinet. A wiring file says which pins it is on.
---@param name string
---@param kind turnrun.DeviceKind
---@param settings? turnrun.DisplaySettings|turnrun.MotorSettings
function device(name, kind, settings) end

---@class (exact) turnrun.TriggerSettings
---@field play any[] The move to make: its type, and then its arguments.
---@field device? string The button, switch or joystick whose change makes the move.
---@field reading? string What the device must read; for a button, `"pressed"` if not given.
---@field after? integer Makes the move when the seat has been asked for so many milliseconds.
---@field ready? boolean Makes the move once every required switch is right and every motor at rest.

---Turns input or a time-out into a move of the seat being asked. It comes after the action and device that it
---names. The first trigger whose move is legal wins.
---@param settings turnrun.TriggerSettings
function trigger(settings) end

---Declares what the devices show, derived from the public state after each move.
---@param hook fun(seat: integer)
---@return function hook
function outputs(hook) end

---@alias turnrun.Light
---| boolean
---| "on" # Lit.
---| "off" # Dark.
---| "slow" # Blinking slowly.
---| "fast" # Blinking fast.

---In `outputs`: sets an LED. One that is not set is off.
---@param name string
---@param light turnrun.Light
function set_led(name, light) end

---In `outputs`: sets a display. One that is not set is blank.
---@param name string
---@param digits string|integer Digits and spaces, which must fit.
function set_display(name, digits) end

---In `outputs`: sets a motor's position, clockwise from home. Do not wrap it: the change gives the direction.
---@param name string
---@param notches number
function set_motor(name, notches) end

---In `outputs`: says how a switch must stand. While it does not, no input makes a move.
---@param name string
---@param on boolean
---@param led? string An LED that shows while the switch is wrong.
---@param light? turnrun.Light How it shows; `"slow"` if not given.
function require_switch(name, on, led, light) end
