local ej = require "ejoy2d"
local simplepackage = require "ejoy2d.simplepackage"

local folder = arg[0]:match "^.*[/\\]" or ""
simplepackage.load { pattern = folder .. "../demo/?", "valley" }
local balloon = ej.sprite("valley", "balloon")
balloon:ps(512, 340)

ej.start {
	update = function() balloon.frame = balloon.frame + 1 end,
	touch = function(_, x, y) balloon:ps(x, y) end,
	drawframe = function()
		ej.clear(0xff2f2f72)
		balloon:draw()
	end,
}
