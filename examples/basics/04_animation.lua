-- Animations. ejpack made "panda" of panda_1.png to panda_4.png. Click to pause the one in the middle.
local ej = require "ejoy2d"

require("ejoy2d.window").set { resolution = { 128, 96 } }
local folder = arg[0]:match "^.*[/\\]" or ""
require("ejoy2d.simplepackage").load { pattern = folder .. "packed/?", "art" }

local slow, brisk, by_hand = ej.sprite("art", "panda"), ej.sprite("art", "panda"), ej.sprite("art", "panda")
slow:play(nil, { speed = 0.5 })
brisk:play(nil, { on_end = function(self) self.scale_x = -self.scale_x end }) -- it turns after each lap

ej.start {
	update = function() by_hand.frame = by_hand.frame + 1 end,
	touch = function(what)
		if what == "BEGIN" and brisk.paused then
			brisk:resume()
		elseif what == "BEGIN" then
			brisk:pause()
		end
	end,
	drawframe = function()
		ej.clear(0xff6fb85c)
		slow:draw { x = 32, y = 60 }
		brisk:draw { x = 64, y = 60 }
		by_hand:draw { x = 96, y = 60 }
	end,
}
