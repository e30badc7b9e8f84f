local b = dofile "scenes/support.lua"
local sprite = require "ejoy2d.sprite"
local group, captions, tick = sprite.group(), {}, 0
for i = 1, b.WIDGETS do
	local widget = group:add(b.new "widget")
	widget:ps((i - 1) % 10 * 100 + 14, (i - 1) // 10 * 25 + 14)
	captions[i] = widget.caption
	widget.caption.text = "Gold " .. i
end
b.play(function()
	tick = tick + 1
	for i = tick % 10 + 1, #captions, 10 do
		captions[i].text = "Gold " .. tick * 37 + i
	end
end, function()
	group:draw()
end)
