-- The motion is still computed in Lua; placing and drawing take one call each. arg[1] is a count.
local b = dofile "scenes/support.lua"
local sprite = require "ejoy2d.sprite"
local N, W, H = tonumber(arg[1]) or b.BUNNIES, b.WIDTH, b.HEIGHT
local group, xs, ys, dxs, dys = sprite.group(), {}, {}, {}, {}
for i = 1, N do
	group:add(b.new "dot")
	xs[i], ys[i], dxs[i], dys[i] = b.random(W), b.random(H), b.random(4) - 2, b.random(4) - 2
end
-- Lua compares a float with a float faster than with an integer.
local right, bottom = W + 0.0, H + 0.0
b.play(function()
	for i = 1, N do
		local x, y = xs[i] + dxs[i], ys[i] + dys[i]
		if x < 0.0 or x > right then dxs[i] = -dxs[i] end
		if y < 0.0 or y > bottom then dys[i] = -dys[i] end
		xs[i], ys[i] = x, y
	end
	group:set_positions(xs, ys)
end, function()
	group:draw()
end)
