-- A nine-slice, which keeps its borders at any size, and partial fills for a bar and a cooldown.
local ej = require "ejoy2d"
local sprite = require "ejoy2d.sprite"

require("ejoy2d.window").set { resolution = { 128, 96 } }
local folder = arg[0]:match "^.*[/\\]" or ""
require("ejoy2d.simplepackage").load { pattern = folder .. "packed/?", "art" }

local panel = ej.sprite("art", "panel") -- art/panel.9.png marks what stretches
local bar = sprite.rectangle(50, 6, 0xffe5484d)
local cooldown = ej.sprite("art", "crate")
cooldown.fill_direction = "clockwise"

local time = 0

ej.start {
	update = function(seconds)
		time = time + seconds
		panel.width, panel.height = 94 + 24 * math.sin(time), 66 + 14 * math.cos(time)
		bar.fill = 1 - time / 3 % 1
		cooldown.fill = time / 2 % 1
	end,
	drawframe = function()
		ej.clear(0xff2b3350)
		panel:draw { x = 64, y = 88 }
		bar:draw { x = 39, y = 72 }
		cooldown:draw { x = 64, y = 66 }
	end,
}
