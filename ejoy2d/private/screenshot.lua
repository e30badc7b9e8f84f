-- Takes the pictures that a script has asked for, as each frame ends.
local files = require "ejoy2d.private.files"
local hooks = require "ejoy2d.private.hooks"
local pixels = require "ejoy2d.private.pixels"

---@alias ejoy2d.ScreenshotTaker fun(rgba: string, width: integer, height: integer)

---@type (string|ejoy2d.ScreenshotTaker)[]
local waiting = {}

function hooks.after_drawing()
	for _ = 1, #waiting do
		local destination = table.remove(waiting, 1)
		if type(destination) == "string" then
			files.write(destination, (pixels.read_screen(true)))
		else
			destination(pixels.read_screen(false))
		end
	end
end

---@param destination string|ejoy2d.ScreenshotTaker
return function(destination)
	waiting[#waiting + 1] = destination
end
