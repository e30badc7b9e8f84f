-- Turns keys and gamepads into commands, and repeats a command that is held.
local controls = {}

local KEYS = {
	left = "left", right = "right", up = "up", down = "down", a = "left", d = "right", w = "up", s = "down",
	z = "undo", backspace = "undo", r = "restart", l = "language", f11 = "fullscreen",
	enter = "confirm", space = "confirm", escape = "menu",
}
local BUTTONS = {
	left = "left", right = "right", up = "up", down = "down", a = "confirm", b = "undo", y = "restart", start = "menu",
}
local AXES = { left_x = { "left", "right" }, left_y = { "up", "down" } }
local REPEATS = { left = true, right = true, up = true, down = true, undo = true }
local FIRST_REPEAT, NEXT_REPEAT = 0.22, 0.13

---@param obey fun(command: string)
---@return table callbacks For `ej.start`.
function controls.new(obey)
	local callbacks, tilts = {}, {}
	local held, wait = nil, 0

	---@param what string
	---@param command string?
	local function change(what, command)
		if command and what == "DOWN" then
			held, wait = REPEATS[command] and command, FIRST_REPEAT
			obey(command)
		elseif what == "UP" and command == held then
			held = nil
		end
	end

	function callbacks.on_key(what, key)
		change(what, KEYS[key])
	end

	function callbacks.on_gamepad(what, _, name, value)
		if what == "DISCONNECT" then
			held = nil
		elseif AXES[name] then
			-- A stick lets go nearer the middle than it takes hold, so that a trembling thumb takes one step.
			local tilt = math.abs(value) > (tilts[name] and 0.4 or 0.6) and AXES[name][value < 0 and 1 or 2] or nil
			if tilt ~= tilts[name] then
				change("UP", tilts[name])
				change("DOWN", tilt)
				tilts[name] = tilt
			end
		else
			change(what, BUTTONS[name])
		end
	end

	function callbacks.update(seconds)
		wait = wait - seconds
		if held and wait <= 0 then
			wait = NEXT_REPEAT
			obey(held)
		end
	end

	return callbacks
end

return controls
