-- What is held down now. Changes arrive through the callbacks of `ejoy2d.start`.
local game = require "ejoy2d.private.game"

---@alias ejoy2d.MouseButton "left"|"middle"|"right"|"back"|"forward"
---@alias ejoy2d.PadEvent "CONNECT"|"DISCONNECT"|"DOWN"|"UP"|"AXIS"
---@alias ejoy2d.PadControl
---| "a"|"b"|"x"|"y"|"back"|"guide"|"start"|"up"|"down"|"left"|"right"
---| "left_stick"|"right_stick"|"left_bumper"|"right_bumper"
---| "left_x"|"left_y"|"right_x"|"right_y"|"left_trigger"|"right_trigger"

return {
	is_down = game.is_down,
	is_mouse_down = game.is_mouse_down,
	pointer = game.pointer,
	gamepad = game.gamepad,
}
