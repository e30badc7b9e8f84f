-- Palette swaps: three seasons from one picture, without a copy of its texture.
local ej = require "ejoy2d"
local sprite = require "ejoy2d.sprite"

require("ejoy2d.window").set { resolution = { 192, 144 } }
local folder = arg[0]:match "^.*[/\\]" or ""
require("ejoy2d.simplepackage").load { pattern = folder .. "packed/?", "art" }

local spring, summer, autumn = ej.sprite("art", "tree"), ej.sprite("art", "tree"), ej.sprite("art", "tree")
summer.program = sprite.palette {
	[0x8a3f6b] = 0x27573c, [0xc9628a] = 0x4a8a3c, [0xf095b0] = 0x84bc44, [0xffd0d8] = 0xc8e468,
}
autumn.program = sprite.palette {
	[0x8a3f6b] = 0x5e2038, [0xc9628a] = 0xa02c38, [0xf095b0] = 0xdc4c38, [0xffd0d8] = 0xf88c50,
}

ej.start {
	drawframe = function()
		ej.clear(0xffe3c898)
		spring:draw { x = 36, y = 102 }
		summer:draw { x = 96, y = 102 }
		autumn:draw { x = 156, y = 102 }
	end,
}
