-- Tweens: in sequence, side by side and for ever. Click to send the panda there.
local ej = require "ejoy2d"
local tween = require "ejoy2d.tween"

require("ejoy2d.window").set { resolution = { 128, 96 } }
local folder = arg[0]:match "^.*[/\\]" or ""
require("ejoy2d.simplepackage").load { pattern = folder .. "packed/?", "art" }

local crate, panda = ej.sprite("art", "crate"), ej.sprite("art", "panda")
crate:ps(30, 30)
crate.pivot_y = -10
panda:ps(64, 84)

tween.to(crate, 1, { y = 50 }, "out_bounce")
	:to(crate, 1, { x = 98 }, "in_out_quad"):with(crate, 1, { rotation = 360 }, "in_out_quad")
	:to(crate, 0.5, { scale = 2, color = 0xffff8080 }, "out_back")
	:wait(0.3)
	:yoyo()

ej.start {
	touch = function(_, x, y)
		tween.cancel(panda)
		tween.to(panda, 0.8, { x = x, y = y }, "out_elastic")
	end,
	drawframe = function()
		ej.clear(0xff6fb85c)
		crate:draw()
		panda:draw()
	end,
}
