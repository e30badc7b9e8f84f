-- Touch and keys. Drag the crate, walk with the arrow keys, and leave with Esc.
local ej = require "ejoy2d"
local input = require "ejoy2d.input"

require("ejoy2d.window").set { resolution = { 128, 96 } }
local folder = arg[0]:match "^.*[/\\]" or ""
require("ejoy2d.simplepackage").load { pattern = folder .. "packed/?", "art" }

local panda, crate = ej.sprite("art", "panda"), ej.sprite("art", "crate")
panda:ps(40, 60)
crate:ps(88, 60)
local grip -- from the finger to the crate, while it is held

ej.start {
	update = function(seconds)
		local way = (input.is_down "right" and 1 or 0) - (input.is_down "left" and 1 or 0)
		if way ~= 0 then
			panda.x, panda.scale_x = panda.x + way * 50 * seconds, way
			panda.frame = panda.x // 5
		end
	end,
	on_key = function(_, key)
		if key == "escape" then ej.quit() end
	end,
	touch = function(what, x, y)
		if what == "BEGIN" then
			grip = crate:test(x, y) and { x = crate.x - x, y = crate.y - y }
		elseif grip then
			crate:ps(x + grip.x, y + grip.y)
		end
	end,
	drawframe = function()
		ej.clear(0xff6fb85c)
		panda:draw()
		crate:draw()
	end,
}
